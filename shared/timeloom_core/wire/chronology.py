"""`POST /chronology`. Its reply is also the chronology file, a stored format."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, JsonValue

from timeloom_core.offsets import OffsetUnit
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.types import Factuality, Span
from timeloom_core.wire.recognize import Identifier, Quote
from timeloom_core.wire.timeline import When

FORMAT = 1

Detail = Literal["key", "all"]
FactKind = Literal["event", "deadline", "document"]
Change = Literal["date", "text", "note", "tags", "hidden", "added", "merged", "split"]
NO_DATE = "none"
LONGEST_QUOTE = 10_000
CONTEXT = 48  # characters kept on each side of a quote


def _on_calendar(value: str) -> str:
    # Two digits are a century to TimeML, and a slip to anyone else.
    if len(value) < len("1970") or stretch_of(value) is None:
        raise ValueError("expected a year, month, day or time, such as 1970 or 2024-03-01")
    return value


CalendarValue = Annotated[Identifier, AfterValidator(_on_calendar)]
_Words = Annotated[str, Field(max_length=LONGEST_QUOTE)]
NewDate = Annotated[Identifier, AfterValidator(lambda v: v if v == NO_DATE else _on_calendar(v))]


class Place(BaseModel, frozen=True, extra="forbid"):
    """Some words of a source."""

    document: Identifier
    start: int
    end: int
    quote: _Words | None = Field(
        default=None, description="The words themselves, to find them again if the text changes."
    )
    before: _Words | None = Field(default=None, description="The text just before them, likewise.")
    after: _Words | None = Field(default=None, description="The text just after them.")


class Correction(Place, frozen=True):
    """A person's change to the fact that cites these words. What is null is left alone."""

    date: NewDate | None = Field(default=None, description="A TIMEX3 value, or `none`.")
    text: _Words | None = Field(default=None, description="Empty restores the source's words.")
    note: _Words | None = None
    tags: Annotated[list[Identifier], Field(max_length=100)] | None = None
    hidden: bool | None = None
    add: bool | None = Field(default=None, description="Make these words a fact.")
    merge_with: Place | None = Field(default=None, description="Words that tell of the same fact.")
    split: bool | None = Field(default=None, description="Make this citation a fact of its own.")
    detail: Detail | None = Field(
        default=None, description="That of the table in which it was made; filled in for you."
    )


class Filters(BaseModel, frozen=True, extra="forbid"):
    """A fact must meet all that are given."""

    since: CalendarValue | None = Field(default=None, description="A year, month or day, included.")
    until: CalendarValue | None = Field(default=None, description="Likewise.")
    person: Identifier | None = Field(default=None, description="Words of one name in `who`.")
    tag: Identifier | None = Field(default=None, description="One of its tags.")
    document: Identifier | None = Field(default=None, description="The id of one that it cites.")
    words: Identifier | None = Field(
        default=None, description="All in its label, text, note or citations."
    )
    min_confidence: Annotated[float, Field(ge=0, le=1)] | None = Field(
        default=None, description="Of its date."
    )


class Citation(BaseModel, frozen=True):
    document: str
    page: int | None = None
    author: str | None = None
    start: int = Field(description="Of the words to read.")
    end: int
    text: str = Field(default="", description="Those words.")
    event: Span | None = Field(default=None, description="The event's own word.")
    value: str | None = Field(default=None, description="The date that this source gives.")
    factuality: Factuality = "asserted"
    evidence: list[Quote] = Field(
        default=[], description="The words that give that date, and those that it was counted from."
    )


class Conflict(BaseModel, frozen=True):
    kind: Literal["date", "denial", "weekday"]
    detail: str = Field(description="What is disputed, in a sentence.")
    citations: list[int] = Field(description="Which of the fact's, counted from 0.")


class Fact(BaseModel, frozen=True):
    id: str = Field(description="The same on every run.")
    kind: FactKind
    when: When | None = Field(description="A deadline's value is its last day. Null if undated.")
    label: str = Field(default="", description="The date in words, or else its relative time.")
    text: str
    who: list[str] = []
    factuality: Factuality = "asserted"
    citations: list[Citation]
    conflicts: list[Conflict] = []
    note: str | None = None
    tags: list[str] = []
    corrected: list[Change] = Field(default=[], description="What a person has changed.")


class Source(BaseModel, frozen=True):
    id: str
    title: str | None = None
    reference_time: str | None = None
    warnings: list[str] = []
    text: str | None = Field(default=None, description="Only if the sources were asked for.")
    read_with: dict[str, JsonValue] | None = Field(
        default=None,
        description="With `text`: the rest of its request, such as pages, so it can be read again.",
    )
    offset_unit: OffsetUnit | None = Field(
        default=None, description="That of its citations and corrections."
    )


class Chronology(BaseModel, frozen=True):
    format: int = FORMAT
    detail: Detail = "key"
    documents: list[Source]
    facts: list[Fact] = Field(description="In date order.")
    hidden: list[Fact] = Field(default=[], description="Those that a person has hidden.")
    corrections: list[Correction] = Field(default=[], description="All, to be sent again.")
    filters: Filters | None = Field(default=None, description="Those that left facts out.")
    warnings: list[str] = Field(default=[], description="Such as a correction that no longer fits.")
