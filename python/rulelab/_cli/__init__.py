"""The `rulelab` command.

A command is a function, or an App of several, in the module of its name. It returns an exit status, or None
for 0, and raises InputError for bad input. It imports what is slow to load (numpy, pandas, the engine) inside
its body.
"""

import functools
import io
import os
import sys
import warnings
from collections.abc import Sequence

from rulelab._errors import InputError, RuleWarning
from rulelab._interrupts import without_echoes

BOUNDS_BROKEN = 1
BAD_INPUT = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141


@without_echoes()
def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line and returns its exit status."""
    from rulelab._cli._output import tell

    if sys.stdout is None:
        tell("error: standard output is closed")
        return BAD_INPUT
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe gets UTF-8 whatever the locale, as JSON must be; a terminal gets what it can show.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", RuleWarning)
            tell_once = functools.cache(tell)
            warnings.showwarning = lambda message, *_, **__: tell_once(f"warning: {message}")
            from rulelab._cli._parsing import dispatch  # Here, as Ctrl-C may come during an import.

            status = dispatch(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except InputError as error:
        tell(f"error: {error}")
        return BAD_INPUT
    except KeyboardInterrupt as interrupt:
        tell(" ".join(["Interrupted.", *getattr(interrupt, "__notes__", ())]))
        return _INTERRUPTED
    except OSError as error:
        # Python would fail again on flushing standard output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _BROKEN_PIPE
        tell(f"error: {error}")
        return BAD_INPUT
    return status
