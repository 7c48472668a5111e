"""Going out and going down: step 4 of section 13 (section 10, R11)."""

from .state import GameOver, Question

FACE_VALUES = dict(zip("A23456789TJQK", range(1, 14), strict=True))


def send_down(state, seat, why):
    standings = state.standings
    # A fallen top who has left keeps its cards until they are passed on.
    if seat in standings.still_in:
        state.hands[seat] = []
    standings.send_down(seat, why)
    standings.still_in.discard(seat)


def go_out(state, seat, foul):
    """Every empty hand goes out, that of `seat` first."""
    winner = None
    for each in [seat, *state.others(seat)]:
        if state.hands[each]:
            continue
        if each == seat and foul:
            send_down(state, each, "foul")
        elif state.standings.go_out(each):
            winner = each
    if winner is not None:
        _take_first_place(state, winner)


def revolution_fall(state, seat):
    """F6, for a revolution that `seat` has just started."""
    if seat == state.top or state.top not in state.standings.still_in:
        return
    if state.rules.revolution_fall == "at_once":
        fell_top(state)
    elif state.rules.revolution_fall == "unless_countered":
        state.top_must_counter = True


def coincidence(state, seat, play):
    if not state.numbers:
        return
    matches = [other for other in state.others(seat) if state.numbers[other] == FACE_VALUES.get(play.value)]
    if matches:
        state.numbers = None
        send_down(state, seat, "coincidence")
        state.hands[matches[0]] = []
        if state.standings.go_out(matches[0]):
            _take_first_place(state, matches[0])


def fell_top(state):
    standings, top = state.standings, state.top
    if top in standings.worst_first:
        return
    standings.send_down(top, "fall")
    if state.rules.capital_fall != "play_on":
        standings.still_in.discard(top)


def settle(state):
    """Ends the game if all places are known; otherwise passes on the cards of a top who has just fallen."""
    standings, top = state.standings, state.standings.fallen_top
    over, top_left = len(standings.unplaced) <= 1, top is not None and top not in standings.still_in
    if top_left and (over or state.rules.capital_fall in ("off", "discard")):
        state.hands[top] = []
    if over:
        raise GameOver(standings.places(standings.unplaced))
    if not top_left or not state.hands[top]:
        return
    receivers = state.others(top)
    if state.rules.capital_fall == "share":
        shares = state.chance.shares(state.hands, top, receivers)
        for receiver, cards in zip(receivers, shares, strict=True):
            state.hand_over(top, receiver, cards)
    while state.hands[top]:
        gifts = {f"give {card} to {seat}": (seat, [card]) for card in state.hands[top] for seat in receivers}
        state.hand_over(top, *(yield Question(top, "hand_out", gifts)))


def _take_first_place(state, winner):
    if state.rules.overthrow and winner == state.bottom:
        state.capital_fell = False  # F5 outranks F3.
        raise GameOver([state.players + 1 - rank for rank in state.ranks])
    if state.ranks and state.rules.capital_fall != "off" and winner != state.top:
        state.capital_fell |= state.top not in state.standings.worst_first
        fell_top(state)
