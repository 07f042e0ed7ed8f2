"""Keeping Python's cycle collector out of the way while one large result is built."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """For a process of our own: young collections stay small, and full ones become rare."""
    gc.set_threshold(20_000, 2, 1_000)


@contextmanager
def loading_for_good() -> Iterator[None]:
    """For a process of our own: what it holds at the end of the block is never scanned again.

    What is in no cycle is still freed as soon as it is dropped.
    """
    with collector_paused():
        yield
        gc.freeze()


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
