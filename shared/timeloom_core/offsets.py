"""Conversion between Python's offsets and the UTF-16 offsets of JavaScript and Java."""

import re
from bisect import bisect_left
from typing import Literal

from timeloom_core.errors import InvalidInput

OffsetUnit = Literal["codepoint", "utf16"]

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    """Maps offsets into one text between code points and the caller's unit."""

    def __init__(self, text: str, unit: OffsetUnit | None) -> None:
        self._wide = [m.start() for m in _ASTRAL.finditer(text)] if unit == "utf16" else []
        self._wide_outside = [position + n for n, position in enumerate(self._wide)]
        self._length = len(text) + len(self._wide)

    @property
    def differ(self) -> bool:
        return bool(self._wide)

    def outward(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def outward_span(self, start: int, end: int) -> tuple[int, int]:
        return self.outward(start), self.outward(end)

    def inward(self, name: str, start: int, end: int) -> tuple[int, int]:
        """A caller's span in code points. `name` says which entity it is, should it be wrong."""
        if not 0 <= start < end <= self._length:
            raise InvalidInput(
                f"The span of {name} is {start} to {end}; a span must start before it ends "
                f"and lie within the text, 0 to {self._length}."
            )
        return (
            start - bisect_left(self._wide_outside, start),
            end - bisect_left(self._wide_outside, end - 1),
        )
