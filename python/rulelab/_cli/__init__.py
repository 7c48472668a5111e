"""The `rulelab` command.

A command is a function, or an App of several, in the module of its name. It returns an exit status, or None
for 0, and raises InputError for bad input. It imports what is slow to load (numpy, pandas, the engine) inside
its body.
"""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from rulelab._errors import InputError, RuleWarning

_COMMANDS = (
    "run",
    "sweep",
    "compare",
    "optimize",
    "report",
    "arena",
    "play",
    "uecda",
    "replay",
    "score",
    "rules",
)
_BAD_INPUT = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def _dispatch(arguments: Sequence[str]) -> int:
    from cyclopts import App, CycloptsError, Parameter

    import rulelab

    app = App(
        name="rulelab",
        help="Measure what a house rule does to a game.",
        help_format="plaintext",
        version=rulelab.__version__,
        default_parameter=Parameter(negative=()),
    )
    named = [name for name in _COMMANDS if name in arguments[:1]]
    for name in named or _COMMANDS:
        function = getattr(import_module(f"rulelab._cli.{name}"), name)
        app.command(function, name=name)
        app[name].sort_key = _COMMANDS.index(name)
    try:
        command, bound, _ = app.parse_args(arguments, print_error=False, exit_on_error=False)
    except CycloptsError as error:
        error.verbose = False
        raise InputError(str(error)) from None
    return command(*bound.args, **bound.kwargs) or 0


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line and returns its exit status."""
    from rulelab._cli._output import tell

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe gets UTF-8 whatever the locale, as JSON must be; a terminal gets what it can show.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", RuleWarning)
            warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
            status = _dispatch(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except InputError as error:
        tell(f"error: {error}")
        return _BAD_INPUT
    except KeyboardInterrupt as interrupt:
        tell(" ".join(["Interrupted.", *getattr(interrupt, "__notes__", ())]))
        return _INTERRUPTED
    except OSError as error:
        # Python would fail again on flushing standard output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _BROKEN_PIPE
        tell(f"error: {error}")
        return _BAD_INPUT
    return status
