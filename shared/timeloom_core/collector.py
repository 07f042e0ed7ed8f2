"""Keeping Python's cycle collector out of the way while one large result is built."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Results hold no cycles, yet scanning them as they grow can take half of the time.

    Whoever paused the collector resumes it, so overlapping threads cannot keep it off for good.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
