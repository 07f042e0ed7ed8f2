"""Resolving one date or time against what the text has established."""

from timeloom_timex.normalise import feasts
from timeloom_timex.normalise.anchors import CLOCK, DAY, MONTH, WEEK, Anchor
from timeloom_timex.normalise.clocks import write_clock, write_offset
from timeloom_timex.normalise.cycles import Lean, nearest_month, nearest_weekday, nearest_year
from timeloom_timex.normalise.discourse import Discourse
from timeloom_timex.normalise.expression import Expression
from timeloom_timex.normalise.fields import exists, in_year
from timeloom_timex.normalise.offsets import offset_from, step_from
from timeloom_timex.normalise.parts import Parts, Pointer
from timeloom_timex.normalise.tense import Tense
from timeloom_timex.normalise.years import full_year, with_date_order, write_span_of_years

# Where a tense looks for a date that modifies its verb ("left in May"), and for one that does
# not ("left the May meeting", "has until May").
_LEANS: dict[Tense | None, tuple[Lean, Lean]] = {
    "anterior": (Lean.BACK, Lean.RECENT),
    "past": (Lean.BACK, Lean.RECENT),
    "reported": (Lean.RECENT, Lean.RECENT),
    None: (Lean.NEAREST, Lean.NEAREST),
    "modal": (Lean.ONWARD, Lean.NEAREST),
    "present": (Lean.UPCOMING, Lean.NEAREST),
    "future": (Lean.FORWARD, Lean.UPCOMING),
}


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
        """Resolve "two days later", "a year ago" or "the day after tomorrow"."""
        discourse = self.discourse
        if parts.origin:
            return offset_from(Anchor.of("", self.resolve(parts.origin)), parts, discourse.zone)
        self.anchor = discourse.focus if direction.from_story else discourse.reference
        if parts.length == ((1, "year"),) and direction.step < 0:
            # News compares its figures with "a year earlier": the same quarter, or else today.
            if discourse.focus is None or not discourse.is_narrative:
                self.anchor = discourse.reference
            if not discourse.is_history:
                self.anchor = discourse.quarter or self.anchor
        return offset_from(self.anchor, parts, discourse.zone)

    def _pointed(self, parts: Parts, unit: str) -> str | None:
        """Resolve "last year", "that month", "tomorrow" or "the week"."""
        discourse, pointer = self.discourse, parts.pointer
        step = pointer.step if pointer else 0
        if (
            unit == "quarter"
            and parts.definite
            and step <= 0
            and not parts.mod
            and not (pointer and (pointer.from_story or not step))
        ):
            # A report calls the quarter that has just ended "the quarter", or the latest.
            self.anchor, step = discourse.quarter or discourse.reference, -(not discourse.quarter)
        elif pointer is None:
            choose = discourse.day_in_view if unit == "day" else discourse.story_or_reference
            self.anchor = choose(self.expression)
        elif pointer.from_story:
            self.anchor = discourse.focus or (
                discourse.reference if step and unit != "day" else None
            )
        else:
            self.anchor = discourse.reference
        return step_from(
            self.anchor, unit, step, discourse.fiscal_year_start if parts.fiscal else None
        )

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
        """Resolve a Friday, a 14th or a May, which could be any of many."""
        self.anchor, lean = self._anchor_and_lean(parts)
        if parts.names_year_field:
            limit = self.discourse.next_stated(self.expression) if lean is Lean.ONWARD else None
            return nearest_year(parts, self.anchor, lean, limit)
        if parts.day is not None:
            return nearest_month(parts, self.anchor, lean)
        return nearest_weekday(parts, self.anchor, lean)

    def _anchor_and_lean(self, parts: Parts) -> tuple[Anchor | None, Lean]:
        expression, discourse, pointer = self.expression, self.discourse, parts.pointer
        if pointer:
            anchor = discourse.focus if pointer.from_story else discourse.reference
            if not pointer.step:
                return anchor, Lean.ONWARD if pointer.from_story else self._lean_of_this(parts)
            if parts.weekday and pointer == Pointer(1):
                self._assume("the next such day, even if it falls in this week")
            return anchor or discourse.reference, Lean.LAST if pointer.step < 0 else Lean.NEXT
        if expression.follows and expression.follows.resolved:
            return expression.follows.resolved, Lean.FORWARD if expression.range else Lean.ONWARD
        anchor = discourse.story_or_reference(expression)
        if anchor is None:
            return None, Lean.SAME
        if anchor is discourse.reference:
            return anchor, self._lean_of_tense(parts)
        if discourse.reference:
            self._assume("the date continues the story, and does not count from the reference time")
        looks_back = not discourse.is_history and expression.tense == "anterior"
        return anchor, Lean.BACK if looks_back else Lean.ONWARD

    def _lean_of_tense(self, parts: Parts) -> Lean:
        expression = self.expression
        tense = expression.tense
        if tense is None:
            self._assume("the clause has no tense, so this is the nearest such date")
        is_limit = expression.preposition in ("limit", "purpose")
        if parts.day is None and not parts.names_year_field:
            # A week is too short for "nearest" to say much.
            if tense == "future" or (
                tense in ("modal", "present") and not expression.modifies_noun
            ):
                return Lean.FORWARD
            if is_limit:
                return Lean.FORWARD if tense in (None, "modal", "present") else Lean.NEAREST
            return Lean.BACK if tense in ("past", "anterior", "reported") else Lean.RECENT
        if is_limit and tense != "future" and not parts.year_part:
            return Lean.UPCOMING if tense in (None, "modal", "present") else Lean.NEAREST
        return _LEANS[tense][expression.modifies_noun or is_limit]

    def _lean_of_this(self, parts: Parts) -> Lean:
        tense = self.expression.tense
        if parts.weekday:
            return Lean.BACK if tense in ("past", "anterior") else Lean.FORWARD
        return Lean.FORWARD if tense == "future" else Lean.RECENT if tense == "past" else Lean.SAME

    def _day_of_time(self, parts: Parts) -> str | None:
        expression, discourse, pointer = self.expression, self.discourse, parts.pointer
        if pointer:
            self.anchor = discourse.focus if pointer.from_story else discourse.reference
        elif expression.follows and expression.follows.resolved:
            self.anchor = expression.follows.resolved
        else:
            self.anchor = discourse.day_in_view(expression)
        return step_from(self.anchor, "day", pointer.step if pointer else 0)

    def _with_time(self, day: str, parts: Parts) -> str | None:
        known = Anchor.of("", day)
        if known and known.fineness < DAY:
            return day
        if parts.clock is None:
            return f"{day}T{parts.day_part}"
        if (written := write_clock(parts, parts.clock, self.expression.assumptions)) is None:
            return None
        time, days_later = written
        days_later += self.expression.days_later
        if known and not parts.names_date and self._range_began_later(f"{known.value[:10]}{time}"):
            days_later = 1  # "from 10 pm to 2 am"
        value = ((known.day(days_later) or day) if known and days_later else day) + time
        if parts.zone is None:
            return value
        offset = write_offset(parts.zone, value, self.discourse.zone)
        if offset is None:
            self.unknown_zone = True
            self._assume(f"no offset, since that of {parts.zone[1]} is not certain")
        return value + (offset or "")

    def _range_began_later(self, value: str) -> bool:
        follows = self.expression.follows if self.expression.range else None
        first = follows.resolved if follows else None
        return first is not None and first.fineness == CLOCK and first.value[: len(value)] > value

    def _assume(self, guess: str) -> None:
        self.expression.assumptions.append(guess)
