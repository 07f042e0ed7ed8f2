"""`POST /recognize`. A null option means the same as a missing one."""

import math
import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Literal, Self, TypeVar
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, Field

from timeloom_core.documents.types import Segment
from timeloom_core.english.origins import name_of
from timeloom_core.offsets import OffsetUnit
from timeloom_core.time.business import holidays_of
from timeloom_core.time.counting import Count, Limit
from timeloom_core.time.moments import DAWN, DOOM, Moment
from timeloom_core.time.stretches import Stretch
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.types import Entity, Mod, Span, Timex, TimexType

Signal = Literal["since", "until", "before", "after", "by"]

# Python takes any character between date and time, so it would read 2024-03-13+02:00 as 2 a.m.
_ISO_SHAPE = re.compile(r"(\d{4}-\d\d-\d\d|\d{8}|\d{4}-?W\d\d-?\d)([T ].+)?")
_LEAP_SECOND = re.compile(r"(?<=[T ]\d\d:\d\d:)60")
_ANCHOR = re.compile(r"\d{4}(-.+)?")
_USUAL_ISO = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:.+)?")


def iso_time(value: str) -> str:
    """Rarer spellings, such as 20240313, become the one that TimeML and the exports read."""
    # RFC 3339 allows lower case and a leap second, and Python neither.
    value = _LEAP_SECOND.sub("59", value.upper())
    try:
        moment, shape = datetime.fromisoformat(value), _ISO_SHAPE.fullmatch(value)
    except ValueError:
        shape = None
    if shape is None:
        raise ValueError("expected an ISO 8601 date or date-time, such as 2024-03-13")
    if _USUAL_ISO.fullmatch(value):
        return value
    return (moment if shape[2] else moment.date()).isoformat()


def _iana_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("expected an IANA time zone, such as Europe/London") from None
    return name


def _calendar(name: str) -> str:
    holidays_of(name)
    return name


