"""Giving messages, letters and entries their dates, before anything is counted from them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import tzinfo

from timeloom_core import deadline
from timeloom_core.documents.outline import Outline
from timeloom_core.documents.segmenting import Found, Stamp
from timeloom_core.documents.segmenting.leads import is_field
from timeloom_core.documents.segmenting.lines import blanked
from timeloom_core.documents.types import Segment
from timeloom_core.time.values import write
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.normalise.anchors import CLOCK, DAY, Anchor
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.orders import spells_day_first
from timeloom_timex.normalise.entries import Logbook
from timeloom_timex.normalise.parsing.parser import parse
from timeloom_timex.normalise.parts import Time
from timeloom_timex.normalise.resolving.outcomes import Outcome
from timeloom_timex.normalise.stamps import Stamped, StampReader, Zone

_WIDEST_ZONE = 14 * 3600


class SegmentDates:
    """`segments` are dated, and `outcomes` has the value of each expression in a stamp."""

    def __init__(
        self,
        request: RecognizeRequest,
        reference: Anchor | None,
        zone: tzinfo | None,
        found: Sequence[Found],
        expressions: Sequence[Expression],
    ) -> None:
        self._request, self._reference, self._zone = request, reference, zone
        self._expressions = expressions
        self.segments = [one.segment for one in found]
        self.outcomes: dict[Expression, Outcome] = {}
        self.warnings: list[str] = []
        self.own_years: set[int | None] = set()
        self._zones: dict[int, Zone] = {}  # by the start of their entries
        # Mail has many writers, and every mail program spells its own dates day first.
        self.is_mail = any(one.segment.kind == "message" for one in found)
        is_day_first = not self.is_mail and spells_day_first(expressions)
        self.likely_orders: set[bool | None] = {True} if is_day_first else set()
        if not any(one.stamp or one.is_outermost for one in found):
            return
        stated = [parse(one.stamp.day) for one in found if one.stamp]
        orders = {parts.date.day_first for parts in (*stated, *(e.parts for e in expressions))}
        self._reader = StampReader(request, zone, orders - {None} or self.likely_orders)
        self._date_voices(found)
        self._date_entries(found)

    def lend_zones(self, outline: Outline) -> None:
        """A time in an entry is on that entry's clock."""
        for expression in self._expressions if self._zones else ():
            parts, entry = expression.parts, outline.entry(expression.mention.start)
            if parts.time.clock and not parts.time.zone and entry and entry.start in self._zones:
                expression.parts |= Time(zone=self._zones[entry.start])

    def _date_voices(self, found: Sequence[Found]) -> None:
        near = self._reference
        for index, one in enumerate(found):
            deadline.check()
            if one.segment.kind not in ("message", "letter"):
                continue
            if one.stamp:
                stamped = self._reader.whole(one.stamp, near)
                if parse(one.stamp.day).date.month is None:
                    stamped.value = None  # "Sent: Tuesday" could be any Tuesday
                elif near and one.segment.kind == "message" and not one.is_outermost:
                    stamped = self._reader.no_later(one.stamp, stamped, near)
                self._settle(index, one.stamp, stamped)
            own = Anchor.of(self.segments[index].dated_by or "", self.segments[index].date)
            if one.is_outermost and self._reference:
                self._outrank(index, own if one.stamp else None, self._reference)
            elif own and own.year is not None:
                near = own
                self.own_years.add(own.year)

    def _outrank(self, index: int, own: Anchor | None, reference: Anchor) -> None:
        value: str | None = reference.value
        if reference.fineness == CLOCK and self._zone:
            moment = reference.moment.replace(tzinfo=self._zone)
            value = write(moment, "second" if moment.second else "minute")
        segment = self.segments[index]
        self.segments[index] = segment.model_copy(update={"date": value, "dated_by": REFERENCE_ID})
        if own and own.year is not None and self._differ(own, reference):
            self.warnings.append(
                f"The {segment.kind} is dated {own.value}, but its dates were counted from the "
                f"reference time, {value}. Leave that out to count from the {segment.kind}'s own."
            )

    def _differ(self, own: Anchor, reference: Anchor) -> bool:
        one, other = own.stretch.in_zone(self._zone), reference.stretch.in_zone(self._zone)
        gap = max(one.low.seconds - other.high.seconds, other.low.seconds - one.high.seconds)
        return gap >= (_WIDEST_ZONE if CLOCK in (own.fineness, reference.fineness) else 0)

    def _date_entries(self, found: Sequence[Found]) -> None:
        entries: dict[int | None, list[tuple[int, Found, Stamp]]] = defaultdict(list)
        outline = Outline(self.segments)
        for index, one in enumerate(found):
            if one.stamp and one.segment.kind == "entry":
                entries[_start(outline.voice(one.segment.start))].append((index, one, one.stamp))
        if not entries:
            return
        days = self._days_in_prose(outline, found)
        # A running header often has the day of printing, and would pass for the title.
        text = blanked(self._request.text, [s for s in self.segments if s.kind == "margin"])
        for start, own in entries.items():
            voice = outline.voice(own[0][1].segment.start)
            written = Anchor.of(voice.dated_by or "", voice.date) if voice else self._reference
            title = (voice.subject if voice else None) or (None if start else self._request.title)
            stamps = [stamp for *_, stamp in own]
            logbook = Logbook(
                self._reader,
                text,
                title,
                written,
                days[start],
                stamps,
                is_outermost=not start,
            )
            for index, one, stamp in own:
                deadline.check()
                stating = self._stating(stamp)
                stamped = logbook.date(one, stamp, stating.id if stating else "")
                self._settle(index, stamp, stamped)
                if stamped.zone:
                    self._zones[one.segment.start] = stamped.zone

    def _days_in_prose(
        self, outline: Outline, found: Sequence[Found]
    ) -> dict[int | None, list[Expression]]:
        """By the start of their voice, the expressions that may name a day and date no segment."""
        text = self._request.text
        # The "Date:" of a report is, as often as not, that of what it reports.
        own = [
            one.stamp
            for one in found
            if one.stamp and not (one.is_outermost and is_field(text, one.stamp.start))
        ]
        stamps = {part for stamp in own for part in self._over(stamp.start, stamp.end)}
        days: dict[int | None, list[Expression]] = defaultdict(list)
        for expression in self._expressions:
            parts, start = expression.parts, expression.mention.start
            is_day = parts.date.day is not None or parts.date.weekday or parts.period.unit == "day"
            if is_day and not (
                parts.recurrence.recurs or expression in stamps or outline.aside(start)
            ):
                days[_start(outline.voice(start))].append(expression)
        return days

    def _settle(self, index: int, stamp: Stamp, stamped: Stamped) -> None:
        """Date a segment, and the expressions of its stamp. What the caller says stands."""
        segment, stating = self.segments[index], self._stating(stamp)
        date = Anchor.of("", stamped.value)
        given = stating and stating.mention.given
        if given and (theirs := Anchor.of("", given.value)) and theirs.fineness >= DAY:
            date = theirs if theirs.year is not None else date
        if segment.date is None or segment.dated_by is not None:
            dated_by = stating.id if stating and date else None
            value = date and date.masked(date.value)
            self.segments[index] = segment.model_copy(update={"date": value, "dated_by": dated_by})
        for expression in self._over(stamp.start, stamp.end) if stamped.value else ():
            value = stamped.value if expression is stating else date and date.day()
            is_given = expression.mention.given and expression.mention.given.value
            says_more = expression.parts.time.clock and not stamp.clock
            if (
                value
                and not (is_given or says_more)
                and (expression is stating or expression.parts.date.day)
            ):
                is_timed = "T" in value
                self.outcomes[expression] = Outcome(
                    "TIME" if is_timed else "DATE",
                    value,
                    stamped.base,
                    unknown_zone=bool(
                        is_timed and stamped.zone and value[-1] != "Z" and value[-6] not in "+-"
                    ),
                )
                expression.assumptions = list(stamped.assumptions)

    def _stating(self, stamp: Stamp) -> Expression | None:
        return next(iter(self._over(*stamp.core)), None)

    def _over(self, start: int, end: int) -> Sequence[Expression]:
        first = bisect_right(self._expressions, start, key=lambda one: one.mention.end)
        last = bisect_left(self._expressions, end, key=lambda one: one.mention.start)
        return self._expressions[first:last]


def _start(voice: Segment | None) -> int | None:
    return voice.start if voice else None
