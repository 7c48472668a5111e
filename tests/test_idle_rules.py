"""Which rules are counted, and the warnings for those that cannot fire."""

import random

import pytest

from daifugo.batches import totals
from rulelab import InputError, _core
from rulelab._options import Choice, Flag
from rulelab.daifugo import Rules


@pytest.mark.parametrize(
    ("options", "counted"),
    [
        ({}, ["exchange"]),
        ({"exchange": [0, 0, 1]}, []),
        ({"exchange": [0], "inheritance_tax": 2}, ["exchange", "inheritance_tax"]),
        ({"exchange": [], "eight_cut": True, "pairs": False}, ["eight_cut"]),
        ({"exchange": [], "top_revolution": "cannot_play"}, []),
        ({"exchange": [], "top_revolution": "no_effect"}, ["top_revolution"]),
        ({"exchange": [], "effects": ["cut on 9", "skip on 5"]}, ["effects[0]", "effects[1]"]),
        ({"exchange": [], "reform_after": 1, "reform_menu": [{"omen": True}]}, ["omen", "reform_after"]),
    ],
)
def test_counted_rules(options, counted):
    assert Rules(**options)._counted_rules() == counted


@pytest.mark.parametrize("name", Rules._presets())
def test_no_preset_has_an_idle_rule(name):
    assert Rules.preset(name)._idle_warnings() == []


@pytest.mark.parametrize(
    ("options", "cure", "words"),
    [
        ({"joker_killer": "spade_three", "jokers": 0}, {"jokers": 1}, ["joker_killer", "jokers = 0"]),
        ({"revolution": True, "max_set": 3}, {"max_set": 4}, ["revolution", "max_set"]),
        ({"nuke": True, "max_set": "any"}, {"jokers": 2}, ["nuke", "jokers"]),
        ({"eight_cut": True, "short_deck": True}, {"short_deck": False}, ["eight_cut", "short_deck"]),
        ({"lock_after": 3}, {"lock": "anytime"}, ["lock_after", "lock is off"]),
        ({"lock": "lead", "bluff": True}, {"bluff": False}, ["lock", "bluff"]),
        ({"overthrow": True, "reset_every": 1}, {"reset_every": 2}, ["overthrow", "reset_every"]),
        ({"beggar": "no_deal", "players": 4}, {"players": 5}, ["beggar", "five players"]),
        ({"reseat_every": 2, "seating": "by_rank"}, {"reset_every": 4}, ["reseat_every", "seating"]),
        ({"pass_rule": "out", "players": 2}, {"beat_own_play": True}, ["pass_rule", "two players"]),
        ({"lock_match": "any", "lock": "lead"}, {"lock": "opening"}, ["lock_match", "lock = lead"]),
        ({"lock_match": "any", "lock": "opening", "max_set": 1}, {"max_set": 2}, ["lock_match", "max_set"]),
        ({"joker_killer": "any_three", "jokers": 0}, {"foul_finish": ["killer"]}, ["joker_killer"]),
        ({"sandstorm": True, "joker_use": "wild"}, {"foul_finish": ["killer"]}, ["sandstorm"]),
        ({"six_return": True}, {"exchange_return": "weakest_plain"}, ["six_return", "jack_back"]),
        ({"effects": ["cut on 5H x2"]}, {"decks": 2}, ["effects[0] = cut on 5H x2"]),
        ({"effects": ["cut on JK"], "joker_use": "wild"}, {"joker_use": "top"}, ["effects[0]", "joker_use"]),
        (
            {"four_stop": True},
            {"reform_after": 1, "reform_menu": [{"eight_cut": True}]},
            ["eight_cut is off"],
        ),
    ],
)
def test_an_idle_rule_earns_a_warning(options, cure, words):
    (warning,) = Rules(**options)._idle_warnings()
    assert all(word in warning for word in words)
    assert Rules(**options | cure)._idle_warnings() == []


def random_rules(chance):
    choices = {
        "players": [2, 4, 5],
        "decks": [1, 1, 2],
        "jokers": [0, 1, 2, 3],
        "max_set": [1, 2, 3, 4, "any"],
        "reset_every": [0, 0, 1],
        "exchange": ["auto", [], [0]],
        "inheritance_tax": [0, 1],
        "reform_after": [0, 0, 1],
        "extra_cuts": [[], ["9"], ["JK"]],
        "foul_finish": [[], ["joker"], ["strongest", "cut"], ["killer"]],
        "effects": [[], ["back on 6", "revolution on JK x2"], ["skip on 5H x2", "cut on Q x3+"]],
        "max_turns": [300],
    }
    options = {name: chance.choice(values) for name, values in choices.items()}
    for name, spec in Rules._specs().items():
        if isinstance(spec.kind, Flag | Choice) and chance.random() < 0.25:
            options[name] = chance.choice(list(spec.kind.meanings()) or [not spec.default])
    try:
        return Rules(**options)
    except InputError:
        return random_rules(chance)


def test_a_rule_said_to_be_idle_never_fires():
    chance, checked = random.Random(1), 0
    for _ in range(150):
        rules = random_rules(chance)
        idle = [name for name in rules._counted_rules() if rules._why_idle(name)]
        bots = ["random", "greedy"] * rules.players
        job = _core.DaifugoJob(
            rules._plan(), bots=bots[: rules.players], seed=1, series_length=20, firings=idle
        )
        fired = job.play(0, 1, 20, "general", _core.Control())[0, job.columns["firings"]]
        assert [name for name, count in zip(idle, fired, strict=True) if count] == [], rules
        checked += len(idle)
    assert checked > 500


def test_without_a_rule_said_to_be_idle_the_games_end_alike():
    def places(rules):
        return totals(rules, "greedy", series=2, games=15)["transitions"].tolist()

    chance = random.Random(2)
    for _ in range(300):
        rules = random_rules(chance)
        idle = {name: Rules._specs()[name].default for name in rules._changes if rules._why_idle(name)}
        if not rules.reform_after:
            assert places(rules.replace(**idle)) == places(rules), (rules, idle)
