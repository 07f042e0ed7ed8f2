"""The dates of one document, on one clock."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import tzinfo
from typing import NamedTuple, Self

from timeloom_core.documents.types import Segment
from timeloom_core.time.moments import Moment
from timeloom_core.time.reference import LocalReference
from timeloom_core.time.stretches import Stretch
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wire.recognize import Bounds, RecognizedTimex

# Values that say something, though the calendar has no place for them.
_PARTIAL = re.compile(r"XXXX.*\d|FY\d")


class Date(NamedTuple):
    """A value with what shows it. The stretch is open if the value has no year."""

    value: str
    stretch: Stretch
    evidence: tuple[str, ...]
    assumptions: tuple[str, ...] = ()

    def holds(self, other: "Date") -> bool:
        if self.stretch.is_closed:
            return self.stretch.holds(other.stretch)
        return other.value.startswith(self.value)


@dataclass(frozen=True, slots=True)
class Dates:
    by_row: dict[int, Date]  # row 0 is the reference time, if it is known
    reference_day: Date | None
    zone: tzinfo | None
    # Times that state no zone are compared as if in the first that the document does state.
    usual_zone: tzinfo | None

    @classmethod
    def of(
        cls, timexes: Mapping[int, RecognizedTimex], reference: str | None, timezone: str | None
    ) -> Self:
        moment, has_clock, zone = LocalReference.of(reference, timezone)
        starts = (timex.bounds.begins_at for timex in timexes.values() if timex.bounds)
        stated = (Moment.read(start).zone for start in starts if start)
        dates = cls({}, None, zone, next(filter(None, stated), None))
        for row, timex in timexes.items():
            stretch, value = dates.stretch(timex.bounds), timex.value or ""
            if timex.type in ("DATE", "TIME") and (stretch.is_closed or _PARTIAL.match(value)):
                dates.by_row[row] = Date(value, stretch, (timex.id,), tuple(timex.assumptions))
        if moment is None:
            return dates
        day = moment.date().isoformat()
        instant = moment.isoformat(timespec="seconds")
        dates.by_row[0] = dates.date(instant if has_clock else day, REFERENCE_ID)
        return cls(dates.by_row, dates.date(day, REFERENCE_ID), zone, dates.usual_zone)

    def date(self, value: str, *evidence: str) -> Date:
        found = stretch_of(value)
        return Date(value, self._comparable(found and found.in_zone(self.zone)), evidence)

    def restated(self, date: Date, value: str) -> Date:
        """Another value that the same expressions show, such as a time's day."""
        return self.date(value, *date.evidence)._replace(assumptions=date.assumptions)

    def of_segment(self, segment: Segment | None) -> Date | None:
        if segment is None or segment.date is None:
            return None
        return self.date(segment.date, *filter(None, [segment.dated_by]))

    def stretch(self, given: Bounds | None) -> Stretch:
        return self._comparable(given.stretch() if given else None)

    def _comparable(self, given: Stretch | None) -> Stretch:
        if given is None or not given.is_closed:
            return Stretch()
        low, high = (edge.compared_in(self.usual_zone) for edge in (given.low, given.high))
        # A change of clocks can skip an hour, or a whole day.
        return Stretch(low, high, given.grain) if low.seconds < high.seconds else Stretch()
