"""What is printed on a page. Lengths are in points, and `y` is a baseline, counted downwards."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple


class Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    size: float
    is_bold: bool


@dataclass(frozen=True, eq=False)
class Line:
    words: list[Word]

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def left(self) -> float:
        return self.words[0].left

    @cached_property
    def right(self) -> float:
        return self.words[-1].right

    @cached_property
    def y(self) -> float:
        return self._longest.y

    @cached_property
    def size(self) -> float:
        return self._longest.size

    @cached_property
    def is_bold(self) -> bool:
        return all(word.is_bold for word in self.words)

    @cached_property
    def _longest(self) -> Word:
        """Unlike the first word, it is never a note's number."""
        return max(self.words, key=lambda word: len(word.text))

    def is_level_with(self, other: "Line | Word") -> bool:
        return abs(self.y - other.y) < 0.6 * max(self.size, other.size)

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right

    @cached_property
    def cells(self) -> list["Line"]:
        """Cut at gaps that are wider than a letter, and than the spaces of justified text."""
        gaps = [after.left - before.right for before, after in pairwise(self.words)]
        least = min(max(0.75 * self.size, 2.5 * min(gaps, default=0)), 2 * self.size)
        cuts = [0, *(index for index, gap in enumerate(gaps, 1) if gap > least), len(self.words)]
        return [Line(self.words[start:end]) for start, end in pairwise(cuts)]


@dataclass
class Page:
    number: int
    height: float
    lines: list[Line]  # in the order in which they are drawn
    header: list[str] = field(default_factory=list)
    footer: list[str] = field(default_factory=list)
    is_drawn_on: bool = False
    is_picture: bool = False
    is_garbled: bool = False
