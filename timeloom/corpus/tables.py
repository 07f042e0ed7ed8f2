"""The rows of a CSV or TSV file, of which a bad one spoils no other."""

import csv
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

_LARGEST_CELL = 2**26


class Row(NamedTuple):
    line: int
    cells: list[str]
    fault: str | None = None


def rows(lines: Iterator[str], line: int, delimiter: str, width: int, text: int) -> Iterator[Row]:
    """`line` is the header's number, `width` its number of cells and `text` the text's column."""
    csv.field_size_limit(_LARGEST_CELL)
    returned: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while physical := returned.popleft() if returned else next(lines, ""):
            taken.append(physical)
            yield physical

    while True:
        line += len(taken)
        taken.clear()
        try:
            cells = next(
                csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True)
            )
        except StopIteration:
            return
        except csv.Error:
            cells = None
        if delimiter == "\t" and (cells is None or _are_rows(taken, cells, width, text)):
            # Most programs write tab-separated text with no quoting: a quote is the text's own.
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = taken[0].rstrip("\r\n").split("\t")
        if cells is None:
            where = f"Lines {line + 1} to {line + len(taken)}"
            yield Row(line + 1, [], f"{where} cannot be read: a quote is unbalanced.")
        elif any(map(str.strip, cells[width:])) or _is_cut(taken[0], cells, delimiter, width, text):
            remedy = f"Put quotes around text with {delimiter!r}."
            yield Row(line + 1, cells, f"Line {line + 1} has too many cells. {remedy}")
        else:
            yield Row(line + 1, cells)


def _are_rows(lines: list[str], cells: list[str], width: int, column: int) -> bool:
    """Whether lines that a pair of quotes would join each look like a row of their own."""
    if len(lines) == 1 or width == 1:
        return len(lines) > 1
    has_cells = all(line.count("\t") >= max(column, 1) for line in lines if line.strip())
    return has_cells and any("\t" in cell for cell in cells)


def _is_cut(line: str, cells: list[str], delimiter: str, width: int, column: int) -> bool:
    """Whether the text runs on into the next cell, as one with a comma and no quotes does."""
    if len(cells) <= column + 1 or not cells[column + 1].strip() or delimiter == "\t":
        return False
    text, rest = cells[column : column + 2]
    if len(cells) > width and f"{text}{delimiter}{rest}" in line:
        return text[-1:].isalnum() and not (rest[0].isdigit() and not text[-1].isdigit())
    is_spaced = line.count(f"{delimiter} ") == line.count(delimiter)
    runs_on = len(cells) > width or (rest[0].islower() and not is_spaced)
    return runs_on and f"{text}{delimiter} {rest}" in line
