"""Ctrl-C, when it comes twice."""

import contextlib
import math
import signal
import threading
import time
from collections.abc import Iterator

_SECONDS_TO_STOP = 1.0


@contextlib.contextmanager
def without_echoes() -> Iterator[None]:
    """Drops a Ctrl-C that follows another closely, as from a key held down or from `timeout`.

    It would break off the wait for the threads, and Python aborts if it exits with one in the engine.
    A handler of the user's own is left alone.
    """
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    heeded = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal heeded
        if time.monotonic() - heeded > _SECONDS_TO_STOP:
            heeded = time.monotonic()
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
