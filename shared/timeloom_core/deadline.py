"""Cooperative deadlines: long loops call `check`, and whoever started the work sets the limit."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from timeloom_core.errors import DeadlineExceeded


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._expires_at = time.monotonic() + seconds

    def remaining(self) -> float:
        return self._expires_at - time.monotonic()

    def cancel(self) -> None:
        """Stop the work at its next check. Safe to call from another thread."""
        self._expires_at = -math.inf

    @contextmanager
    def applied(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[Deadline | None] = ContextVar("deadline", default=None)


def remaining() -> float:
    """Seconds left for the work in hand; infinite when nobody set a deadline."""
    deadline = _current.get()
    return math.inf if deadline is None else deadline.remaining()


def check() -> None:
    deadline = _current.get()
    if deadline is not None and deadline.remaining() <= 0:
        raise DeadlineExceeded(
            f"The work did not finish within {deadline.seconds:g} s. Send less text at a time."
        )
