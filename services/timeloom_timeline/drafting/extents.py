"""Where time expressions lie on the calendar, as features for the networks."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from timeloom_core.time.values import stretch_of
from timeloom_timeline.events.spans import Ints

COMPARISONS = ("undated", "before", "after", "equal", "inside", "around")


def calendar_extents(values: Iterable[str | None]) -> NDArray[np.float64]:
    """Each value's beginning and end on its own clock; NaN where it has none."""
    return np.array(
        [(s.low.local, s.high.local) if s else (np.nan, np.nan) for s in map(stretch_of, values)]
    )


def compare_extents(these: NDArray[np.float64], those: NDArray[np.float64]) -> Ints:
    """How each of these lies against each of those, as an index into `COMPARISONS`."""
    (begin, end), (other_begin, other_end) = these.T, those.T
    cases = [
        np.isnan(begin + other_begin),
        end <= other_begin,
        other_end <= begin,
        (begin == other_begin) & (end == other_end),
        (other_begin <= begin) & (end <= other_end),
    ]
    return np.asarray(np.array([*cases, np.ones_like(cases[0])]).argmax(axis=0))
