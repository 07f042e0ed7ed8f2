"""What keeps a growing cluster from taking in a statement that contradicts it."""

import numpy as np

from timeloom_timeline.chronology.merging.dates import gaps
from timeloom_timeline.chronology.merging.table import Table


class Agreement:
    """An undated mention is like every one of a series, and must not tie them together."""

    def __init__(self, table: Table) -> None:
        self._dates = table.dates.copy()  # what all of a cluster's firm dates allow
        self._is_dated = (table.is_firm & ~np.isnan(table.dates[:, 0])).tolist()
        self._stances = (table.are("asserted").astype(int) - table.is_denial).tolist()

    def join(self, kept: int, gone: int) -> bool:
        if self._stances[kept] * self._stances[gone] < 0:
            return False
        dates = self._dates
        if self._is_dated[kept] and self._is_dated[gone]:
            if gaps(dates[kept], dates[gone]) >= 0:
                return False
            if dates[gone, 1] - dates[gone, 0] < dates[kept, 1] - dates[kept, 0]:
                dates[kept] = dates[gone]
        elif self._is_dated[gone]:
            dates[kept], self._is_dated[kept] = dates[gone], True
        self._stances[kept] = self._stances[kept] or self._stances[gone]
        return True
