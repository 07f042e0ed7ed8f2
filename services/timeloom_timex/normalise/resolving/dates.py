"""Resolving one date against what the text has established."""

from datetime import timedelta

from timeloom_core.time.values import stretch_of
from timeloom_timex.normalise.anchors import DAY, MONTH, WEEK, Anchor
from timeloom_timex.normalise.context.discourse import Discourse
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parts import Date, Parts, Pointer, Unreadable
from timeloom_timex.normalise.resolving import anchoring, feasts
from timeloom_timex.normalise.resolving.clocks import with_time
from timeloom_timex.normalise.resolving.cycles import (
    LAST_JULIAN_YEAR,
    Lean,
    falls_on,
    nearest_month,
    nearest_weekday,
    nearest_year,
)
from timeloom_timex.normalise.resolving.fields import UNKNOWN, existing, in_year, nth_in
from timeloom_timex.normalise.resolving.offsets import offset_from, step_from
from timeloom_timex.normalise.resolving.years import full_year, with_date_order, write_span_of_years

_JUST_BEGUN = 45 * 86_400  # seconds


class Resolver:
    """Works out one expression's value, and remembers the `anchor` that it needed."""

    def __init__(self, expression: Expression, discourse: Discourse) -> None:
        self.expression = expression
        self.discourse = discourse
        self.anchor: Anchor | None = None

    def resolve(self, parts: Parts) -> str:
        """Raises `Unreadable` for what cannot exist."""
        if parts.date.numeric:
            parts = with_date_order(parts, self.discourse, self.expression.assumptions)
        if parts.date.holiday and parts.mod == "END":
            parts |= Date(holiday=feasts.last_day(parts.date.holiday))
        date = existing(self._date(parts) if parts.names_date else self._day_of_time(parts))
        if parts.names_time and "T" not in date:
            return with_time(date, parts, self.anchor, self.expression, self.discourse)
        return date

    def _date(self, parts: Parts) -> str | None:
        year, date, unit = parts.year, parts.date, parts.period.unit
        if year.span:
            return write_span_of_years(year, self.discourse, self.expression)
        if year.number is not None:
            value = self._in_stated_year(parts)
        elif parts.count.direction:
            value = self._within(self._offset(parts, parts.count.direction), date)
        elif unit:
            value = self._within(self._pointed(parts, unit), date)
        else:
            value = self._nearest(parts)
        if date.holiday:
            self.expression.assumptions += feasts.guesses(date.holiday)
        if date.year_part == "WI":
            self._assume("a winter belongs to the year of its January")
        is_checked = date.around or (date.weekday and (date.day or date.holiday or unit == "day"))
        day = Anchor.of("", value) if is_checked or (date.holiday and date.day) else None
        if day is None or day.fineness < DAY or day.year is None:
            return value
        self._check(date, day, day.year, is_inferred=bool(date.month) and year.number is None)
        return _around(day, *date.around) if date.around else value

    def _in_stated_year(self, parts: Parts) -> str | None:
        year = full_year(parts.year, self.discourse, self.expression)
        if parts.period.unit == "quarter" and parts.date == Date():  # "the 1988 quarter"
            quarter = self.anchor = self.discourse.quarter
            return in_year(Date(quarter.value[-2:] if quarter else "QX"), year)
        return in_year(parts.date, year)

    def _check(self, date: Date, day: Anchor, year: int, *, is_inferred: bool) -> None:
        """What names the day twice must name the same day."""
        feast = feasts.month_and_day(date.holiday, year) if date.holiday and date.day else None
        if feast and feast != (day.moment.month, day.moment.day):
            self._assume("the date is right, and the holiday is kept on it")
        if falls_on(day.moment, date.weekday):
            return
        if year <= LAST_JULIAN_YEAR:
            self._assume("the weekday is that of the Julian calendar")
        elif is_inferred:
            self._assume("the date is right, and the weekday is a slip")
        else:
            raise Unreadable(f"{day.value} does not fall on that weekday")

    def _offset(self, parts: Parts, direction: Pointer) -> str | None:
        if parts.count.origin:  # "the day after tomorrow"
            origin = Anchor.of("", self.resolve(parts.count.origin))
        else:
            origin = self.anchor = anchoring.for_offset(
                parts, direction, self.expression, self.discourse
            )
        value = offset_from(origin, parts, self.discourse.zone)
        if direction.from_story and origin and self._overshoots(origin, value):
            self.anchor = None
            return UNKNOWN[parts.count.length[-1].unit]
        return value

    def _overshoots(self, origin: Anchor, value: str | None) -> bool:
        """Whether a story that is told as past has been carried on beyond today."""
        today, found = self.discourse.written_on, Anchor.of("", value)
        if not (today and found and today.year and found.year and origin.year):
            return False
        passes = origin.stretch.low.local < today.stretch.high.local <= found.stretch.low.local
        return passes and (self.expression.is_over or anchoring.names_a_paper(self.expression))

    def _pointed(self, parts: Parts, unit: str) -> str | None:
        self.anchor, step = anchoring.for_period(parts, self.expression, self.discourse)
        if parts.count.business:
            return UNKNOWN["day"]
        fiscal_start = self.discourse.fiscal_year_start if parts.year.fiscal else None
        return step_from(self.anchor, unit, step, fiscal_start)

    def _within(self, frame: str | None, date: Date) -> str | None:
        """The named fields inside a period: "May" in "last year", "Friday" in "next week"."""
        if date.nth and not date.is_yearly:
            return nth_in(frame, date)
        if not (date.is_yearly or date.day is not None or date.weekday):
            return frame
        found = Anchor.of("", frame)
        fineness = found.fineness if found else 0
        if date.weekday and not (date.is_yearly or date.day) and fineness != MONTH:
            if fineness >= DAY:
                return frame
            return nearest_weekday(date, found if fineness == WEEK else None, Lean.SAME)
        month = found.moment.month if found and fineness >= MONTH and not date.year_part else None
        value = in_year(date, found.year if found else None, month)
        named = stretch_of(value)
        if found and found.year and month and named and (named & found.stretch).length <= 0:
            if not (date.month and date.day):
                raise Unreadable(f"{value} does not lie in {frame}")
            self._assume(f"the date is as stated, though counting leads to {frame}")
        return value

    def _nearest(self, parts: Parts) -> str | None:
        date, origin = parts.date, parts.count.origin
        step = parts.period.pointer.step if parts.period.pointer else 0
        if origin:  # "the Friday before Christmas"
            anchor = Anchor.of("", self.resolve(origin)) if origin.names_date else None
            lean = Lean.NEXT if step > 0 else Lean.LAST if step else Lean.NEAREST
        else:
            self.anchor, lean = anchoring.for_cycle(parts, self.expression, self.discourse)
            anchor = self.anchor
        further = step - (step > 0) + (step < 0)  # in "the Monday after next"
        value = self._leaning(date, anchor, lean, further)
        is_tied = origin or step or self.expression.follows or anchor is self.discourse.reference
        if anchor and not is_tied and self._overshoots(anchor, value):
            return self._leaning(date, anchor, Lean.BACK, 0)
        return value

    def _leaning(self, date: Date, anchor: Anchor | None, lean: Lean, further: int) -> str | None:
        if date.is_yearly:
            if anchor and (begun := self._already_begun(date, anchor)):
                return begun
            limit = (
                self.discourse.next_stated(self.expression)
                if lean in (Lean.ONWARD, Lean.AS_TOLD)
                else None
            )
            return nearest_year(date, anchor, lean, limit, further)
        if date.day is not None:
            return nearest_month(date, anchor, lean)
        if date.nth or date.around:
            raise Unreadable("it does not say which month or week")
        return nearest_weekday(date, anchor, lean, further)

    def _already_begun(self, date: Date, anchor: Anchor) -> str | None:
        """The start of a range that has just begun, as "runs from 9 March to 2 May" may have."""
        last = self.expression.runs_to
        if last is None or anchor is not self.discourse.reference or not last.parts.date.is_yearly:
            return None
        start = Anchor.of("", nearest_year(date, anchor, Lean.BACK))
        if start is None or anchor.local - start.local > _JUST_BEGUN:
            return None
        end = stretch_of(nearest_year(last.parts.date, start, Lean.FORWARD))
        is_pointed = self.expression.parts.period.pointer
        return start.value if end and end.high.local > anchor.local and not is_pointed else None

    def _day_of_time(self, parts: Parts) -> str | None:
        self.anchor = anchoring.for_time(parts, self.expression, self.discourse)
        pointer = parts.period.pointer
        return step_from(self.anchor, "day", pointer.step if pointer else 0)

    def _assume(self, guess: str) -> None:
        self.expression.assumptions.append(guess)


def _around(day: Anchor, period: str, days_later: int) -> str | None:
    if period == "week":
        return step_from(day._replace(moment=day.moment + timedelta(days_later)), "week", 0)
    return nearest_weekday(Date(weekday="WE"), day, Lean.NEAREST)
