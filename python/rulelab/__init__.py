"""Measure what a house rule does to a game.

Names are imported on first use, so that `import rulelab` and the command's help stay quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rulelab._errors import BotError, InputError, RuleWarning

if TYPE_CHECKING:
    from rulelab import daifugo, longgang
    from rulelab._api import arena, compare, load, optimize, simulate, sweep
    from rulelab._guests.learning import aec_env
    from rulelab._own.arrays import ArrayLayout
    from rulelab._own.bot import batched
    from rulelab._results.arena import Arena
    from rulelab._results.comparison import Comparison
    from rulelab._results.run import Result
    from rulelab._results.search import Search
    from rulelab._results.study import Study
    from rulelab._stats.estimates import Estimate

__version__ = "0.1.0"

__all__ = [
    "Arena",
    "ArrayLayout",
    "BotError",
    "Comparison",
    "Estimate",
    "InputError",
    "Result",
    "RuleWarning",
    "Search",
    "Study",
    "aec_env",
    "arena",
    "batched",
    "compare",
    "daifugo",
    "load",
    "longgang",
    "optimize",
    "simulate",
    "sweep",
]

_HOMES = {
    "Arena": "_results.arena",
    "Comparison": "_results.comparison",
    "ArrayLayout": "_own.arrays",
    "Estimate": "_stats.estimates",
    "Result": "_results.run",
    "Search": "_results.search",
    "Study": "_results.study",
    "aec_env": "_guests.learning",
    "arena": "_api",
    "batched": "_own.bot",
    "compare": "_api",
    "load": "_api",
    "optimize": "_api",
    "simulate": "_api",
    "sweep": "_api",
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for a lazy one.

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            return getattr(import_module(f"rulelab.{_HOMES[name]}"), name)
        if name in __all__:
            return import_module(f"rulelab.{name}")
        raise AttributeError(f"module 'rulelab' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(__all__)
