"""Resolving one date or time against what the text has established."""

from timeloom_core.english.tense import AHEAD
from timeloom_core.time.values import DAY_PARTS
from timeloom_timex.normalise.anchors import DAY, MONTH, WEEK, Anchor
from timeloom_timex.normalise.context.discourse import Discourse
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parts import Parts, Pointer
from timeloom_timex.normalise.resolving import anchoring, feasts
from timeloom_timex.normalise.resolving.cycles import (
    Lean,
    nearest_month,
    nearest_weekday,
    nearest_year,
)
from timeloom_timex.normalise.resolving.fields import UNKNOWN, exists, in_year
from timeloom_timex.normalise.resolving.offsets import offset_from, step_from
from timeloom_timex.normalise.resolving.years import full_year, with_date_order, write_span_of_years
from timeloom_timex.normalise.times import FIRST_MORNING_HOUR, write_clock, write_offset

_EVENING_HOUR = DAY_PARTS["EV"][0]


class Resolver:
    """Works out one expression's value, and remembers the `anchor` that it needed."""

    def __init__(self, expression: Expression, discourse: Discourse) -> None:
        self.expression = expression
        self.discourse = discourse
        self.anchor: Anchor | None = None
        self.unknown_zone = False

    def resolve(self, parts: Parts) -> str | None:
        if parts.numeric:
            parts = with_date_order(parts, self.discourse, self.expression.assumptions)
        date = self._date(parts) if parts.names_date else self._day_of_time(parts)
        if date is None or not exists(date):
            return None
        return self._with_time(date, parts) if parts.names_time and "T" not in date else date

    def _date(self, parts: Parts) -> str | None:
        if parts.epoch or parts.decade is not None:
            return write_span_of_years(parts, self.discourse, self.expression)
        if parts.year is not None:
            value = in_year(parts, full_year(parts, self.discourse, self.expression))
        elif parts.direction:
            value = self._within(self._offset(parts, parts.direction), parts)
        elif parts.unit:
            value = self._within(self._pointed(parts, parts.unit), parts)
        else:
            value = self._nearest(parts)
        if parts.holiday and (country := feasts.country(parts.holiday)):
            self._assume(f"the holiday is the one kept in {country}")
        if parts.year_part == "WI":
            self._assume("a winter belongs to the year of its January")
        day = Anchor.of("", value) if parts.around or (parts.weekday and parts.day) else None
        if day is None or day.fineness < DAY or day.year is None:
            return value
        if parts.around == "week":
            return step_from(day, "week", 0)
        if parts.around:
            return nearest_weekday(Parts(weekday="WE"), day, Lean.NEAREST)
        if parts.weekday != str(day.moment.isoweekday()):
            self._assume("the date is right, and the weekday wrong")
        return value

    def _offset(self, parts: Parts, direction: Pointer) -> str | None:
        if parts.origin:  # "the day after tomorrow"
            origin = Anchor.of("", self.resolve(parts.origin))
        else:
            origin = self.anchor = anchoring.for_offset(
                parts, direction, self.expression, self.discourse
            )
        return offset_from(origin, parts, self.discourse.zone)

    def _pointed(self, parts: Parts, unit: str) -> str | None:
        self.anchor, step = anchoring.for_period(parts, self.expression, self.discourse)
        fiscal_start = self.discourse.fiscal_year_start if parts.fiscal else None
        return UNKNOWN[unit] if parts.business else step_from(self.anchor, unit, step, fiscal_start)

    def _within(self, frame: str | None, parts: Parts) -> str | None:
        """The named fields inside a period: "May" in "last year", "Friday" in "next week"."""
        if not (parts.names_year_field or parts.day is not None or parts.weekday or parts.nth):
            return frame
        found = Anchor.of("", frame)
        fineness = found.fineness if found else 0
        if parts.names_year_field or parts.day is not None or parts.nth:
            month = (
                found.moment.month if found and fineness >= MONTH and not parts.year_part else None
            )
            return in_year(parts, found.year if found else None, month)
        if parts.weekday is None or fineness >= DAY:
            return frame
        return nearest_weekday(parts, found if fineness == WEEK else None, Lean.SAME)

    def _nearest(self, parts: Parts) -> str | None:
        self.anchor, lean = anchoring.for_cycle(parts, self.expression, self.discourse)
        if parts.names_year_field:
            limit = self.discourse.next_stated(self.expression) if lean is Lean.ONWARD else None
            return nearest_year(parts, self.anchor, lean, limit)
        if parts.day is not None:
            return nearest_month(parts, self.anchor, lean)
        return nearest_weekday(parts, self.anchor, lean)

    def _day_of_time(self, parts: Parts) -> str | None:
        self.anchor = anchoring.for_time(parts, self.expression, self.discourse)
        return step_from(self.anchor, "day", parts.pointer.step if parts.pointer else 0)

    def _with_time(self, day: str, parts: Parts) -> str | None:
        known = Anchor.of("", day)
        if day.count("-") < 2 or (known and known.fineness < DAY):
            return day
        if parts.clock is None:
            return f"{day}T{parts.day_part}"
        if (written := write_clock(parts, parts.clock, self.expression.assumptions)) is None:
            return None
        time, days_later = written
        days_later += self.expression.days_later
        if not (parts.names_date or parts.day_part):
            if (
                time == "T24:00"
                and self.anchor is self.discourse.reference
                and self.expression.tense not in AHEAD
            ):
                time = "T00:00"  # a midnight that has been is the one that began the day
            days_later += self._is_past_midnight(time)
        value = ((known.day(days_later) or day) if known and days_later else day) + time
        if parts.zone is None:
            return value
        offset = write_offset(parts.zone, value, self.discourse.zone)
        if offset is None:
            self.unknown_zone = True
            self._assume(f"no offset, since that of {parts.zone[1]} is not certain")
        return value + (offset or "")

    def _is_past_midnight(self, time: str) -> bool:
        """As in "from 10 pm to 2 am", or "by 4 am" after a fire on Monday night."""
        anchor = self.anchor
        if anchor is None or anchor is self.discourse.reference or "T" not in anchor.value:
            return False
        if self.expression.range and self.expression.follows:
            return time < f"T{anchor.moment:%H:%M}"
        return anchor.moment.hour >= _EVENING_HOUR and int(time[1:3]) < FIRST_MORNING_HOUR

    def _assume(self, guess: str) -> None:
        self.expression.assumptions.append(guess)
