"""No option is accepted and ignored: each value changes the results in some setting."""

import random
from functools import cache
from itertools import combinations

import pytest

from rulelab import InputError
from rulelab.daifugo import Rules

from .batches import totals
from .mixes import SPECS, named_values, random_rules

# Values for the options that list none of their own.
MORE_VALUES = {
    "players": [4],
    "decks": [2],
    "jokers": [0, 2],
    "max_set": [3],
    "set_aside": [5],
    "reseat_every": [1, 2],
    "reset_every": [1, 2],
    "exchange": [[], [5, 3]],
    "inheritance_tax": [1, 2],
    "extra_cuts": [["9"], ["9H"]],
    "effects": [
        [f"{effect} on 4"]
        for effect in ("cut", "back", "revolution", "skip", "pass", "discard", "direction", "bomb")
    ],
    "points": [[3, 2, 1]],
    "leagues": [2, 3],
    "reform_after": [1, 2],
    "reform_menu": [[{"jack_back": "any"}]],
    "max_turns": [20],
}


def values_of(name):
    values = [SPECS[name].default, *named_values(SPECS[name].kind), *MORE_VALUES.get(name, ())]
    return [value for index, value in enumerate(values) if value not in values[:index]]


@cache
def setting(seed):
    rules = random_rules(random.Random(seed), listable=True)
    return rules.replace(max_turns=min(rules.max_turns, 300))


def results(rules):
    # Among equal bots it would make no difference who picks a reform.
    bots = ["greedy", *["random"] * (rules.players - 1)]
    counts = totals(rules, bots, series=4, games=10)
    return [counts[name].tolist() for name in ("turns", "transitions", "points")]


@pytest.mark.parametrize("name", sorted(SPECS.keys() - {"titles"}))
def test_each_value_differs_from_each_other_in_some_setting(name):
    values = values_of(name)
    alike = set(combinations(range(len(values)), 2))
    assert alike, "add values to MORE_VALUES"
    for seed in range(1500):
        found = {}
        for index in {index for pair in alike for index in pair}:
            try:
                found[index] = results(setting(seed).replace(**{name: values[index]}))
            except InputError:
                continue
        alike = {(a, b) for a, b in alike if a not in found or b not in found or found[a] == found[b]}
        if not alike:
            break
    assert [(values[a], values[b]) for a, b in alike] == []


def test_each_ladder_of_titles_names_the_places_differently():
    ladders = values_of("titles")
    assert len({tuple(Rules(players=9, titles=ladder)._place_titles()) for ladder in ladders}) == len(ladders)
