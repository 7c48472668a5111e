"""Measure what a house rule does to a game.

Names are imported on first use, so that `import rulelab` and the command's help stay quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rulelab._errors import InputError, RuleWarning

if TYPE_CHECKING:
    from rulelab import daifugo
    from rulelab._api import load, simulate, sweep
    from rulelab._results.run import Result
    from rulelab._results.study import Study

__all__ = ["InputError", "Result", "RuleWarning", "Study", "daifugo", "load", "simulate", "sweep"]

_HOMES = {
    "Result": "_results.run",
    "Study": "_results.study",
    "load": "_api",
    "simulate": "_api",
    "sweep": "_api",
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for a lazy one.

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            return getattr(import_module(f"rulelab.{_HOMES[name]}"), name)
        if name in __all__:
            return import_module(f"rulelab.{name}")
        if name == "__version__":
            return import_module("importlib.metadata").version("rulelab")
        raise AttributeError(f"module 'rulelab' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(__all__)
