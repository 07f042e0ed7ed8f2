"""TIMEX3, EVENT, TLINK and the document that holds them. Offsets are half-open."""

from typing import Literal

from pydantic import BaseModel, Field

REFERENCE_ID = "t0"

TimexType = Literal["DATE", "TIME", "DURATION", "SET"]
Mod = Literal[
    "BEFORE", "AFTER", "ON_OR_BEFORE", "ON_OR_AFTER", "LESS_THAN", "MORE_THAN",
    "EQUAL_OR_LESS", "EQUAL_OR_MORE", "START", "MID", "END", "APPROX",
]  # fmt: skip
EventClass = Literal[
    "OCCURRENCE", "REPORTING", "PERCEPTION", "ASPECTUAL", "I_ACTION", "I_STATE", "STATE"
]
Tense = Literal["PAST", "PRESENT", "FUTURE", "INFINITIVE", "PRESPART", "PASTPART", "NONE"]
Aspect = Literal["NONE", "PROGRESSIVE", "PERFECTIVE", "PERFECTIVE_PROGRESSIVE"]
Polarity = Literal["POS", "NEG"]
Factuality = Literal["asserted", "negated", "planned", "possible", "questioned"]
Relation = Literal[
    "BEFORE", "AFTER", "INCLUDES", "IS_INCLUDED", "SIMULTANEOUS", "IBEFORE", "IAFTER",
    "BEGINS", "BEGUN_BY", "ENDS", "ENDED_BY", "IDENTITY", "DURING", "DURING_INV", "VAGUE",
]  # fmt: skip


class Span(BaseModel, frozen=True):
    start: int
    end: int


class Entity(BaseModel, frozen=True):
    id: str
    start: int
    end: int
    text: str


class Timex(Entity, frozen=True):
    """A TIMEX3."""

    type: TimexType
    value: str | None = Field(default=None, description="Null when it cannot be worked out.")
    mod: Mod | None = None
    quant: str | None = None
    freq: str | None = None
    anchor: str | None = Field(
        default=None,
        description="The expression it was resolved against; `t0` is the reference time.",
    )


class Event(Entity, frozen=True):
    """An EVENT with the attributes of one instance. A null attribute is not known."""

    event_class: EventClass | None = None
    tense: Tense | None = None
    aspect: Aspect | None = None
    polarity: Polarity | None = None
    factuality: Factuality | None = None


class TLink(BaseModel, frozen=True):
    source: str
    target: str
    # Corpora also use labels outside `Relation`, such as OVERLAP.
    relation: str


class AnnotatedText(BaseModel, frozen=True):
    """An annotated text. Entities are in text order; links name them by id, or name `t0`."""

    id: str | None = None
    text: str
    reference_time: str | None = None
    timexes: list[Timex] = []
    events: list[Event] = []
    tlinks: list[TLink] = []
