"""Resolving one date or time against what the text has established."""

from timeloom_core.timeml.values import write
from timeloom_timex.normalise import feasts
from timeloom_timex.normalise.anchors import CLOCK, DAY, MONTH, WEEK, Anchor
from timeloom_timex.normalise.clocks import write_clock, write_offset
from timeloom_timex.normalise.discourse import Discourse
from timeloom_timex.normalise.expression import Expression
from timeloom_timex.normalise.fields import UNKNOWN, exists, in_year
from timeloom_timex.normalise.offsets import offset_from, step_from
from timeloom_timex.normalise.parts import Parts, Pointer
from timeloom_timex.normalise.recurring import Lean, nearest_month, nearest_weekday, nearest_year
from timeloom_timex.normalise.years import full_year, with_date_order, write_span_of_years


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
        day = self._date(parts) if parts.names_date else self._day_of_time(parts)
        if day is None or not exists(day):
            return None
        if not parts.names_time or "T" in day:
            return day
        return self._with_time(day, parts)

    def _date(self, parts: Parts) -> str | None:
        if parts.century is not None or parts.decade is not None:
            return write_span_of_years(parts, self.discourse, self.expression)
        if parts.year is not None:
            value = in_year(parts, full_year(parts, self.discourse, self.expression))
        elif parts.direction or parts.unit:
            value = self._within(self._frame(parts), parts)
        elif parts.names_year_field:
            value = nearest_year(parts, *self._anchor_and_lean(parts))
        elif parts.day is not None:
            value = nearest_month(parts, *self._anchor_and_lean(parts))
        else:
            value = nearest_weekday(parts, *self._anchor_and_lean(parts))
        self._note_guesses(parts, value)
        if parts.nth == (0, "week") and (day := Anchor.of("", value)) and day.fineness == DAY:
            return write(day.moment, "week", day.period.cycles) if day.year else UNKNOWN["week"]
        return value

    def _frame(self, parts: Parts) -> str | None:
        """The period that "last year" or "two days later" picks."""
        discourse = self.discourse
        if parts.direction:
            if parts.origin and not (
                parts.origin.unit == "day" and parts.origin.pointer == Pointer(0)
            ):
                origin = Anchor.of("", self.resolve(parts.origin))
            else:
                origin = self.anchor = self._offset_anchor(parts, parts.direction)
            return offset_from(origin, parts, parts.direction, discourse)
        unit, pointer = parts.unit or "day", parts.pointer
        if unit == "quarter" and parts.definite and not (pointer and pointer.step >= 0):
            # A report calls the quarter that has just ended "the quarter".
            self.anchor = discourse.quarter or discourse.reference
            return step_from(self.anchor, unit, 0 if discourse.quarter else -1)
        if pointer is None:
            self.anchor = (
                discourse.day_in_view(self.expression)
                if unit == "day"
                else discourse.story_or_reference(self.expression)
            )
        elif pointer.from_story:
            self.anchor = discourse.focus
            if self.anchor is None and unit != "day" and pointer.step:
                self.anchor = discourse.reference
        else:
            self.anchor = discourse.reference
            if not pointer.step and parts.unit != "day" and self.anchor is None:
                self.anchor = discourse.focus
        fiscal_start = discourse.fiscal_year_start if parts.fiscal else None
        return step_from(self.anchor, unit, pointer.step if pointer else 0, fiscal_start)

    def _offset_anchor(self, parts: Parts, direction: Pointer) -> Anchor | None:
        discourse = self.discourse
        # Reports compare with "a year earlier" and "a year ago", meaning the same quarter.
        if parts.length == ((1, "year"),) and direction.step < 0 and not parts.origin:
            if discourse.quarter and not discourse.is_narrative:
                return discourse.quarter
            if (direction.from_story and not discourse.is_narrative) or discourse.focus is None:
                return discourse.reference
        return discourse.focus if direction.from_story and not parts.origin else discourse.reference

    def _within(self, frame: str | None, parts: Parts) -> str | None:
        """The named fields inside a period: "May" in "last year", "Friday" in "next week"."""
        if not (parts.names_year_field or parts.day is not None or parts.weekday or parts.nth):
            return frame
        found = Anchor.of("", frame)
        if parts.nth == (0, "quarter") and not parts.year_part:
            quarter = self.discourse.quarter
            return f"{frame[:4]}{quarter.value[4:]}" if frame and quarter else frame
        if parts.names_year_field or parts.day is not None or parts.nth:
            month = (
                found.moment.month
                if found and found.fineness >= MONTH and not parts.year_part
                else None
            )
            return in_year(parts, found.year if found else None, month)
        if found and found.fineness >= DAY:
            return frame
        if found and found.fineness == WEEK:
            return nearest_weekday(parts, found, Lean.SAME)
        return nearest_weekday(parts, None, Lean.SAME)

    def _anchor_and_lean(self, parts: Parts) -> tuple[Anchor | None, Lean]:
        """Where to look from for a Friday or a May, and in which direction."""
        expression, discourse, pointer = self.expression, self.discourse, parts.pointer
        if expression.follows and expression.follows.resolved and not pointer:
            self.anchor = expression.follows.resolved
            return self.anchor, Lean.FORWARD if expression.range or parts.weekday else Lean.STORY
        if pointer and pointer.step:
            told = pointer.from_story and discourse.focus
            self.anchor = discourse.focus if told else discourse.reference
            return self.anchor, Lean.LAST if pointer.step < 0 else Lean.NEXT
        if pointer:
            self.anchor = discourse.focus if pointer.from_story else discourse.reference
        else:
            self.anchor = discourse.story_or_reference(expression)
        if self.anchor is None:
            return None, Lean.SAME
        if self.anchor is not discourse.reference:
            return (
                self.anchor,
                Lean.BACK if expression.tense == "anterior" and not pointer else Lean.STORY,
            )
        match expression.tense:
            case "past" | "anterior":
                return self.anchor, Lean.BACK
            case "future":
                return self.anchor, Lean.FORWARD
        if expression.preposition == "onward" or (
            parts.weekday and parts.day is None and (pointer or expression.tense)
        ):
            return self.anchor, Lean.FORWARD
        return (
            self.anchor,
            Lean.SAME if pointer else Lean.UPCOMING if expression.tense else Lean.NEAREST,
        )

    def _day_of_time(self, parts: Parts) -> str | None:
        expression, discourse, pointer = self.expression, self.discourse, parts.pointer
        if pointer:
            self.anchor = discourse.focus if pointer.from_story else discourse.reference
        elif expression.follows and expression.follows.resolved:
            self.anchor = expression.follows.resolved
        else:
            self.anchor = discourse.day_in_view(expression)
        if self.anchor is None or self.anchor.fineness < DAY:
            return UNKNOWN["day"]
        return self.anchor.day(pointer.step if pointer else 0)

    def _with_time(self, day: str, parts: Parts) -> str | None:
        expression = self.expression
        known = Anchor.of("", day)
        if known and known.fineness < DAY:
            return day
        if parts.clock is None:
            return f"{day}T{parts.day_part}"
        written = write_clock(parts, parts.clock, expression.assumptions)
        if written is None:
            return None
        time, days_later = written
        earlier = expression.follows.resolved if expression.follows and expression.range else None
        if (
            earlier
            and not parts.names_date
            and earlier.fineness == CLOCK
            and day + time < (earlier.masked(earlier.value) or "")[: len(day + time)]
        ):
            days_later = 1  # "from 10 pm to 2 am"
        if known and (days_later := days_later + expression.days_later):
            day = known.day(days_later) or day
        if parts.zone is None:
            return day + time
        offset = write_offset(parts.zone, day + time, self.discourse.zone)
        if offset is None:
            self.unknown_zone = True
            expression.assumptions.append(f"the offset of {parts.zone[1]} is not known here")
        return day + time + (offset or "")

    def _note_guesses(self, parts: Parts, value: str | None) -> None:
        assumptions, anchor = self.expression.assumptions, self.anchor
        if parts.holiday and (country := feasts.country(parts.holiday)):
            assumptions.append(f"the holiday is the one kept in {country}")
        if parts.year_part == "WI":
            assumptions.append("a winter belongs to the year of its January")
        if anchor is None or parts.unit or parts.direction:
            return
        if parts.weekday and parts.pointer == Pointer(1):
            assumptions.append("the next such day, even if it falls in this week")
        elif parts.pointer or self.expression.follows:
            return
        elif anchor is not self.discourse.reference:
            if self.discourse.reference:
                assumptions.append("the date continues the story, not the reference time")
        elif self.expression.tense is None:
            assumptions.append("the clause has no tense, so the nearest such date")
