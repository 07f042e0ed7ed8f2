"""The calendar as positions on the time-line.

Only order matters, so a document's moments stand evenly apart, with room between them for
whatever happened meanwhile. Dates are then constants, and no solver can contradict them.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from timeloom_core.time.stretches import Stretch
from timeloom_timeline.solver.links import Floats

_SPACING = 20.0
# A stretch stands back from its moments, the more the shorter it is. So one day is before the
# next, and a year includes its first day, as TimeML would say.
_INSET_PER_LOG_SECOND = 0.15
_LOG_LONGEST = 28.0
_OPEN_INSET = 0.05


class Axis:
    def __init__(self, stretches: Iterable[Stretch], further_room: float) -> None:
        moments = np.unique([moment.seconds for s in stretches for moment in (s.low, s.high)])
        self._moments = moments[np.isfinite(moments)]
        self._spacing = _SPACING + further_room

    def positions(self, stretches: Sequence[Stretch], snug: ArrayLike = True) -> Floats:
        """A (low, high) row for each stretch; an open end is infinite.

        A stretch that is not `snug` reaches right up to its moments.
        """
        ends = np.array([[s.low.seconds, s.high.seconds] for s in stretches]).reshape(-1, 2)
        lengths = (ends[:, 1] - ends[:, 0]).clip(1, math.exp(_LOG_LONGEST))
        insets = _OPEN_INSET + _INSET_PER_LOG_SECOND * (_LOG_LONGEST - np.log(lengths)) * snug
        places = np.where(np.isfinite(ends), self._spacing * self._moments.searchsorted(ends), ends)
        return np.asarray(places + np.outer(insets, [1, -1]))
