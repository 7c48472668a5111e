"""Rule tests as hands and moves. Every position also runs on the reference, so a test checks both."""

from rulelab.daifugo import Rules

from .lockstep import LIMIT, Lockstep

POSITION = (
    "ranks",
    "leader",
    "reversed",
    "exchange",
    "seed",
    "dealer",
    "top_wins",
    "bottom_losses",
    "reform",
)


def _game(hands, moves, options, position):
    hands = [hand.strip() for hand in hands.split("|")]
    rules = Rules(**{"players": len(hands), "jokers": " ".join(hands).count("JK"), **options})
    game = Lockstep(rules, hands, **position)
    for move in filter(None, moves.split(", ")):
        game.play(move)
    return game.engine


def play(hands, moves="", **keywords):
    """The game after `moves` ("4S, pass") from `hands` ("4S 9H | 5S"); keywords may set the position."""
    position = {name: keywords.pop(name) for name in POSITION if name in keywords}
    return _game(hands, moves, keywords, position)


def dealt(hands, moves="", **keywords):
    """Like `play`, but from the deal on. Seat 0 is the top unless `ranks` is given."""
    position = {name: keywords.pop(name) for name in POSITION if name in keywords and name != "exchange"}
    ranks = list(range(1, hands.count("|") + 2))
    return _game(hands, moves, keywords, {"ranks": ranks, "exchange": True, **position})


def legal(game):
    return set(game.legal_moves(LIMIT))


def after(plays, hand="", **keywords):
    """The game after one player each has made `plays`. The next seat holds `hand`, and nobody is out."""
    moves = list(filter(None, plays.split(", ")))
    hands = [
        " ".join(word.split("=")[0] for word in move.split() if word not in ("pass", "quiet"))
        for move in moves
    ]
    spare = [value + suit for value in "AKQJ" for suit in "CDHS" if value + suit not in f"{plays} {hand}"]
    hands = [f"{cards} {spare.pop(0)}" for cards in hands]
    return play("|".join([*hands, hand or spare.pop(0), spare.pop(0)]), plays, **keywords)


def answers(hand, plays, **keywords):
    """What `hand` may play after `plays`, apart from the pass that is always there."""
    moves = legal(after(plays, hand, **keywords))
    moves.remove("pass")
    return moves


def leads(hand, size=None, **keywords):
    """The leads open to `hand`; with `size`, only those of so many cards."""
    return {move for move in legal(after("", hand, **keywords)) if size in (None, len(move.split()))}
