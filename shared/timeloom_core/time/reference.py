"""A request's reference time, as both services read it."""

from datetime import datetime, tzinfo
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

_DATE_LENGTH = len("2024-03-13")


class LocalReference(NamedTuple):
    moment: datetime | None  # on the local clock, without its zone; None if it is not known
    has_clock: bool  # whether a time of day was given
    zone: tzinfo | None

    @classmethod
    def of(cls, reference_time: str | None, timezone: str | None) -> Self:
        """`timezone` outranks the reference time's own offset."""
        zone = ZoneInfo(timezone) if timezone else None
        if reference_time is None:
            return cls(None, False, zone)
        moment = datetime.fromisoformat(reference_time)
        # In the first and last year, a change of zone could leave the calendar.
        if zone and moment.tzinfo and datetime.min.year < moment.year < datetime.max.year:
            moment = moment.astimezone(zone)
        has_clock = len(reference_time) > _DATE_LENGTH
        return cls(moment.replace(tzinfo=None), has_clock, zone or moment.tzinfo)
