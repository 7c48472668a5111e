"""Every rule id has a test, every option value matters to one, and the manual has every rule's mark."""

import functools
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

from daifugo.mixes import named_values
from rulelab._options.catalogue import search
from rulelab.longgang import Rules
from rulelab.longgang._fields import plan_of

from . import rules

RULE_IDS = {f"M{number}" for number in range(1, 61)}
SPECS = Rules._specs()
ANY_CHANGE = object()
VALUES = [
    (name, value)
    for name, spec in SPECS.items()
    for value in [*named_values(spec.kind), ANY_CHANGE]
    if value != spec.default and (value != [] or spec.default)
]
TESTS = [
    test
    for module in pkgutil.iter_modules(rules.__path__, f"{rules.__name__}.")
    for name, test in vars(importlib.import_module(module.name)).items()
    if name.startswith("test_")
]


def marks(test, name):
    return [mark for mark in test.pytestmark if mark.name == name]


@functools.cache
def calls_that_set(option):
    calls = []
    for test in (test for test in TESTS if option in inspect.getsource(test)):
        names, rows = next((mark.args for mark in marks(test, "parametrize")), ((), [()]))
        rows = [[row] for row in rows] if isinstance(names, str) else rows
        calls += [functools.partial(test, *row) for row in rows]
    return calls


def fails(call):
    try:
        call()
    except (Exception, pytest.fail.Exception):
        return True
    return False


def test_every_rule_id_has_a_test():
    assert {rule for test in TESTS for mark in marks(test, "rule") for rule in mark.args} == RULE_IDS


@pytest.mark.parametrize(
    ("name", "value"), VALUES, ids=lambda part: "any" if part is ANY_CHANGE else str(part)
)
def test_a_rule_test_fails_if_the_engine_ignores_an_option_value(monkeypatch, name, value):
    honest = Rules._engine_options
    in_its_place = [] if isinstance(value, list) and value else SPECS[name].default

    def ignoring(self):
        is_set = value is ANY_CHANGE or getattr(self, name) == Rules._coerce(name, value)
        return honest(self.replace(**{name: in_its_place}) if is_set else self)

    monkeypatch.setattr(Rules, "_engine_options", ignoring)
    plan_of.cache_clear()
    try:
        assert any(map(fails, calls_that_set(name)))
    finally:
        plan_of.cache_clear()


def test_the_manual_and_the_command_give_each_rule_the_same_first_mark():
    manual = (Path(__file__).parents[2] / "docs" / "longgang-rules.md").read_text(encoding="utf-8")
    first_marks = dict(re.findall(r"^- \*\*(M\d+)\*\* \([a-z ]*(S\??|A|R-[a-z]+)", manual, flags=re.M))
    assert first_marks == {rule: Rules._MARKS[rule].split(",")[0] for rule in RULE_IDS}


def test_every_rule_id_can_be_looked_up_with_its_mark():
    for rule in RULE_IDS:
        rows = [row for group in search(Rules, rule).values() for row in group]
        assert {(row["rule"], bool(row["mark"])) for row in rows} == {(rule, True)}
