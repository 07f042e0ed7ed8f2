"""What an expression says, before anything is known of where it stands.

`Parts` has a facet for each thing that a phrase can state. `parts & facet` adds a statement, and
raises `Unreadable` if that contradicts one already made. `parts | facet` overrules instead.
"""

from datetime import datetime
from typing import Any, NamedTuple

from timeloom_core.timeml.types import Mod, TimexType

CLOCK_UNITS = ("hour", "minute", "second", "millisecond")
UNITS = (
    "millennium", "century", "decade", "year", "half", "quarter", "month", "fortnight", "week",
    "day", *CLOCK_UNITS,
)  # fmt: skip


class Unreadable(Exception):
    """A phrase cannot be read whole, or names what cannot exist."""

    @property
    def reason(self) -> str:
        return f"no value, since {self}"


class Amount(NamedTuple):
    number: float | None  # None is vague: "several"
    unit: str


class Pointer(NamedTuple):
    """Which one is meant: -1 is the one before, counted from now or from the story's date."""

    step: int
    from_story: bool = False


class Clock(NamedTuple):
    hour: int
    minute: int = 0  # negative in "ten to six"
    second: str = ""  # as written, with any fraction
    # False when the hour could be either before or after noon.
    settled: bool = True


class Year(NamedTuple):
    """As in "1998", "fiscal 22", "the '80s" and "the 5th century BC"."""

    number: int | None = None  # of a span of years, the first
    span: str | None = None  # decade, century or millennium
    era: str | None = None
    no_century: bool = False
    fiscal: bool = False

    @property
    def single(self) -> int | None:
        return None if self.span else self.number


class Date(NamedTuple):
    """What comes round within a year: "May", "the 14th", "Friday", "Easter"."""

    year_part: str | None = None  # SU, Q3, H1, W07
    holiday: str | None = None
    month: int | None = None
    day: int | None = None
    weekday: str | None = None  # 1 to 7, WE for the weekend, WD for any of the other five
    nth: tuple[int, str] | None = None  # (1, "week") in "the first week of May"; -1 is the last
    around: tuple[str, int] | None = None  # the week or weekend that holds so many days later
    numeric: str | None = None  # the separator of a date whose day and month could be swapped
    day_first: bool | None = None  # the order that a numeric date proves

    @property
    def is_yearly(self) -> bool:
        """Does it name something that comes round once a year?"""
        return self.month is not None or bool(self.year_part or self.holiday)

    @property
    def is_numbered_week(self) -> bool:
        return self.year_part is not None and self.year_part[0] == "W" and self.year_part != "WI"


class Time(NamedTuple):
    day_part: str | None = None
    clock: Clock | None = None
    meridiem: str | None = None
    zone: tuple[str, str] | None = None  # its meaning and its name


class Period(NamedTuple):
    """With a unit, the pointer picks a period ("last year"); without, a date ("last May")."""

    pointer: Pointer | None = None
    unit: str | None = None
    definite: bool = False  # "the year", "the next week"


class Count(NamedTuple):
    """With a direction, a length is an offset ("two days later") from an anchor or `origin`."""

    length: tuple[Amount, ...] = ()
    direction: Pointer | None = None
    origin: "Parts | None" = None  # a pointer can have one too: "the Friday before Christmas"
    place: int | None = None  # 3 in "day 3" and "the third day"
    business: bool = False


class Recurrence(NamedTuple):
    recurs: bool = False
    quant: str | None = None
    freq: str | None = None


class Fault(NamedTuple):
    reason: str
    type: TimexType  # what the phrase looks like
    names_date: bool  # whether it looks like a date on the calendar


Facet = Year | Date | Time | Period | Count | Recurrence
_NO_DATE = Date()


class Parts(NamedTuple):
    year: Year = Year()
    date: Date = _NO_DATE
    time: Time = Time()
    period: Period = Period()
    count: Count = Count()  # type: ignore[assignment]  # it hides `tuple.count`
    recurrence: Recurrence = Recurrence()
    mod: Mod | None = None
    vague: str | None = None  # PAST_REF, PRESENT_REF or FUTURE_REF
    number: str | None = None  # one that has no role until a neighbour gives it one
    fault: Fault | None = None  # if there is one, there is nothing else

    def __and__(self, facet: Facet) -> "Parts":
        return self._with(facet, overrules=False)

    def __or__(self, facet: Facet) -> "Parts":
        return self._with(facet, overrules=True)

    def _with(self, facet: Facet, *, overrules: bool) -> "Parts":
        index, blank = _FACETS[type(facet)]
        facets: list[Any] = list(self)
        if facets[index] is not blank:
            merged: list[Any] = []
            for name, old, new, unset in zip(
                facet._fields, facets[index], facet, blank, strict=True
            ):
                if not overrules and unset != new != old != unset:
                    raise Unreadable(f"it gives two values for one {_NAMES.get(name, name)}")
                merged.append(old if new == unset else new)
            facet = type(facet)(*merged)
        facets[index] = facet
        return Parts(*facets)

    def describes(self, day: datetime) -> bool:
        """Is it that day's own weekday, month or date, with no year?"""
        year_part, holiday, month, of_month, weekday, nth, *_ = self.date
        return (
            bool(month or of_month or weekday)
            and not (self.year.number or year_part or holiday or nth)
            and month in (None, day.month)
            and of_month in (None, day.day)
            and weekday in (None, str(day.isoweekday()))
        )

    @property
    def is_duration(self) -> bool:
        return bool(self.count.length) and not (self.count.direction or self.recurrence.recurs)

    @property
    def names_date(self) -> bool:
        return (
            self.date != _NO_DATE
            or self.period.unit is not None
            or self.year.number is not None
            or self.count.direction is not None
        )

    @property
    def names_time(self) -> bool:
        return self.time.clock is not None or self.time.day_part is not None


_FACETS: dict[type, tuple[int, Any]] = {
    type(blank): (index, blank) for index, blank in enumerate(Parts()) if blank is not None
}
# How a reason names the fields whose own names would not do.
_NAMES = {
    "number": "year", "year_part": "part of the year", "day_part": "part of the day",
    "clock": "time", "meridiem": "time", "pointer": "period", "unit": "period", "nth": "place",
    "quant": "frequency", "freq": "frequency", "day_first": "date", "numeric": "date",
}  # fmt: skip
