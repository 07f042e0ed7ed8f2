"""The Event-Time corpus (Reimers et al. 2016): the days on which events begin and end."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from timeloom_core.time.moments import DAY, Moment
from timeloom_core.wire.recognize import Bounds
from timeloom_core.wire.timeline import When
from timeloom_timeline.dating.claims import Dating

# The first and last day, counted from 1970, on which a point may lie. "Before D" ends at D - 1.
Days = tuple[float, float]

_POINT = re.compile(
    r"(?P<on>[\d-]{10})|(?:after(?P<after>[\d-]{10}))?(?:before(?P<before>[\d-]{10}))?"
)
_EPOCH = date(1970, 1, 1).toordinal()
# Annotators wrote "November" as after the 1st and before the 28th.
_SLACK_DAYS = 4


@dataclass(frozen=True, slots=True)
class EventTime:
    begin: Days
    end: Days

    def against_reference(self, day: float) -> Dating:
        cases = {
            Dating.WITHIN: self.begin == self.end == (day, day),
            Dating.BEGINS: self.begin == (day, day),
            Dating.ENDS: self.end == (day, day),
            Dating.BEFORE: self.end[1] < day,
            Dating.AFTER: self.begin[0] > day,
            Dating.SPANS: self.begin[1] < day < self.end[0],
        }
        return next((dating for dating, holds in cases.items() if holds), Dating.NOTHING)

    def against_expression(self, begins_at: float, ends_before: float) -> Dating:
        first, last = begins_at // DAY, (ends_before - 1) // DAY
        slack = min(_SLACK_DAYS, last - first)
        begins, ends = (
            abs(low - first) <= slack and abs(high - last) <= slack
            for low, high in (self.begin, self.end)
        )
        if begins:
            return Dating.WITHIN if ends else Dating.BEGINS
        return Dating.ENDS if ends else Dating.NOTHING


def read_event_times(corpora: Path) -> dict[str, dict[str, EventTime | None]]:
    """By document and event id. None where the annotators gave no time, or a list of them."""
    times: dict[str, dict[str, EventTime | None]] = defaultdict(dict)
    for line in (corpora / "event-time/event-times_normalized.tab").read_text("utf-8").splitlines():
        document, _, _, _, event, _, _, value = line.split("\t")
        begin, _, end = value.removeprefix("beginPoint=").partition("endPoint=")
        first, last = _days(begin), _days(end or begin)
        times[document][event] = EventTime(first, last) if first and last else None
    return times


def _days(point: str) -> Days | None:
    if (match := _POINT.fullmatch(point)) is None:
        return None
    try:
        days = {
            name: date.fromisoformat(day).toordinal() - _EPOCH
            for name, day in match.groupdict().items()
            if day
        }
    except ValueError:
        return None
    if "on" in days:
        return days["on"], days["on"]
    return days.get("after", -math.inf) + 1, days.get("before", math.inf) - 1


def as_event_time(when: When | None) -> EventTime | None:
    """A reply's dating in the corpus's terms, to compare with it."""
    return EventTime(_bounded_days(when.begin), _bounded_days(when.end)) if when else None


def _bounded_days(bounds: Bounds) -> Days:
    low, high = bounds.begins_at, bounds.ends_before
    return (
        Moment.read(low).seconds // DAY if low else -math.inf,
        (Moment.read(high).seconds - 1) // DAY if high else math.inf,
    )
