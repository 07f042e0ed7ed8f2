"""Aligned, coloured columns. Users' text is only ever printed, never interpreted.

Rich's tables cost a millisecond or more a row, which is longer than it takes to make the row.
"""

import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import typer
from rich.cells import cell_len

from timeloom.terminal import printable

GAP = "  "


class Cell:
    def __init__(self, text: str = "", **style: Any) -> None:
        plain = printable(text)
        self.width = cell_len(plain)
        self.styled = typer.style(plain, **style) if plain and style else plain

    def __add__(self, other: "Cell") -> "Cell":
        joined = Cell()
        joined.width, joined.styled = self.width + other.width, self.styled + other.styled
        return joined


def screen_width() -> int | None:
    """None for a file or a pipe, where nothing need be shortened."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def heading(title: str, summary: str) -> str:
    return (Cell(title, bold=True) + Cell(f"{GAP}{summary}", dim=True)).styled


def footnotes(notes: Iterable[str]) -> list[str]:
    """Each distinct note once, after a blank line."""
    lines = [Cell(note, dim=True).styled for note in dict.fromkeys(notes)]
    return ["", *lines] if lines else []


def table(
    headings: Sequence[str], rows: Sequence[Sequence[Cell]], widths: Sequence[int]
) -> Iterator[str]:
    """`widths` are upper limits. A wider cell pushes its own row along, and pads no other."""
    lines = [[Cell(name, dim=True, underline=True) for name in headings], *rows]
    needed = (max(cell.width for cell in column) for column in zip(*lines, strict=True))
    widths = list(map(min, needed, widths))
    for line in lines:
        cells = zip(line, widths, strict=True)
        yield GAP.join(cell.styled + " " * (width - cell.width) for cell, width in cells).rstrip()
