"""Figures as Markdown."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from benchmarks.speed.systems import Figures

MOST_GROWTH = 12
GROWTH = {"book growth": "Growth, chapter to book", "dense growth": "Growth, dense text"}


class Target(NamedTuple):
    measure: str
    measured: float
    target: float | None
    goal: float | None = None
    at_most: bool = False

    def row(self) -> list[str]:
        return [self.measure, number(self.measured), *map(self._verdict, (self.target, self.goal))]

    def _verdict(self, wanted: float | None) -> str:
        if wanted is None:
            return "–"
        met = self.measured <= wanted if self.at_most else self.measured >= wanted
        return f"{'≤' if self.at_most else '≥'} {wanted:,}: {'met' if met else '**missed**'}"


def number(value: float) -> str:
    """To three significant figures: the noise is in the third."""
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


def targets(*wanted: Target) -> str:
    return table(["", "Measured", "Target", "Goal"], (target.row() for target in wanted))


def growth_target(columns: Iterable[Figures]) -> Target:
    worst = max(column.get(name, 0) for column in columns for name in GROWTH)
    return Target("The worst growth", worst, MOST_GROWTH, at_most=True)
