"""Time spent compiling, which no timeout counts.

A worker that is ended while it compiles caches nothing. If compiling counted, every run with a short timeout
would therefore end in the compiler.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Each is called with True as compiling starts, and with False once its result has been kept.
listeners: list[Callable[[bool], None]] = []
_seconds = 0.0


@contextmanager
def compiling() -> Iterator[None]:
    global _seconds
    started = time.monotonic()
    for listener in listeners:
        listener(True)
    try:
        yield
    finally:
        _seconds += time.monotonic() - started
        for listener in listeners:
            listener(False)


def clock() -> float:
    """A monotonic clock that does not count the time for which this process has compiled."""
    return time.monotonic() - _seconds
