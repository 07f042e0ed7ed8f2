"""Encoding only once the text that a matter repeats: quoted mail, and the wording of forms.

The encoder sees one window at a time, so what is recalled is just what it would answer again,
and no result depends on what was read before. A service recalls nothing beyond one request.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias

from numpy.typing import NDArray
from onnxruntime import InferenceSession

from timeloom_core.memo import Recent
from timeloom_timeline.hybrid.pieces import Window

Answer: TypeAlias = tuple[NDArray[Any], ...]

_WINDOWS = 600  # some 60 MB, or 300 messages


class Memory(Recent[Answer]):
    def __init__(self) -> None:
        super().__init__(_WINDOWS)


_memory: ContextVar[Memory | None] = ContextVar("memory", default=None)


@contextmanager
def recalling(memory: Memory | None = None) -> Iterator[None]:
    """Within the block, and in any other that is given the same memory."""
    token = _memory.set(memory or Memory())
    try:
        yield
    finally:
        _memory.reset(token)


def recalled(
    encode: Callable[[InferenceSession, Window], Answer], reader: InferenceSession, window: Window
) -> Answer:
    if (memory := _memory.get()) is None:
        return encode(reader, window)
    key = reader, window.pieces.tobytes(), window.word_pieces.tobytes(), window.shapes.tobytes()
    return memory.get(key, lambda: encode(reader, window))
