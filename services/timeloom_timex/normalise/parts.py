"""What an expression says, before anything is known of where it stands."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from timeloom_core.timeml.types import Mod

CLOCK_UNITS = ("hour", "minute", "second", "millisecond")
UNITS = (
    "millennium", "century", "decade", "year", "half", "quarter", "month", "fortnight", "week",
    "day", *CLOCK_UNITS,
)  # fmt: skip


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


@dataclass(slots=True)
class Parts:
    """Parsed phrases are shared, so change a copy."""

    vague: str | None = None  # PAST_REF, PRESENT_REF or FUTURE_REF

    # Named fields, from coarse to fine.
    epoch: str | None = None  # a century or millennium: "19" is the 1900s
    decade: int | None = None  # its first year
    year: int | None = None
    year_part: str | None = None  # SU, Q3, H1, W07
    holiday: str | None = None
    month: int | None = None
    day: int | None = None
    weekday: str | None = None  # 1 to 7, WE for the weekend, WD for any of the other five
    day_part: str | None = None
    clock: Clock | None = None
    meridiem: str | None = None
    zone: tuple[str, str] | None = None  # its meaning and its name

    era: str | None = None
    no_century: bool = False  # '98, the '80s
    numeric: str | None = None  # the separator of a date whose day and month could be swapped
    day_first: bool | None = None  # the order that a numeric date proves
    nth: tuple[int, str] | None = None  # (1, "week") in "the first week of May"; -1 is the last
    around: str | None = None  # "week" in "the week of 3 May", or "weekend"
    place: int | None = None  # 3 in "day 3" and "the third day"
    number: str | None = None  # one that has no role until a neighbour gives it one

    # With a unit, the pointer picks a period ("last year"); without, a named field ("last May").
    pointer: Pointer | None = None
    unit: str | None = None
    definite: bool = False  # "the year", "the next week"

    # With a direction, a length is an offset ("two days later") from an anchor or from `origin`.
    length: tuple[Amount, ...] = ()
    direction: Pointer | None = None
    origin: "Parts | None" = None

    recurs: bool = False
    quant: str | None = None
    freq: str | None = None

    mod: Mod | None = None
    fiscal: bool = False
    business: bool = False

    def describes(self, day: date) -> bool:
        """Is it that day's own weekday, month or date, with no year?"""
        named = (self.month, self.day, self.weekday)
        return (
            any(named)
            and not (self.year or self.year_part or self.holiday or self.nth)
            and self.month in (None, day.month)
            and self.day in (None, day.day)
            and self.weekday in (None, str(day.isoweekday()))
        )

    @property
    def is_duration(self) -> bool:
        return bool(self.length) and not (self.direction or self.recurs)

    @property
    def names_year_field(self) -> bool:
        """Does it name something that comes round once a year?"""
        return self.month is not None or bool(self.year_part or self.holiday)

    @property
    def names_date(self) -> bool:
        return (
            self.names_year_field
            or self.weekday is not None
            or self.unit is not None
            or self.year is not None
            or self.day is not None
            or self.nth is not None
            or self.decade is not None
            or self.epoch is not None
            or self.direction is not None
        )

    @property
    def names_time(self) -> bool:
        return self.clock is not None or self.day_part is not None
