"""The calendar scale. Positions run from 0 to 1."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from timeloom_core.time.moments import DAY, Moment
from timeloom_timeline.exports.names import grain_of, name_moment

# One text speaks of 1962 and of last Tuesday. A gap is drawn as this power of its length, so that
# both can be seen: a year looks about four times as long as a day.
_COMPRESSION = 0.25
_TICK_SPACING = 0.13
_COARSE_FIRST = ("year", "month", "day", "minute", "second")


class Tick(NamedTuple):
    x: float
    label: str


class Scale:
    def __init__(self, times: Iterable[float]) -> None:
        self._times = sorted(set(times))
        gaps = ((later - earlier) ** _COMPRESSION for earlier, later in pairwise(self._times))
        self._places = list(accumulate(gaps, initial=0.0))

    def x(self, time: float) -> float:
        if len(self._times) < 2:
            return 0.5
        right = min(max(bisect_right(self._times, time), 1), len(self._times) - 1)
        earlier, later = self._times[right - 1 : right + 1]
        low, high = self._places[right - 1 : right + 1]
        return (low + (high - low) * (time - earlier) / (later - earlier)) / self._places[-1]

    def ticks(self, times: Iterable[float]) -> list[Tick]:
        """As many as fit of these times and of their days' and years' starts, roundest first."""
        starts = {start for time in set(times) for start in _starts(time)}
        moments = {time: Moment.at(time) for time in sorted(starts) if time >= self._times[0]}
        ticks: list[Tick] = []
        for time in sorted(moments, key=lambda time: _roundness(moments[time])):
            x = self.x(time)
            if all(abs(x - tick.x) >= _TICK_SPACING for tick in ticks):
                ticks.append(Tick(x, _label(moments[time], with_day=not ticks)))
        return sorted(ticks)


def _starts(time: float) -> tuple[float, float, float]:
    midnight = time - time % DAY
    return time, midnight, midnight - (Moment.at(time).clock.timetuple().tm_yday - 1) * DAY


def _roundness(moment: Moment) -> tuple[int, bool]:
    return _COARSE_FIRST.index(grain_of(moment)), moment.era_year % 10 != 0


def _label(moment: Moment, *, with_day: bool) -> str:
    name = name_moment(moment)
    if with_day or grain_of(moment) not in ("minute", "second"):
        return name
    return name.replace(f" {name_moment(moment, 'year')},", ",")
