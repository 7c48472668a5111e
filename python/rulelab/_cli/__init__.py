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
from typing import TYPE_CHECKING

from rulelab._errors import InputError, RuleWarning

if TYPE_CHECKING:
    from cyclopts import App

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
_FILE_FLAGS = ("--out", "--record", "--store")
_BAD_INPUT = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def _with_plain_dashes(arguments: Sequence[str]) -> list[str]:
    """Puts each lone "-" where the parser takes it for a file's name, and not for a flag."""
    if "--" in arguments:
        return list(arguments)
    kept: list[str] = []
    files = []
    for argument in arguments:
        if argument != "-":
            kept.append(argument)
        elif kept and kept[-1] in _FILE_FLAGS:
            kept[-1] += "=-"
        else:
            files.append(argument)
    return [*kept, "--", *files] if files else kept


def _app(commands: Sequence[str]) -> "App":
    from cyclopts import App, Parameter

    import rulelab

    app = App(
        name="rulelab",
        help="Measure what a house rule does to a game.",
        help_format="plaintext",
        version=rulelab.__version__,
        default_parameter=Parameter(negative=()),
    )
    for name in commands:
        function = getattr(import_module(f"rulelab._cli.{name}"), name)
        app.command(function, name=name)
        app[name].sort_key = _COMMANDS.index(name)
    return app


def _dispatch(arguments: Sequence[str]) -> int:
    from cyclopts import CycloptsError, UnusedCliTokensError

    from rulelab._options import quote

    app = _app([name for name in _COMMANDS if name in arguments[:1]] or _COMMANDS)
    try:
        command, bound, _ = app.parse_args(
            _with_plain_dashes(arguments), print_error=False, exit_on_error=False
        )
    except UnusedCliTokensError as error:
        extra = ", ".join(map(quote, error.unused_tokens or ()))
        raise InputError(
            f"unexpected {extra}; a flag takes one value, and text with spaces needs quotes"
        ) from None
    except CycloptsError as error:
        error.verbose = False
        raise InputError(str(error)) from None
    return command(*bound.args, **bound.kwargs) or 0


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line and returns its exit status."""
    from rulelab._cli._output import tell

    if sys.stdout is None:
        tell("error: standard output is closed")
        return _BAD_INPUT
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
