"""What happens after a play, in the order of section 13."""

from itertools import combinations
from typing import NamedTuple

from . import falls
from .effects import card_effects, cuts_by_eight, is_foul, is_unbeatable, revolution_power, six_returns
from .order import starts_coup, trigger_works
from .state import Question
from .trick import EQUALS, KILLS, STEPS_DOWN, STOPS


class Landing(NamedTuple):
    ends_trick: bool
    may_be_stopped: bool
    skips: int


def is_foul_finish(state, seat, play, way):
    table_effect = way == STOPS or _equal_skips(state, way) or _makes_four(state, play)
    return not state.hands[seat] and is_foul(state.rules, state.order, play, table_effect)


def land(state, seat, play, way):
    """Runs steps 1 to 4 for a play whose cards have left the hand, and returns what step 5 needs."""
    rules, order = state.rules, state.order

    effects = card_effects(rules, order, play)
    foul = is_foul_finish(state, seat, play, way)
    power = revolution_power(rules, order, play)
    triggers = trigger_works(rules, order, power, seat == state.top)
    turns = triggers and rules.revolution_effect == "reverse"
    jack_waits = "jack" in effects and rules.jack_back_span == "next_trick"
    turns_trick = (
        "back" in effects or ("jack" in effects and not jack_waits) or six_returns(rules, order, play)
    )
    may_be_stopped = rules.four_stop and len(play) == 1 and cuts_by_eight(rules, order, play)
    ends_trick = (
        "cut" in effects
        or way == STOPS
        or (way == KILLS and rules.after_killer == "clear")
        or (way == STEPS_DOWN and rules.reverse_lock == "clear")
        or (rules.unbeatable_clears and is_unbeatable(rules, order, play))
        or (turns and rules.revolution_clears)
        or jack_waits
        or _makes_four(state, play)
    )
    countered = order.starter

    if turns:
        order.turn(rules, seat, power, starts_coup(rules, order, play))
    order.back ^= turns_trick
    order.back_next |= jack_waits

    state.trick.add(seat, play, way)

    if triggers and not turns and state.hands[seat]:
        state.swap_hands(seat, state.others(seat, direction=-1)[0])
    yield from _move_cards(state, seat, effects)
    ends_trick |= rules.after_out == "clears" and not state.hands[seat]

    falls.go_out(state, seat, foul)
    if turns and order.revolution:
        falls.revolution_fall(state, seat)
    elif turns:
        state.top_must_counter &= seat != state.top
        if rules.counter_punishes and countered not in (None, seat):
            falls.send_down(state, countered, "counter")
    falls.coincidence(state, seat, play)
    yield from falls.settle(state)

    return Landing(ends_trick, may_be_stopped, effects["skip"] + _equal_skips(state, way))


def _equal_skips(state, way):
    return way == EQUALS and state.rules.equal_play == "skips"


def _makes_four(state, play):
    return state.rules.four_in_a_row and state.trick.cards_in_a_row(play) >= 4


def _move_cards(state, seat, effects):
    rules = state.rules

    def sizes(effect):
        most = min(effects[effect], len(state.hands[seat]))
        return range(most + 1) if rules.effects_optional else [most]

    if effects["pass"] and state.hands[seat]:
        cards = yield state.ask_for_cards(seat, "give", sizes("pass"))
        state.hand_over(seat, state.others(seat)[0], cards)
    if effects["discard"] and state.hands[seat]:
        state.take(seat, (yield state.ask_for_cards(seat, "discard", sizes("discard"))))
    if effects["direction"]:
        state.direction = -state.direction
    if effects["bomb"]:
        picks = combinations(rules.values, min(effects["bomb"], len(rules.values)))
        named = yield Question(seat, "name", {" ".join(["name", *values]): values for values in picks})
        for hand in state.hands:
            hand[:] = [card for card in hand if card.startswith("JK") or card[0] not in named]
