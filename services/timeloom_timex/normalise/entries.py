"""Dating a voice's entries, which mostly give a time and leave the day to what stands above."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

from timeloom_core.documents.segmenting import Found, Stamp
from timeloom_core.documents.segmenting.leads import lead_in, states_occasion, title_of
from timeloom_core.documents.segmenting.stamps import stamps_in
from timeloom_core.english.folding import plain
from timeloom_core.english.signals import JOINTS
from timeloom_timex.normalise.anchors import CLOCK, Anchor
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parsing.parser import parse
from timeloom_timex.normalise.parts import Parts
from timeloom_timex.normalise.stamps import Stamped, StampReader, Zone, zone_named

_HOUR = 3600
# A time that goes back by less than this is out of order, and by more is the next day's.
_DISORDER = 4 * _HOUR
_MOST_DAYS_TRIED = 40
_DASH = 4  # characters, with its spaces
_ONE_AFFAIR = 31 * 24 * _HOUR
_NO_DAY = "XXXX-XX-XX"


class Logbook:
    """Takes the entries of one voice in order. `days` are the dates in that voice's prose."""

    def __init__(
        self,
        reader: StampReader,
        text: str,
        title: str | None,
        written: Anchor | None,
        days: Sequence[Expression],
        stamps: Sequence[Stamp],
        *,
        is_outermost: bool,
    ) -> None:
        self._reader, self._text, self._title = reader, text, title
        self._written, self._days = written, days
        self._is_outermost = is_outermost
        self._last: Anchor | None = None
        self._first: Anchor | None = None
        self._seen: dict[str, Anchor] = {}  # by their clocks
        self._last_line = self._last_end = 0
        self._zone: Zone | None = None
        self._declared = ""
        clocks = [clock for stamp in stamps if (clock := _minutes(parse(stamp.clock))) is not None]
        self._clocks = set(clocks)
        self._is_by_hand = any(not s.day and s.clock.count(":") < 2 for s in stamps)
        hours = (time.hour for stamp in stamps if (time := parse(stamp.clock).time.clock))
        self._keeps_twelve_hours = all(hour <= 12 for hour in hours)
        steps = [later - earlier for earlier, later in pairwise(clocks)]
        # A status page puts its newest entry first.
        self._way = -1 if sum(s < 0 for s in steps) > max(2 * sum(s > 0 for s in steps), 1) else 1
        dated = (stamp for stamp in stamps if stamp.has_year)
        self._first_stated = next(
            (Anchor.of("", reader.day(s.day, written).value) for s in dated), None
        )

    def date(self, entry: Found, stamp: Stamp, id: str) -> Stamped:
        if entry.zone != self._declared:
            self._declared, self._zone = entry.zone, None
        # A zone that one entry names holds for the next, unless the text declares its own.
        zone = zone_named(stamp.zone) or zone_named(entry.zone) or self._zone
        lead = self._lead(entry.segment.start)
        if stamp.day:
            near = lead or self._last or (self._written if stamp.has_year else self._occasion)
            stamped = self._range_start(stamp) or self._day(stamp, near)
            if near and not self._last and self._is_unrelated(near, stamped, is_led=bool(lead)):
                stamped = self._day(stamp, self._written)
            if stamped.value and stamp.clock:
                stamped.value = self._reader.at(stamped.value, stamp.clock, zone)
        elif not lead and self._last and self._last.fineness == CLOCK:
            is_new_list = any(map(str.isalpha, self._text[self._last_end : entry.segment.start]))
            stamped = self._after(self._last, stamp, zone, is_new_list=is_new_list)
        else:
            base = lead or self._last or self._occasion or self._first_stated
            stamped = self._time(stamp, base, zone)
        stamped.zone = self._zone = zone
        if self._is_by_hand and stamp.day and stamp.clock.count(":") > 1 and self._last:
            self._last_line, self._last_end = stamp.end, entry.segment.end
            return stamped  # a line quoted from a program's log, which leaves the day as it was
        if date := Anchor.of(id, stamped.value):
            self._last, self._first = date, self._first or date
            self._seen.setdefault(stamp.clock, date)
        elif stamp.day:
            self._last = None
        self._last_line, self._last_end = stamp.end, entry.segment.end
        return stamped

    def _day(self, stamp: Stamp, near: Anchor | None) -> Stamped:
        parts, near = parse(stamp.day), near or self._first_stated
        if parts.date.day is None and parts.date.weekday and near and near is self._last:
            ahead = self._way * (int(parts.date.weekday) - near.moment.isoweekday()) % 7
            return Stamped(near.day(self._way * ahead), near)
        return self._reader.day(stamp.day, near)

    def _range_start(self, stamp: Stamp) -> Stamped | None:
        """The 4 April of "4 April-21 November 1966" has its year from the other end."""
        ends, month = self._within(stamp.end + 1, stamp.end + _DASH), parse(stamp.day).date.month
        if stamp.has_year or not (ends and month and (year := ends[0].parts.year.single)):
            return None
        if JOINTS.get(plain(self._text[stamp.end : ends[0].mention.start]).strip()) != "range":
            return None
        year -= month > (ends[0].parts.date.month or 12)
        return self._reader.day(f"{stamp.day} {year}", None)

    def _is_unrelated(self, occasion: Anchor, first: Stamped, *, is_led: bool) -> bool:
        """Whether a day that the prose only mentions has nothing to do with the first entry."""
        if self._written is None or self._declared_occasion:
            return False
        day = Anchor.of("", first.value)
        if day is None or day.year is None:  # its weekday fits no year near that day
            return True
        return not is_led and abs(day.local - occasion.local) > _ONE_AFFAIR

    def _time(self, stamp: Stamp, base: Anchor | None, zone: Zone | None) -> Stamped:
        value = self._reader.at((base and base.day()) or _NO_DAY, stamp.clock, zone)
        return Stamped(value, base)

    def _after(
        self, last: Anchor, stamp: Stamp, zone: Zone | None, *, is_new_list: bool
    ) -> Stamped:
        """A time that follows another: on its day, unless the clock has gone round."""

        def at(days_later: int, *, is_pm: bool = False) -> str | None:
            return self._reader.at(last.day(days_later) or _NO_DAY, stamp.clock, zone, is_pm=is_pm)

        step = self._step(last, at(0))
        if is_new_list and (same := self._seen.get(stamp.clock)):
            return self._time(stamp, same, zone)
        if step > 23 * _HOUR:  # out of order across midnight
            return Stamped(at(-self._way), last)
        if step > -_DISORDER:
            return Stamped(at(0), last)
        may_be_pm = self._keeps_twelve_hours and stamp.clock[0] != "0" and stamp.clock[-1].isdigit()
        if may_be_pm and (later := at(0, is_pm=True)) and self._step(last, later) > -_HOUR:
            return Stamped(later, last, assumptions=["the hour is after noon"])
        if is_new_list and step > -18 * _HOUR:  # a summary's times, and then the timeline's
            return self._time(stamp, self._first, zone)
        return Stamped(at(self._way), last, assumptions=["midnight lies between this and the last"])

    def _step(self, base: Anchor, value: str | None) -> float:
        """The seconds from one entry to the next, in the direction that the log runs."""
        if (date := Anchor.of("", value)) is None:
            return 0
        then, now = base.stretch.low, date.stretch.low
        is_zoned = then.is_zoned and now.is_zoned
        return self._way * (now.seconds - then.seconds if is_zoned else now.local - then.local)

    def _lead(self, start: int) -> Anchor | None:
        """The day in a line such as "Timeline for 5 March:" just above an entry."""
        if not self._within(self._last_line, start):
            return None
        spans = lead_in(self._text, self._last_line, start, is_first=self._last is None)
        days = [day for span in spans for day in self._within(*span)]
        return next(self._named(days, self._last or self._written or self._stated), None)

    @cached_property
    def _occasion(self) -> Anchor | None:
        """The day that the whole text is about."""
        days = self._days[:_MOST_DAYS_TRIED]
        told = [day for day in days if states_occasion(self._text, day.mention.start) is None]
        told.sort(key=lambda day: day.parts.date.day is None)
        mentioned = self._named(told, self._written or self._stated)
        return self._declared_occasion or next(mentioned, self._written)

    @cached_property
    def _declared_occasion(self) -> Anchor | None:
        """That day, if a field, a title or an entry's time marks it out."""
        text, near = self._text, self._written or self._stated
        days = self._days[:_MOST_DAYS_TRIED]
        labelled = [day for day in days if states_occasion(text, day.mention.start)]
        timed = [day for day in days if _minutes(day.parts) in self._clocks]
        title = title_of(text) if self._is_outermost else (0, 0)
        choices = chain(
            self._named([*labelled, *self._within(*title)], near),
            self._stamped(text[slice(*title)], near),
            self._named(timed, near),
            self._stamped(self._title or "", near),
        )
        return next(choices, None)

    def _stamped(self, title: str, near: Anchor | None) -> Iterator[Anchor]:
        days = (stamp.day for stamp in stamps_in(title, 0, len(title)) if parse(stamp.day).date.day)
        return filter(None, (Anchor.of("", self._reader.day(day, near).value) for day in days))

    @cached_property
    def _stated(self) -> Anchor | None:
        whole = [day for day in self._days[:_MOST_DAYS_TRIED] if day.parts.year.single]
        return next(self._named(whole, None), self._first_stated)

    def _named(self, days: Sequence[Expression], near: Anchor | None) -> Iterator[Anchor]:
        return filter(None, (self._reader.day_named(day, near) for day in days))

    def _within(self, start: int, end: int) -> Sequence[Expression]:
        first, last = (
            bisect_left(self._days, edge, key=lambda day: day.mention.start)
            for edge in (start, end)
        )
        return self._days[first:last]


def _minutes(parts: Parts) -> int | None:
    if parts.time.clock is None:
        return None
    hour = (
        parts.time.clock.hour % 12 + 12 * (parts.time.meridiem == "pm")
        if parts.time.meridiem
        else parts.time.clock.hour
    )
    return hour * 60 + parts.time.clock.minute
