"""The dates of one document, on one clock."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import tzinfo
from typing import NamedTuple, Self

from timeloom_core.instants import seconds
from timeloom_core.timeml.reference import LocalReference
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.timeml.values import bounds
from timeloom_core.wire.recognize import Bounds, RecognizedTimex

_OFFSET = re.compile(r"(?<=:\d\d)(Z|[+-]\d\d:\d\d)$")
# Values that say something, though the calendar has no place for them.
_PARTIAL = re.compile(r"XXXX.*\d|FY\d")


class Moment(NamedTuple):
    seconds: float
    iso: str | None


DAWN, DOOM = Moment(-math.inf, None), Moment(math.inf, None)


class Stretch(NamedTuple):
    """A half-open part of the calendar."""

    low: Moment = DAWN
    high: Moment = DOOM

    @property
    def length(self) -> float:
        return self.high.seconds - self.low.seconds

    @property
    def is_closed(self) -> bool:
        return math.isfinite(self.length)

    def __and__(self, other: "Stretch") -> "Stretch":
        return Stretch(max(self.low, other.low), min(self.high, other.high))

    def bounds(self) -> Bounds:
        return Bounds(begins_at=self.low.iso, ends_before=self.high.iso)


class Date(NamedTuple):
    """A value with what shows it. The stretch is open if the value has no year."""

    value: str
    stretch: Stretch
    evidence: tuple[str, ...]
    assumptions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Dates:
    by_row: dict[int, Date]  # row 0 is the reference time, if it is known
    reference_day: Date | None
    zone: tzinfo | None
    # Times that state no zone are compared as if in the first that the document does state.
    usual_offset: str

    @classmethod
    def of(
        cls, timexes: Mapping[int, RecognizedTimex], reference: str | None, timezone: str | None
    ) -> Self:
        moment, has_clock, zone = LocalReference.of(reference, timezone)
        stated = (_OFFSET.search(t.bounds.begins_at or "") for t in timexes.values() if t.bounds)
        dates = cls({}, None, zone, next((match[0] for match in stated if match), ""))
        for row, timex in timexes.items():
            stretch, value = dates.stretch(timex.bounds), timex.value or ""
            if timex.type in ("DATE", "TIME") and (stretch.is_closed or _PARTIAL.match(value)):
                dates.by_row[row] = Date(value, stretch, (timex.id,), tuple(timex.assumptions))
        if moment is None:
            return dates
        day = moment.date().isoformat()
        instant = moment.isoformat(timespec="seconds")
        dates.by_row[0] = dates.date(instant if has_clock else day, REFERENCE_ID)
        return cls(dates.by_row, dates.date(day, REFERENCE_ID), zone, dates.usual_offset)

    def date(self, value: str, *evidence: str) -> Date:
        return Date(value, self.stretch(bounds(value, self.zone)), evidence)

    def stretch(self, given: Bounds | None) -> Stretch:
        if given is None or given.begins_at is None or given.ends_before is None:
            return Stretch()
        stretch = Stretch(self._moment(given.begins_at), self._moment(given.ends_before))
        # A change of clocks can skip an hour, or a whole day.
        return stretch if stretch.length > 0 else Stretch()

    def _moment(self, iso: str) -> Moment:
        return Moment(seconds(iso if _OFFSET.search(iso) else iso + self.usual_offset), iso)
