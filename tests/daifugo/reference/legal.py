"""The moves open to a player whose turn it is (T1, T3, D6, B3, R9, E7, S6)."""

from dataclasses import replace

from .effects import jacks_turn
from .order import trigger_power
from .plays import all_plays, face_down_plays
from .trick import LEAD, STOPS

PASS = (None, None)


def turn_moves(state, seat):
    """Maps each move's text to the play and the way in which it follows."""
    rules, trick, hand = state.rules, state.trick, state.hands[seat]
    table = trick.table
    if table is None:
        plays = [*all_plays(rules, hand), *(face_down_plays(rules, hand) if rules.bluff else ())]
        if state.must_play:
            plays = [play for play in plays if state.must_play in play.cards]
        may_pass = rules.lead_may_pass and not state.must_play
        return _moves(state, seat, [(play, LEAD) for play in plays], may_pass)

    if table.top_jokers:
        # Only killers and higher jokers can follow, and no lock reads their suits.
        plays = all_plays(rules, hand, kind="set")
    else:
        plays = all_plays(rules, hand, bool(trick.suits), table.kind, len(table))
    return _moves(state, seat, [(play, trick.how_follows(state.order, play)) for play in plays], True)


def stop_moves(state, seat):
    pairs = all_plays(state.rules, state.hands[seat], kind="set", size=2)
    return _moves(state, seat, [(play, STOPS) for play in pairs if play.value == "4"], True)


def _moves(state, seat, plays, may_pass):
    rules, order = state.rules, state.order
    no_triggers = seat == state.top and rules.top_revolution == "cannot_play"
    moves = {"pass": PASS} if may_pass else {}
    for play, way in plays:
        if way is None or (no_triggers and trigger_power(rules, order, play)):
            continue
        moves[str(play)] = play, way
        if rules.jack_optional and not play.face_down and jacks_turn(rules, order, play):
            quiet = replace(play, quiet=True)
            moves[str(quiet)] = quiet, way
    return moves
