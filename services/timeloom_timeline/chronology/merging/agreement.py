"""Clusters grow only by statements that agree. Then those that are one disputed event pair off."""

from typing import NamedTuple

import numpy as np

from timeloom_core import deadline
from timeloom_timeline.chronology.merging.arrays import Reals, bags, dots
from timeloom_timeline.chronology.merging.dates import gaps, lengths
from timeloom_timeline.chronology.merging.table import Table
from timeloom_timeline.events.spans import Ints

_MUCH = 3  # mentions
_AS_GOOD = 0.15  # a rival this little less alike than the best is as likely
_FURTHER = 3  # unless it is so many times as far off


class _Rows(NamedTuple):
    """Those of one cluster."""

    members: set[int]
    retellings: set[int]  # rows that were judged to be one with any of them
    documents: set[int]  # but for mail, which is full of like sentences


class Agreement:
    """An undated mention is like every one of a series, and must not tie them together."""

    def __init__(self, table: Table, retold: Ints) -> None:
        """`retold` are the pairs of rows that were judged to be one."""
        self._dates = table.dates
        self._lengths = lengths(table.dates).tolist()
        is_dated = table.is_firm & ~np.isnan(table.dates).all(axis=1)
        # Each cluster's firmly dated statements, the most exact first.
        self._dated = {row: [row] for row in np.flatnonzero(is_dated).tolist()}
        self._stances = (table.is_asserted.astype(int) - table.is_denial).tolist()
        self._sizes = [1] * len(table)
        self._rows = {
            row: _Rows({row}, set(), set() if table.is_signed[row] else {table.documents[row]})
            for row in np.flatnonzero(table.is_key).tolist()
        }
        for one, other in np.hstack([retold, retold[::-1]]).T.tolist():
            self._rows[one].retellings.add(other)
        self.outvoted: list[int] = []

    def join(self, kept: int, gone: int) -> bool:
        if self._stances[kept] * self._stances[gone] < 0:
            return False
        # Two rows that are both like some third mention may still be two facts, unless the event
        # is one that several documents report.
        rows = sorted(
            filter(None, map(self._rows.get, (kept, gone))), key=lambda own: -len(own.members)
        )
        is_known = any(len(own.documents) > 1 for own in rows)
        if len(rows) == 2 and not is_known and rows[0].retellings.isdisjoint(rows[1].members):
            return False
        many, few = sorted((self._dated.get(n, []) for n in (kept, gone)), key=len, reverse=True)
        if few and gaps(self._dates[many[0]], self._dates[few[0]]) >= 0:
            # One stray date must not halve an event that is much spoken of. It stands alone.
            if len(few) > 1 or min(self._sizes[kept], self._sizes[gone]) < _MUCH:
                return False
            self.outvoted.append(few.pop())
        if few and self._lengths[few[0]] < self._lengths[many[0]]:
            many[0], few[0] = few[0], many[0]
        many += few
        self._dated[kept] = many
        if rows:
            self._rows[kept] = rows[0]
            for own, other in zip(*rows, strict=True) if len(rows) == 2 else ():
                own |= other
        self._sizes[kept] += self._sizes[gone]
        self._stances[kept] = self._stances[kept] or self._stances[gone]
        return True


def rivals(table: Table, homes: Ints, pairs: Ints, likeness: Reals) -> Ints:
    """Pairs of clusters that are one disputed event. A third date makes them a series instead."""
    is_open = (likeness > 0) & np.not_equal(*homes[pairs])
    # A writer who tells of both, apart from these two, knows them for two events.
    shape = homes.max() + 1, table.voices.max() + 1
    tellers, (one, other) = bags(homes, table.voices, table.is_key, shape).sign(), pairs[:, is_open]
    is_own = table.voices[one] == table.voices[other]
    is_open[is_open] = dots(tellers, homes[one], tellers, homes[other]) <= is_own
    offers = sorted(zip((-likeness[is_open]).tolist(), *pairs[:, is_open].tolist(), strict=True))
    best: dict[int, tuple[float, int]] = {}
    shut = set()
    for score, *rows in offers:
        deadline.check()
        for own, other in (rows, rows[::-1]):
            best_score, rival = best.setdefault(homes[own], (score, other))
            is_third = (
                table.is_firm[[rival, other]].all() and gaps(*table.dates[[rival, other]]) >= 0
            )
            near, far = abs(table.dates[[rival, other], 0] - table.dates[own, 0])
            if is_third and score <= best_score + _AS_GOOD and not far >= _FURTHER * near:
                shut.add(homes[own])
    found = []
    for _, *rows in offers:
        if shut.isdisjoint(homes[rows]):
            found.append(rows)
            shut.update(homes[rows])
    return np.array(found, np.int64).reshape(-1, 2).T
