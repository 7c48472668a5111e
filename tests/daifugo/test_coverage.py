"""Every rule id and every named option value has a test that is marked with a rule."""

import ast
import importlib
import inspect
import pkgutil

from . import rules, test_chance
from .mixes import SPECS, named_values
from .rulebook import RULE_IDS, WORDING


def rule_tests():
    names = [module.name for module in pkgutil.iter_modules(rules.__path__, f"{rules.__name__}.")]
    for module in [test_chance, *map(importlib.import_module, names)]:
        for test in vars(module).values():
            if inspect.isfunction(test) and marks(test, "rule"):
                yield test


def marks(test, name):
    return [mark for mark in getattr(test, "pytestmark", ()) if mark.name == name]


def settings(test):
    """The (keyword, value) pairs in a test's calls, where the value is a literal or a parameter."""
    parameters = {}
    for mark in marks(test, "parametrize"):
        names, rows = mark.args
        parameters |= (
            {names: rows}
            if isinstance(names, str)
            else dict(zip(names, zip(*rows, strict=True), strict=True))
        )
    for node in ast.walk(ast.parse(inspect.getsource(test))):
        if isinstance(node, ast.keyword) and node.arg in SPECS:
            if isinstance(node.value, ast.Name):
                yield from ((node.arg, value) for value in parameters.get(node.value.id, ()))
            elif isinstance(node.value, ast.Constant):
                yield node.arg, node.value.value
            elif isinstance(node.value, ast.List) and node.value.elts:
                yield node.arg, ast.unparse(node.value)


def test_every_rule_id_has_a_test():
    assert {rule for test in rule_tests() for mark in marks(test, "rule") for rule in mark.args} == RULE_IDS


def test_each_option_is_explained_under_its_rule_id():
    assert [name for name, spec in SPECS.items() if f"`{name}`" not in WORDING[spec.rule]] == []


def test_every_option_value_has_a_test():
    tested = [pair for test in rule_tests() for pair in settings(test)]
    missing = []
    for name, spec in SPECS.items():
        # Any one card tests `lead_card`. A default is in force in all the other tests.
        values = [] if name == "lead_card" else named_values(spec.kind)
        missing += [
            (name, value) for value in values if value != spec.default and (name, value) not in tested
        ]
        if not any(each == name and value != spec.default for each, value in tested):
            missing.append(name)
    assert missing == []
