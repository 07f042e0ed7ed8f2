"""Labels for the pointers: which date an event begins in, and which event it mentions again."""

from collections.abc import Hashable, Mapping

import numpy as np

from timeloom.training.hybrid.examples import Labeller
from timeloom_core.time.values import stretch_of
from timeloom_timeline.drafting.extents import calendar_extents

_NOTHING = 0
_MINUTE = 60


class DateLabels:
    def __init__(self, labeller: Labeller) -> None:
        self._labeller = labeller
        # The last stands for the choices that are shut.
        values = [*(date.value for date in labeller.dates.dates), ""]
        self._values = np.array(values)
        self._lows, self._highs = calendar_extents(values).T

    def dated(self, row: int, value: str, weight: float, *, or_finer: bool = False) -> None:
        """`or_finer` is for a corpus that gives the day even where the sentence gives the hour."""
        labeller, rank = self._labeller, self._labeller.ranks[row]
        numbers = self._numbers(rank)
        right = self._values[numbers] == value
        if (gold := stretch_of(value)) is None:
            labeller.event(
                "date", row, 1 + np.flatnonzero(right) if right.any() else [_NOTHING], weight
            )
            return
        low, high = gold.low.local, gold.high.local
        lows, highs = self._lows[numbers], self._highs[numbers]
        inside = (low <= lows) & (highs <= high)
        right |= inside & (highs - lows >= gold.length if gold.length > _MINUTE else True)
        if or_finer:
            sentences, choices = labeller.layout.sentences, labeller.dates.choices
            is_near = sentences[choices.rows[rank]] == sentences[row]
            right |= inside & is_near.repeat(choices.is_open.shape[2])
        if right.any():
            labeller.event("date", row, 1 + np.flatnonzero(right), weight)
        else:
            self.undated(row, weight / 2, low, high)

    def undated(self, row: int, weight: float, low: float = np.nan, high: float = np.nan) -> None:
        """It has no date to point at, but the finest that holds all of its limits is no mistake."""
        numbers = self._numbers(self._labeller.ranks[row])
        lows, highs = self._lows[numbers], self._highs[numbers]
        lengths = np.where((lows <= low) & (high <= highs), highs - lows, np.inf)
        finest = np.isfinite(lengths) & (lengths == lengths.min())
        self._labeller.event("date", row, [_NOTHING, *1 + np.flatnonzero(finest)], weight)

    def _numbers(self, rank: int) -> np.ndarray:
        dates = self._labeller.dates
        return np.where(dates.choices.is_open[rank], dates.numbers[rank], -1).ravel()


def label_mentions(labeller: Labeller, clusters: Mapping[int, Hashable], weight: float) -> None:
    """Rows of one cluster are one event."""
    mentions = labeller.mentions
    for row, cluster in clusters.items():
        rank = labeller.ranks[row]
        rows = np.where(mentions.is_open[rank, :, 0], mentions.rows[rank], 0).tolist()
        same = [n for n, other in enumerate(rows, 1) if clusters.get(other) == cluster]
        labeller.event("mention", row, same or [_NOTHING], weight)
        if alike := [labeller.ranks[r] for r, c in clusters.items() if c == cluster and r != row]:
            labeller.event("alike", row, alike, weight / 2)
