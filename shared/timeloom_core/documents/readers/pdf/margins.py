"""Running headers and footers, page numbers and line numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from timeloom_core import deadline
from timeloom_core.documents.readers.pdf.types import Line, Page

_BAND = 0.14  # of a page's height, at each end
_RIM = 30  # points from the edge, where browsers print the day of printing
_MOST_LINES = 6
_NUMBER = re.compile(r"(\d{1,9})")
_PAGE_NUMBER = re.compile(r"(?i)[-–— \[]*(page )?(\d{1,3}|[ivx]{1,5})( ?(of|/) ?\d{1,4})?[-–— \]]*")
_FEWEST_LINE_NUMBERS = 15


def set_margins_aside(pages: Sequence[Page]) -> None:
    for page in pages:
        _drop_line_numbers(page)
    edges = [_edges(page) for page in pages]
    for index, page in enumerate(pages):
        deadline.check()
        # Odd and even pages may each have their own.
        near = [i for i in range(max(index - 2, 0), min(index + 3, len(pages))) if i != index]
        for side, margin in enumerate((page.header, page.footer)):
            others = [(i - index, line) for i in near for line in edges[i][side]]
            running = _running(edges[index][side], others, page.height)
            margin += [line.text for line in (running[::-1] if side else running)]
            page.lines = [line for line in page.lines if line not in running]


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    """The lines near the top and those near the bottom, each from the edge inwards."""
    lines = sorted(page.lines, key=lambda line: line.y)
    top = takewhile(lambda line: line.y < _BAND * page.height, lines[:_MOST_LINES])
    bottom = [line for line in lines[-_MOST_LINES:] if line.y > (1 - _BAND) * page.height]
    if not bottom and lines and lines[-1].y > 0.75 * page.height and lines[-1].text.isdigit():
        bottom = lines[-1:]
    return list(top), bottom[::-1]


def _running(edge: Sequence[Line], others: Sequence[tuple[int, Line]], height: float) -> list[Line]:
    """Those that recur. One that does not may be a stamp, but two are the start of the body."""
    running, misses = [], 0
    for line in edge:
        is_rim = min(line.y, height - line.y) < _RIM and line.size < 10
        if (
            is_rim
            or _PAGE_NUMBER.fullmatch(line.text)
            or any(_recurs(line, *other) for other in others)
        ):
            running.append(line)
        elif (misses := misses + 1) == 2:
            break
    return running


def _recurs(line: Line, pages_on: int, other: Line) -> bool:
    """In the same place, with the same words, and numbers that stay or go up with the page."""
    ours, theirs = _NUMBER.split(line.text), _NUMBER.split(other.text)
    if not line.is_level_with(other) or ours[::2] != theirs[::2]:
        return False
    numbers = zip(ours[1::2], theirs[1::2], strict=True)
    steps = [int(b) - int(a) for a, b in numbers]
    # Dates and times also go up by one, but a page number stands apart from other digits.
    is_counted = not any(steps) or "page" in line.text.lower() or _ends_in_number(line)
    return is_counted and set(steps) <= {0, pages_on}


def _ends_in_number(line: Line) -> bool:
    ends = (line.cells[0].text, line.words[-1].text)
    return any(end.strip("-–").isdigit() and len(end) < 4 for end in ends) or "/" in ends[1][-4:]


def _drop_line_numbers(page: Page) -> None:
    """Pleadings and transcripts count their lines from 1, down the left of the page."""
    numbered = [line for line in page.lines if re.fullmatch(r"\d\d?", line.words[0].text)]
    if len(numbered) < _FEWEST_LINE_NUMBERS:
        return
    edge = sorted(line.words[0].right for line in numbered)[len(numbered) // 2]
    column = [line for line in numbered if abs(line.words[0].right - edge) < line.size]
    counts = [int(line.words[0].text) for line in sorted(column, key=lambda line: line.y)]
    in_step = sum(b == a + 1 for a, b in pairwise(counts))
    # A diary counts too, but a mere space follows the number in "1 March".
    joined = sum(b.left - a.right < 0.65 * a.size for x in column for a, b in pairwise(x.words[:2]))
    if in_step >= _FEWEST_LINE_NUMBERS - 1 and counts[0] == 1 and joined < len(column) / 2:
        counted = set(column)
        rest = (line.words[1:] if line in counted else line.words for line in page.lines)
        page.lines = [Line(words) for words in rest if words]