def _anchors(anchors: dict[str, str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for name, value in anchors.items():
        if not _ANCHOR.fullmatch(value) or stretch_of(value) is None:
            raise ValueError(
                f"the date of {name!r} is {value[:40]!r}; expected a year, a month, a day or a "
                "time in ISO 8601, such as 1970 or 2024-03-01"
            )
        if anchors[twin := named.setdefault(name_of(name), name)] != value:
            raise ValueError(f"{twin!r} and {name!r} name one thing, and have different dates")
    return anchors


Identifier = Annotated[str, Field(min_length=1, max_length=256)]
IsoTime = Annotated[str, Field(max_length=40), AfterValidator(iso_time)]
ZoneName = Annotated[str, Field(max_length=64), AfterValidator(_iana_zone)]
CalendarName = Annotated[str, Field(max_length=64), AfterValidator(_calendar)]
Anchors = Annotated[dict[Identifier, Identifier], Field(max_length=1000), AfterValidator(_anchors)]


class Bounds(BaseModel, frozen=True):
    """A half-open calendar interval in ISO 8601. A null bound is an open end."""

    # Many JSON writers leave out nulls, and what they send back must still be valid.
    begins_at: str | None = None
    ends_before: str | None = None

    @classmethod
    @lru_cache(maxsize=4096)
    def of(cls, stretch: Stretch) -> Self:
        return cls(begins_at=stretch.low.iso, ends_before=stretch.high.iso)

    def stretch(self) -> Stretch:
        low, high = self.begins_at, self.ends_before
        return Stretch(Moment.read(low) if low else DAWN, Moment.read(high) if high else DOOM)


class Interval(BaseModel, frozen=True):
    """A place on one document's time-line. It has no unit."""

    start: float
    end: float


class Range(BaseModel, frozen=True):
    """The ids of the two expressions that form a range."""

    first: str
    last: str


class Quote(Span, frozen=True):
    """Some words of the text."""

    text: str = ""


class Offset(BaseModel, frozen=True):
    """Time counted from something: "within 30 days after the Effective Date"."""

    amount: str = Field(description="An ISO 8601 duration.")
    direction: Literal["after", "before"]
    limit: Limit = "exactly"
    business_days: bool = False
    origin: Quote | None = Field(
        default=None, description="The words that it counts from; null if they are left unsaid."
    )
    bounds: Bounds | None = Field(default=None, description="Null until the origin has a date.")

    @property
    def count(self) -> Count:
        sign = 1 if self.direction == "after" else -1
        return Count(self.amount, sign, self.limit, self.business_days)


class RecognizedTimex(Timex, frozen=True):
    bounds: Bounds | None = Field(default=None, description="The calendar interval of the value.")
    signal: Signal | None = Field(
        default=None, description="The word that opens the interval at one end."
    )
    signal_bounds: Bounds | None = Field(
        default=None, description="The open interval that it implies."
    )
    range: Range | None = Field(default=None, description="The range that this is one end of.")
    rrule: str | None = Field(
        default=None, description="An iCalendar rule that says the same as a SET."
    )
    offset: Offset | None = None
    assumptions: list[str] = Field(default=[], description="Each guess behind the value.")
    pattern: list[str] = Field(default=[], description="The token types that matched.")
    found_by: str = Field(
        default="given", description="`pattern`, a post-processing step, or `given`."
    )


class GivenSpan(BaseModel, frozen=True, extra="forbid"):
    id: Identifier
    start: int
    end: int
    text: str | None = Field(
        default=None, description="Ignored, so that a reply's entity is valid input."
    )
    interval: Interval | None = None


class GivenTimex(GivenSpan, frozen=True):
    """A caller's time expression. What is left out is filled in; bounds follow from the value."""

    type: TimexType | None = None
    value: Identifier | None = None
    mod: Mod | None = None
    quant: Identifier | None = None
    freq: Identifier | None = None
    anchor: Identifier | None = None
    bounds: Bounds | None = None
    signal: Signal | None = None
    signal_bounds: Bounds | None = None
    range: Range | None = None
    rrule: str | None = None
    offset: Offset | None = None
    assumptions: list[str] | None = None
    pattern: list[str] | None = None
    found_by: str | None = None


class RecognizeRequest(BaseModel, frozen=True, extra="forbid"):
    # Any constraint makes pydantic look at the characters, and so refuse a lone surrogate.
    text: str = Field(min_length=0)
    id: Identifier | None = Field(default=None, description="Echoed in the reply.")
    reference_time: IsoTime | None = Field(
        default=None, description="When the text was written. Missing means unknown, never today."
    )
    timezone: ZoneName | None = Field(
        default=None, description="IANA zone of times that state none."
    )
    date_order: Literal["MDY", "DMY"] | None = Field(
        default=None,
        description="How to read 04/07/2021. By default the document decides, else MDY.",
    )
    fiscal_year_start: Annotated[int, Field(ge=1, le=12)] | None = Field(
        default=None, description="The month in which fiscal years begin."
    )
    anchors: Anchors | None = Field(
        default=None,
        description='Dates that you know, by name: `{"Effective Date": "2024-03-01"}`.',
    )
    holidays: CalendarName | None = Field(
        default=None,
        description="Whose holidays are not business days, such as `US`. By default, nobody's.",
    )
    patterns: Identifier | None = Field(
        default=None, description="A pattern set; `general` by default."
    )
    rho: Annotated[float, Field(ge=0, le=1)] | None = Field(
        default=None,
        description="Higher is more precise, lower finds more. The default is the set's own.",
    )
    offset_unit: OffsetUnit | None = Field(default=None, description="`codepoint` by default.")
    timexes: Annotated[list[GivenTimex], Field(fail_fast=True)] | None = Field(
        default=None,
        description="Spans to normalise. Missing means find them; `[]` means there are none.",
    )
    title: Annotated[str, Field(max_length=1000)] | None = Field(
        default=None, description="The document's subject or heading."
    )
    segments: Annotated[list[Segment], Field(fail_fast=True)] | None = Field(
        default=None, description="Pages and other segments that you know. The rest are found."
    )
    warnings: Annotated[list[str], Field(fail_fast=True, max_length=1000)] | None = Field(
        default=None, description="From reading the document. They open the reply's own."
    )


class Recognition(BaseModel, frozen=True):
    id: str | None = None
    timexes: list[RecognizedTimex]
    about: Bounds | None = Field(
        default=None, description="The stretch of time that the text is about; null if none."
    )
    segments: list[Segment] = Field(default=[], description="In text order, the outer first.")
    warnings: list[str] = Field(default=[], description="What may make the reply incomplete.")


class QueryWindow(BaseModel, frozen=True):
    """A search query, parted into the time that it asks about and the rest."""

    id: str | None = None
    bounds: Bounds | None = Field(description="Null if it names no time on the calendar.")
    words: str = Field(description="The query without the words that gave the bounds.")
    timexes: list[RecognizedTimex] = Field(description="The expressions that gave them.")

    def overlap(self, about: Bounds | None) -> float:
        """From 0 to 1: the geometric mean of the shares of each that the other covers."""
        if self.bounds is None or about is None:
            return 0.0
        window, passage = self.bounds.stretch(), about.stretch()
        if (shared := (window & passage).length) <= 0:
            return 0.0
        return math.sqrt(math.prod(shared / s.length for s in (window, passage) if s.is_closed))


Spanned = TypeVar("Spanned", bound=Entity | GivenSpan | Segment | Span)


def relocated(span: Spanned, place: Callable[[int, int], tuple[int, int]]) -> Spanned:
    """The same span in another unit of offsets, along with the origin that it may quote."""
    start, end = place(span.start, span.end)
    update: dict[str, object] = {"start": start, "end": end}
    if (offset := getattr(span, "offset", None)) and offset.origin:
        update["offset"] = offset.model_copy(update={"origin": relocated(offset.origin, place)})
    return span.model_copy(update=update)  # type: ignore[return-value]
