"""Where a text names the day of entries that give only their time."""

import re
from collections.abc import Iterator

from timeloom_core.documents.segmenting.words import any_of

_REACH = 600  # characters
_LONGEST_LEAD = 80
_LINE = re.compile(r"[^\n]+")
_MARKS = "*_=|`> \t\r"
_LOWER_WORD = re.compile(r"(?<!\S)[a-z]{2}")
_OCCASION = re.compile(rf"\b{any_of('entry.occasion')}\b[^\n.]{{0,20}}[:|\t][\s*|]*\Z")
_UPKEEP = re.compile(rf"\b{any_of('entry.upkeep', 'letter.birth')}\b[^\n.]{{0,12}}\Z")


def title_of(text: str) -> tuple[int, int]:
    """The first line, unless it is a sentence or says when the text was last changed."""
    for line in _LINE.finditer(text, 0, _REACH):
        if words := line[0].strip(_MARKS + "-"):
            is_title = not (words.endswith(".") or _is_upkeep(line) or line.end() == _REACH)
            return line.span() if is_title else (0, 0)
    return 0, 0


def lead_in(text: str, limit: int, start: int, *, is_first: bool) -> Iterator[tuple[int, int]]:
    """The lines that introduce an entry, the nearest first. Prose introduces only the first."""
    lines = _LINE.finditer(text, max(start - _REACH, limit), start)
    worded = [
        line for line in lines if line[0].strip(_MARKS + "-:") and not line.start() == limit > 0
    ]
    for line in reversed(worded[-3:]):
        words = line[0].strip(_MARKS)
        is_label = len(words) < _LONGEST_LEAD and len(_LOWER_WORD.findall(words)) < 3
        is_heading = words[0] == "#" or (is_label and words[0].isalnum() and words[-1] != ".")
        if not (is_first or is_heading or words.endswith(":")):
            return
        if not _is_upkeep(line):
            yield line.span()
        if words[0] == "#" or (is_heading and " " not in words):
            return


def _is_upkeep(line: re.Match[str]) -> bool:
    return _UPKEEP.search(re.split(r"[:\d]", line[0])[0]) is not None


def states_occasion(text: str, start: int) -> bool | None:
    """True after a label such as "Incident date:", False after "Last updated", else None."""
    near = max(start - _LONGEST_LEAD // 2, 0)
    if _UPKEEP.search(text, near, start):
        return False
    return True if _OCCASION.search(text, near, start) else None


def is_field(text: str, start: int) -> bool:
    """Does this offset follow a label?"""
    return text[max(start - 9, 0) : start].rstrip("* ").endswith((":", "|", "\t"))
