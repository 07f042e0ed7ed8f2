"""Where a text names the day of entries that give only their time."""

import re
from collections.abc import Iterator

from timeloom_core.documents.segmenting.words import any_of

_REACH = 600  # characters
_LONGEST_LEAD = 80
_TITLE = re.compile(
    r"\s*(?:---\s*\n(?:[^\n]*\n){0,12}?title:)?([^\n]{1,200})(?<![a-z\d]\.)(?<!\.\r)(?:\n|\Z)"
)
_LINE = re.compile(r"[^\n]*\w[^\n]*")
_LOWER_WORD = re.compile(r"(?<!\S)[a-z]{2}")
_OCCASION = re.compile(rf"\b{any_of('entry.occasion')}\b[^\n.]{{0,20}}[:|\t][\s*|]*\Z")
_UPKEEP = re.compile(rf"\b{any_of('entry.upkeep', 'letter.birth')}\b[^\n.]{{0,12}}\Z")


def title_of(text: str) -> tuple[int, int]:
    title = _TITLE.match(text)
    return title.span(1) if title and not _UPKEEP.search(title[1][:16]) else (0, 0)


def lead_in(text: str, limit: int, start: int, *, is_first: bool) -> Iterator[tuple[int, int]]:
    """The lines that introduce an entry, the nearest first. Prose introduces only the first."""
    lines = list(_LINE.finditer(text, max(start - _REACH, limit), start))
    for line in reversed(lines[-3:]):
        words = line[0].strip("*_ \t\r")
        if line.start() == limit > 0:
            return  # the rest of the last entry's own line
        is_label = len(words) < _LONGEST_LEAD and len(_LOWER_WORD.findall(words)) < 3
        is_heading = words.startswith("#") or (
            (is_label and words[-1].isalnum()) or words[-1] == ")"
        )
        if is_first or words.endswith(":") or (is_heading and words[0] not in "-+•"):
            if (
                states_occasion(text, line.start() + len(line[0].partition(":")[0]) + 1)
                is not False
            ):
                yield line.span()
        elif not is_label:
            return
        if words.startswith("#") or (is_heading and " " not in words):
            return


def states_occasion(text: str, start: int) -> bool | None:
    """True after a label such as "Incident date:", False after "Last updated", else None."""
    near = max(start - _LONGEST_LEAD // 2, 0)
    if _UPKEEP.search(text, near, start):
        return False
    return True if _OCCASION.search(text, near, start) else None
