"""`POST /timeline`. For entities and links, missing means "find them" and `[]` means "none"."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from timeloom_core.documents.types import Segment
from timeloom_core.timeml.types import (
    REFERENCE_ID,
    Aspect,
    Entity,
    EventClass,
    Factuality,
    Polarity,
    Relation,
    Span,
    Tense,
)
from timeloom_core.wire.recognize import (
    Bounds,
    GivenSpan,
    Identifier,
    Interval,
    RecognizedTimex,
    RecognizeRequest,
)

Origin = Literal["given", "calendar", "predicted"]


class Context(Span, frozen=True):
    """The clause that makes an event readable alone."""

    text: str = ""


class When(BaseModel, frozen=True):
    value: str | None = Field(
        default=None, description="At the text's own precision; null if only bounded."
    )
    begin: Bounds = Field(description="Where the event's start lies.")
    end: Bounds = Field(description="Where its end lies.")
    evidence: list[str] = Field(description="The expressions that show it.")
    assumptions: list[str] = []
    confidence: float | None = Field(default=None, description="How often such a date is right.")


class Relative(BaseModel, frozen=True):
    """An event's place from another, which is known even where no calendar date is."""

    event: str
    offset: str = Field(description="An ISO 8601 duration, with a minus if it lies earlier.")


class TimelineEvent(Entity, frozen=True):
    event_class: EventClass
    tense: Tense
    aspect: Aspect
    polarity: Polarity
    factuality: Factuality
    context: Context
    interval: Interval
    when: When | None = Field(description="Null if undated.")
    relative: Relative | None = None
    same_as: str | None = Field(default=None, description="An earlier mention of the same event.")


class TimelineTimex(RecognizedTimex, frozen=True):
    interval: Interval


class Reference(BaseModel, frozen=True):
    id: str = REFERENCE_ID
    value: str | None = Field(default=None, description="The request's reference time.")
    interval: Interval


class Pair(BaseModel, frozen=True, extra="forbid"):
    source: Identifier
    target: Identifier


class Link(BaseModel, frozen=True):
    source: str
    target: str
    relation: Relation


class TimelineLink(Link, frozen=True):
    origin: Origin


class GivenLink(Pair, frozen=True):
    relation: Relation
    weight: Annotated[float, Field(gt=0, le=1e6)] | None = Field(
        default=None, description="1 by default."
    )
    origin: Origin | None = Field(
        default=None, description="Ignored, so that a reply's link is valid."
    )


class GivenEvent(GivenSpan, frozen=True):
    """A caller's event. Attributes that are left out are filled in."""

    event_class: EventClass | None = None
    tense: Tense | None = None
    aspect: Aspect | None = None
    polarity: Polarity | None = None
    factuality: Factuality | None = None
    context: Context | None = None
    when: When | None = None
    relative: Relative | None = None
    same_as: Identifier | None = None


class TimelineRequest(RecognizeRequest, frozen=True):
    model: Identifier | None = Field(
        default=None,
        description="`hybrid` (the default), `c-tlm`, `s-tlm`, `tl2rtl`, or one you trained.",
    )
    events: Annotated[list[GivenEvent], Field(fail_fast=True)] | None = None
    tlinks: Annotated[list[GivenLink], Field(fail_fast=True)] | None = None
    pairs: Annotated[list[Pair], Field(fail_fast=True)] | None = Field(
        default=None, description="Relations to read off the time-line."
    )


class Timeline(BaseModel, frozen=True):
    id: str | None = None
    model: str
    events: list[TimelineEvent] = Field(description="In time order.")
    timexes: list[TimelineTimex] = Field(description="In text order.")
    reference: Reference
    tlinks: list[TimelineLink] = Field(description="Links that hold on the time-line.")
    relations: list[Link] = Field(description="One for each of the request's `pairs`.")
    unsatisfied: list[Link] = Field(description="Given links that the time-line could not keep.")
    segments: list[Segment] = Field(default=[], description="In text order, the outer first.")
    warnings: list[str] = Field(default=[], description="What may make the reply incomplete.")
