"""Whose turn it is, trick after trick (section 5, E1, E7, L6, S6)."""

from . import falls
from .landing import is_foul_finish, land
from .legal import stop_moves, turn_moves
from .plays import claim_is_true
from .state import GameOver, Question
from .trick import BREACH, Trick


def play_tricks(state, leader):
    """Runs until GameOver is raised."""
    while True:
        taker = yield from _play_trick(state, leader)
        if state.top_must_counter and state.top in state.standings.still_in:
            falls.fell_top(state)
            yield from falls.settle(state)
        state.top_must_counter = False
        state.trick = Trick(state.rules)
        state.order.next_trick()
        leader = taker if taker in state.standings.still_in else state.others(taker)[0]


def _play_trick(state, leader):
    """Returns the player who has earned the next lead."""
    rules, trick, seat = state.rules, state.trick, leader
    while True:
        play, way = yield from _take_turn(state, seat, "play", turn_moves)
        skips = 0
        if play is None:
            trick.passed.add(seat)
        elif way == BREACH:
            falls.send_down(state, seat, "foul")
            yield from falls.settle(state)
        else:
            if play.face_down and (winner := (yield from _challenge(state, seat, play, way))) is not None:
                return winner
            ends_trick, may_be_stopped, skips = yield from land(state, seat, play, way)
            if may_be_stopped:
                yield from _offer_stop(state, seat)
            if ends_trick:
                return trick.last_player

        waiting = [
            each
            for each in [*state.others(seat), seat]
            if each in state.standings.still_in - trick.passed
            and (rules.beat_own_play or each != trick.last_player)
        ]
        if skips:
            if skips >= sum(each != seat for each in waiting):
                return seat
            if rules.pass_rule == "reenter":
                trick.passed.update(waiting[:skips])
        if waiting:
            seat = waiting[skips]
        elif trick.table:
            return trick.last_player
        else:
            trick.passed.clear()
            seat = leader


def _take_turn(state, seat, decision, list_moves):
    standings = state.standings
    if state.turns >= state.rules.max_turns:
        rest = [each for each in [seat, *state.others(seat)] if each in standings.unplaced]
        raise GameOver(standings.places(sorted(rest, key=lambda each: len(state.hands[each]))), True)

    play, way = yield Question(seat, decision, list_moves(state, seat))
    state.turns += 1
    state.must_play = None
    state.passes_in_a_row = 0 if play else state.passes_in_a_row + 1
    if state.passes_in_a_row == 20:
        raise GameOver(standings.places(state.chance.finishing_order(standings.unplaced)), True)
    if play:
        state.take(seat, play.cards)
        state.played += play.cards
    return play, way


def _offer_stop(state, seat):
    for other in state.others(seat):
        if other not in state.trick.passed:
            play, way = yield from _take_turn(state, other, "stop", stop_moves)
            if play:
                yield from land(state, other, play, way)
                return


def _challenge(state, seat, play, way):
    """Returns who leads after a doubt, or None when all believe."""
    state.claim = play
    for other in state.others(seat):
        if (yield Question(other, "doubt", {"doubt": True, "believe": False})):
            break
    else:
        state.claim = None
        return None

    winner, loser = (seat, other) if claim_is_true(state.rules, play) else (other, seat)
    state.hands[loser] += state.played
    state.played, state.claim = [], None
    falls.go_out(state, seat, is_foul_finish(state, seat, play, way))
    yield from falls.settle(state)
    return winner
