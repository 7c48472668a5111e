"""What the cards of a play do, judged by the state before it (J6-J8, sections 6, 7 and 11, F2)."""

from collections import Counter

from .order import PLAIN, is_three, trigger_power
from .rules import is_joker


def is_killer_card(rules, order, face):
    if is_joker(face.card) or face.value != _killer_value(rules, order):
        return False
    return rules.joker_killer == "any_three" or (rules.joker_killer == "spade_three" and face.suit == "S")


def _killer_value(rules, order):
    return "2" if order.seen and rules.killer_in_revolution == "two" else "3"


def is_killer_set(rules, order, play):
    """J6 and J7: the play beats as many top jokers."""
    naturals = [face for face in play.faces if not is_joker(face.card)]
    if play.kind != "set" or not naturals or (len(play) > 1 and not rules.killer_sets):
        return False
    return all(is_killer_card(rules, order, face) for face in naturals)


def is_sandstorm(rules, order, play):
    return rules.sandstorm and is_three(play, _killer_value(rules, order)) and not play.has_wild


def count(rules, play, name):
    """How many cards of a value, or copies of a card, have their effect in the play (T9)."""
    if play.kind != "set" and not rules.sequence_effects:
        return 0
    return sum(name in (face.value, face.value + face.suit) for face in play.faces)


def jacks_turn(rules, order, play):
    if rules.jack_back == "off":
        return False
    jacks = count(rules, play, rules.jack_in_revolution if order.seen else "J")
    if rules.jack_back == "single":
        return jacks == len(play) == 1
    return jacks > 0 and not (rules.jack_even_cancels and jacks % 2 == 0)


def cuts_by_eight(rules, order, play):
    return rules.eight_cut and count(rules, play, rules.cut_in_revolution if order.seen else "8") > 0


def is_ambulance(rules, play):
    """E6."""
    return (rules.ambulance and count(rules, play, "9") == 2) or (
        rules.rokurokubi and count(rules, play, "6") == 2
    )


def six_returns(rules, order, play):
    return rules.six_return and order.back and count(rules, play, "6") > 0


def is_unbeatable(rules, order, play):
    """K4."""
    if play.kind == "set":
        return len(play) >= (2 if play.top_jokers else 6)
    return any(face.value == ("-" if order.reverse else "+") for face in play.faces)


def card_effects(rules, order, play):
    """The amount of each effect that the play has, by the names of the `effects` option, and "jack"."""
    found = Counter()
    for on, value, effect in (
        (rules.five_skip, "5", "skip"),
        (rules.seven_pass, "7", "pass"),
        (rules.ten_discard, "T", "discard"),
        (rules.nine_reverse, "9", "direction"),
        (rules.queen_bomber, "Q", "bomb"),
    ):
        if on:
            found[effect] += count(rules, play, value)
    found["cut"] += cuts_by_eight(rules, order, play) + is_ambulance(rules, play)
    found["cut"] += sum(count(rules, play, name) for name in rules.extra_cuts)
    found["jack"] += jacks_turn(rules, order, play) and not play.quiet

    for own in rules.effects:
        cards = count(rules, play, own["on"])
        wanted = own["cards"] or "1+"
        if cards >= int(wanted[:-1]) if wanted.endswith("+") else cards == int(wanted):
            found[own["effect"]] += int(own["amount"] or cards)
    return +found


def revolution_power(rules, order, play):
    return trigger_power(rules, order, play) or PLAIN * ("revolution" in card_effects(rules, order, play))


def is_foul(rules, order, play, table_effect):
    """F2. `table_effect` says that the play has an effect through what it follows (E7, E9, E10)."""
    effects = card_effects(rules, order, play)
    reverse = order.reverse if rules.foul_follows_back else order.seen
    strongest = rules.values[0 if reverse else -1]
    fouls = {
        "strongest": any(face.value == strongest and not face.wild for face in play.faces),
        "joker": play.top_jokers,
        "wild_joker": play.has_wild,
        "killer": is_killer_set(rules, order, play) or is_sandstorm(rules, order, play),
        "cut": "cut" in effects,
        "revolution": revolution_power(rules, order, play),
        "jack": "jack" in effects or "back" in effects,
        "effect": table_effect
        or effects.keys() & {"skip", "pass", "discard", "direction", "bomb"}
        or is_ambulance(rules, play)
        or six_returns(rules, order, play)
        or play.kind == "emperor"
        or (rules.omen and is_three(play, "6")),
    }
    return any(fouls[name] for name in rules.foul_finish)
