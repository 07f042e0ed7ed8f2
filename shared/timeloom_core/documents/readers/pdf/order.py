"""A page's lines in reading order, and the rows of its tables.

Programs draw text in reading order far more often than geometry can tell it, so that order is
kept, and mended only where it is plainly wrong.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from timeloom_core import deadline
from timeloom_core.documents.readers.pdf.types import Line

Row = list[list[Line]]  # cells, each of one line or more

_MOST_LINES_SORTED = 1_000
_MOST_LINES_IN_A_CELL = 12
_FEWEST_LINES_IN_A_COLUMN = 4


def in_reading_order(drawn: Sequence[Line]) -> Iterator[Line | Row]:
    lines = _top_down(list(_columns_apart(drawn)))
    index = 0
    while index < len(lines):
        row, taken = _row(lines, index)
        if len(row) == 1:
            taken = 1
        yield from [row] if len(row) > 1 and not _is_prose(row) else lines[index : index + taken]
        index += taken


def _is_prose(row: Row) -> bool:
    """Two short columns look like one tall row."""
    return len(row) == 2 and all(
        len(cell) >= _FEWEST_LINES_IN_A_COLUMN and cell[0].right - cell[0].left > 12 * cell[0].size
        for cell in row
    )


def _columns_apart(lines: Sequence[Line]) -> Iterator[Line]:
    """Some programs draw straight across two columns of prose."""
    for is_double, run in groupby(lines, _spans_columns):
        group = list(run)
        running_on = sum(line.text[0].islower() for line in group)
        if is_double and len(group) >= _FEWEST_LINES_IN_A_COLUMN and running_on > len(group) / 4:
            yield from (line.cells[side] for side in (0, 1) for line in group)
        else:
            yield from group


def _spans_columns(line: Line) -> bool:
    return len(line.cells) == 2 and line.cells[1].left - line.left > 12 * line.size


def _top_down(lines: list[Line]) -> list[Line]:
    """A line that is drawn late, such as a stamp, goes before the first that lies under it."""
    if len(lines) > _MOST_LINES_SORTED:
        return lines
    ordered: list[Line] = []
    lowest = 0.0
    for line in lines:
        deadline.check()
        y, place = line.y + line.size / 2, len(ordered)
        if y < lowest:
            under = (i for i, other in enumerate(ordered) if other.y > y and other.overlaps(line))
            place = next(under, place)
        ordered.insert(place, line)
        lowest = max(lowest, line.y)
    return ordered


def _row(lines: Sequence[Line], index: int) -> tuple[Row, int]:
    """The cells that begin with this line, and how many lines they take. Prose has one cell."""
    first = lines[index]
    row = [[cell] for cell in first.cells] if _is_tabular(lines, index) else [[first]]
    taken = 1
    for line in lines[index + 1 : index + 1 + 4 * _MOST_LINES_IN_A_CELL]:
        cell, last = row[-1], row[-1][-1]
        if line.left > max(part.right for part in cell) and line.y < last.y + last.size / 2:
            # A cell may start higher than a short one beside it. So does the next column of prose.
            is_short = len(row) > 1 or first.right - first.left < 12 * first.size
            if first.y - line.y > first.size * (4.5 if is_short else 0.5):
                break
            row += [[part] for part in line.cells]
        elif _wraps(last, line) and (len(row) == 1 or line.left > row[-2][0].right):
            if len(row) == 1 and len(cell) == _MOST_LINES_IN_A_CELL:
                break
            head, *rest = line.cells
            cell.append(head if len(row) > 1 else line)
            row += [[part] for part in rest if len(row) > 1]
        else:
            break
        taken += 1
    return row, taken


def _wraps(above: Line, line: Line) -> bool:
    return above.overlaps(line) and 0 < line.y - above.y < 1.65 * above.size


def _is_tabular(lines: Sequence[Line], index: int) -> bool:
    """A gap parts cells if it is wide, or if a line nearby has a cell in the same place."""
    line = lines[index]
    cells = line.cells
    if len(cells) < 2 or (len(cells) == 2 and _is_marker(cells[0].text)):
        return False
    if cells[1].left - cells[0].right > 2 * line.size:
        return True
    near = (other for other in lines[max(index - 6, 0) : index + 7] if other is not line)
    return any(abs(c.left - cells[1].left) < 1 for other in near for c in other.cells[1:])


def _is_marker(text: str) -> bool:
    """A bullet, or the number of a paragraph or note."""
    return len(text) < 3 or (len(text) < 6 and text[-1] in ".)")
