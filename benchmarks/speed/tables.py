"""Figures as Markdown."""

import math
from collections.abc import Iterable, Mapping, Sequence

from benchmarks.speed.systems import Figures

GROWTH = {"book growth": "Growth, chapter to book", "dense growth": "Growth, dense text"}
FOR_TEN_TIMES = "Growth, for ten times the rows"


def number(value: float) -> str:
    """A count as it is, and a measure to three significant figures: the noise is in the third."""
    if isinstance(value, int):
        return f"{value:,}"
    places = 2 - math.floor(math.log10(value)) if value else 0
    return f"{round(value, places):,.{max(places, 0)}f}"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["--:"] * (len(head) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *rows))


def side_by_side(
    labels: Mapping[str, str], columns: Mapping[str, Figures], corner: str = ""
) -> str:
    """A row for each figure that `labels` names, and a column for each thing measured."""
    rows = (
        [label, *(number(column[name]) if name in column else "–" for column in columns.values())]
        for name, label in labels.items()
    )
    return table([corner, *columns], rows)
