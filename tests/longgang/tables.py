"""Tables for tests, from only the tiles that matter.

A seat is its concealed tiles and any melds, such as "34m11z pung:777z". It is filled up with chows, which
score nothing. A seat left out has five chows, and a lone tile that the test never names. The gods are 9s.
"""

from collections import Counter

from rulelab.longgang import Game, Rules, score

from .reference.tiles import FACES, FULL_SET, NUMBERED, read, step, write

SEATS = ("east", "south", "west", "north")
EAST, SOUTH, WEST, NORTH = range(4)
_START = ("wall", "tail", "live", "dead", "flowers", "discards")


class _Filler:
    def __init__(self, indicator, *texts):
        self.named = Counter(read(f"{indicator} {texts}"))
        self.left = Counter(FULL_SET) - self.named - Counter([indicator] * 4)

    def chow(self, suit):
        runs = [[tile, step(tile, 1), step(tile, 2)] for tile in NUMBERED if tile[0] <= "7"]
        run = max(runs, key=lambda run: (run[0][1] == suit and self.has(run), min(self.left[t] for t in run)))
        self.left -= Counter(run)
        return f"chow:{write(run)}"

    def has(self, tiles):
        return all(self.left[tile] for tile in tiles)

    def loose(self, hand):
        """A tile that the test does not name, as far as can be from those in the hand."""

        def company(tile):
            return sum(step(tile, gap) in hand for gap in (-2, -1, 1, 2)) + 2 * hand.count(tile)

        tile = min(
            (tile for tile in reversed(FACES) if self.left[tile] and not self.named[tile]), key=company
        )
        self.left[tile] -= 1
        return tile

    def seat(self, text):
        words = text.split()
        melds = [word for word in words if ":" in word]
        hand = read(" ".join(word for word in words if ":" not in word)) or [self.loose([])]
        while len(hand) + 3 * len(melds) < 16:
            melds.append(self.chow("mps"[len(melds) % 3]))
        return "".join(hand), melds


def _follow(rules, start, moves):
    record = {"rules": rules, **start, "moves": moves.split(", ") if moves else []}
    return Game.from_record(record)


def _take(given, names):
    return {name: given.pop(name) for name in names if name in given}


def table(moves="", *, turn=EAST, indicator="9s", **given):
    """A later position, in which `turn` has just drawn its last tile, after the lines of a record."""
    seats, start = _take(given, SEATS), _take(given, _START)
    filler = _Filler(indicator, seats, start)
    filler.named += Counter(read(moves))
    hands, melds = zip(*(filler.seat(seats.get(seat, "")) for seat in SEATS), strict=True)
    start |= {"indicator": indicator, "hands": hands, "melds": melds, "turn": turn}
    return _follow(given, start, moves)


def dealt(moves="", *, indicator="9s", **given):
    """A hand from its deal. Loose tiles fill each seat up, before the tiles named."""
    seats, start = _take(given, SEATS), _take(given, _START)
    filler, hands = _Filler(indicator, seats, start), []
    for seat in SEATS:
        hand = read(seats.get(seat, ""))
        while len(hand) < 16 + (seat == "east"):
            hand.insert(0, filler.loose(hand))
        hands.append("".join(hand))
    return _follow(given, start | {"indicator": indicator, "hands": hands}, moves)


def claims(game):
    """What each seat may do with the tile on offer, besides passing."""
    found, game, turns = {}, game.copy(), len(game.history)
    while game.offer and all(move == "pass" for _, move in game.history[turns:]):
        found[game.turn] = game.legal_moves()[1:]
        game.play("pass")
    return found


def finished(tile, by="self", *, seat=SOUTH, discarder=WEST, liable=False, flags=(), indicator="9s", **given):
    """A finished hand in which `seat` wins on `tile`."""
    seats, flowers = _take(given, SEATS), given.pop("flowers", [""] * 4)
    penalties = given.pop("penalties", [None] * 4)
    filler = _Filler(indicator, seats, tile)
    players = [
        dict(
            zip(("hand", "melds"), filler.seat(seats.get(name, "")), strict=True),
            flowers=laid,
            penalty=penalty,
        )
        for name, laid, penalty in zip(SEATS, flowers, penalties, strict=True)
    ]
    win = {"seat": seat, "tile": tile, "by": by, "flags": list(flags)}
    win |= {} if by == "self" else {"from": discarder, "liable": liable}
    return {"indicator": indicator, "options": Rules._check_changes(given), "win": win, "players": players}


def settled(*arguments, **given):
    return score(finished(*arguments, **given))


def worth(*arguments, of=SOUTH, **given):
    """One seat's (hu, tai, total)."""
    result = settled(*arguments, **given)
    return result["hu"][of], result["tai"][of], result["total"][of]
