"""A text as lines, without the marks that quote, stress or frame them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.documents.outline import Outline
from timeloom_core.documents.types import Segment
from timeloom_core.plain_text import with_line_feeds, without_colours

_QUOTE_MARKS = re.compile(r"\n[ \t]*+>[> \t]*+")
_COLON = re.compile(r":(?<![0-9]:)")
_STRESS = re.compile(r"_(?:(?<!\w_)_?(?=[^\W_])|(?<=[^\s_]_)_?(?!\w))")
_FENCED = re.compile(r"\n[ ]{0,8}(```|~~~)[^\n`]*+(?=\n)")
_LOWER_WORD = re.compile(r"(?<!\S)[a-z]{2,}[,.;!?]?(?!\S)")
# A year that no sentence goes on from or ends with: the cheap sign of a line that is a date.
_YEAR_APART = re.compile(
    r"[0-9](?:[0-9]{3}|[-/][0-9]{1,2}[-/][0-9]{2}|-[A-Za-z]{3}-[0-9]{2})"
    r"(?![^\W_]|[;'\"]|\.(?![0-9])|\)?,?[ ]?\n?[ ]?[a-z]{2}(?![ ][0-9]))"
)
_DAY_BESIDE = re.compile(r"(?<![0-9])[0-3]?[0-9](?![0-9])[^\n]{4}|[0-9][-/.]\w")
_END = 2500  # characters
_LONGEST_LABEL = 100


class Line(NamedTuple):
    number: int
    start: int
    first: int  # the offset of its words
    end: int  # just past them
    words: str

    @property
    def is_prose(self) -> bool:
        """Does it read as a sentence, rather than as a name, an address or a label?"""
        return is_prose(self.words)


def is_prose(words: str, least: int = 1) -> bool:
    """`least` is the fewest words in lower case that can make a sentence."""
    lower = len(_LOWER_WORD.findall(words[: 4 * _LONGEST_LABEL]))
    if lower >= least and words.endswith((".", "!", "?")):
        return lower > 1 or words.count(" ") < 3
    return lower > 3 + least


class Lines:
    """`flat` has the text's own offsets, and spaces for its marks, margins and code."""

    def __init__(self, text: str, layout: Sequence[Segment]) -> None:
        self.text = text
        self.layout = layout
        flat = "\n" + with_line_feeds(without_colours(text))
        self.code = list(_fenced(flat)) if "```" in flat or "~~~" in flat else []
        self._depths: dict[int, int] = {}
        if ">" in flat:
            flat = _QUOTE_MARKS.sub(self._unquote, flat)
        for mark in "\r*`\xa0\u202f\ufeff\f":
            flat = flat.replace(mark, " ")
        if "_" in flat:
            flat = _STRESS.sub(lambda marks: " " * len(marks[0]), flat)
        hidden = [s for s in (*layout, *self.code) if s.kind in ("margin", "code")]
        self.flat = blanked(flat[1:], hidden) if hidden else flat[1:]
        self._read: dict[int, Line] = {}
        self.years_apart = _years_apart(text)
        self.colons = [colon.start() for colon in _COLON.finditer(self.flat)]  # not a clock's
        self._padded = "\n" + self.flat

    def _unquote(self, marks: re.Match[str]) -> str:
        self._depths[marks.start()] = marks[0].count(">")
        return "\n".ljust(len(marks[0]))

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate([len(line) + 1 for line in self.flat.split("\n")[:-1]])]

    @cached_property
    def headings(self) -> set[int]:
        """The numbers of the lines that a file's reader knew for headings."""
        return {self.at(s.start).number for s in self.layout if s.kind == "heading"}

    @cached_property
    def pages(self) -> Outline:
        return Outline([segment for segment in self.layout if segment.kind == "page"])

    @property
    def has_quotes(self) -> bool:
        return bool(self._depths)

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, number: int) -> Line:
        if (line := self._read.get(number)) is None:
            start = self._starts[number]
            end = self._starts[number + 1] - 1 if number + 1 < len(self) else len(self.flat)
            whole = self.flat[start:end].rstrip()
            words, end = whole.lstrip(), start + len(whole)
            line = self._read[number] = Line(number, start, end - len(words), end, words)
        return line

    def at(self, offset: int) -> Line:
        return self[bisect_right(self._starts, offset) - 1]

    def depth(self, line: Line) -> int:
        """The number of ">" before it."""
        return self._depths.get(line.start, 0)

    def opening(self, pattern: re.Pattern[str]) -> Iterator[Line]:
        """The lines that a pattern from `line_pattern` matches."""
        for match in pattern.finditer(self._padded):
            deadline.check()
            yield self.at(match.start())

    def above(self, line: Line, count: int) -> Iterator[Line]:
        """Those of the `count` lines above it that have words, the nearest first."""
        numbers = range(line.number - 1, max(line.number - 1 - count, -1), -1)
        return (found for number in numbers if (found := self[number]).words)

    def below(self, line: Line, count: int) -> Iterator[Line]:
        numbers = range(line.number + 1, min(line.number + 1 + count, len(self)))
        return (found for number in numbers if (found := self[number]).words)

    def opens_block(self, line: Line) -> bool:
        return not any(self.above(line, 1))

    def closes_block(self, line: Line) -> bool:
        return not any(self.below(line, 1))

    @cached_property
    def first(self) -> int:
        """The offset of the text's first word."""
        return len(self.flat) - len(self.flat.lstrip())


def line_pattern(opening: str) -> re.Pattern[str]:
    """A search that begins with a plain character is many times quicker than one with "^"."""
    return re.compile(rf"\n[ \t]*+(?=[^\n])(?={opening})", re.VERBOSE)


def years_between(text: str, start: int, end: int) -> list[int]:
    """The offsets of the years that end a date which no sentence goes on from."""
    years = (year.start() for year in _YEAR_APART.finditer(text, start, end))
    return [at for at in years if _DAY_BESIDE.search(text, max(at - 24, 0), at + 6)]


def _years_apart(text: str) -> list[int]:
    """A text with no such date near either end is not searched in between."""
    size = len(text)
    if size <= 2 * _END or years_between(text, 0, _END) or years_between(text, size - _END, size):
        return years_between(text, 0, size)
    return []


def _fenced(padded: str) -> Iterator[Segment]:
    opened = None
    for fence in _FENCED.finditer(padded + "\n"):
        if opened is None:
            opened = fence
        elif fence[1] == opened[1]:
            yield Segment(kind="code", start=opened.start(), end=fence.end() - 1)
            opened = None


def blanked(text: str, hidden: list[Segment]) -> str:
    pieces, done = [], 0
    for segment in sorted(hidden, key=lambda segment: segment.start):
        if (start := max(segment.start, done)) < segment.end:
            lines = text[start : segment.end].split("\n")
            pieces += [text[done:start], "\n".join(" " * len(line) for line in lines)]
            done = segment.end
    return "".join(pieces) + text[done:]
