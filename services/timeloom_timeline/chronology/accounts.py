"""What one document says, worked out once and alone, so that adding another redoes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, Field, FiniteFloat, model_validator

from timeloom_core.offsets import OffsetUnit
from timeloom_core.timeml.types import Factuality
from timeloom_core.wire.chronology import FactKind, Source
from timeloom_core.wire.recognize import Bounds
from timeloom_core.wire.timeline import When


# A matter has a statement for every event, so their parts have slots: a quarter of a model's size.
@dataclass(frozen=True, slots=True, kw_only=True)
class Extent:
    start: int
    end: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Excerpt(Extent):
    text: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Cited(Excerpt):
    """What becomes a fact's `Citation`."""

    document: str
    page: int | None = None
    author: str | None = None
    event: Extent | None = None
    value: str | None = None
    factuality: Factuality = "asserted"
    evidence: list[Excerpt] = field(default_factory=list)


@dataclass(frozen=True, slots=True, kw_only=True)
class ChainPlace:
    """A statement's place in a chain of events that are counted from each other."""

    origin: int  # the statement that the chain starts from
    seconds: FiniteFloat


@lru_cache(maxsize=4096)
def _bounds(begins_at: str | None, ends_before: str | None) -> Bounds:
    bounds = Bounds(begins_at=begins_at, ends_before=ends_before)
    bounds.stretch()  # refuses what is no time
    return bounds


# Few of a matter's bounds differ.
_SharedBounds = Annotated[Bounds, AfterValidator(lambda given: _bounds(**vars(given)))]


@dataclass(frozen=True, slots=True, kw_only=True)
class Timing:
    """What becomes a fact's `When`."""

    value: str | None = None
    begin: _SharedBounds
    end: _SharedBounds
    evidence: list[str]
    assumptions: list[str] = field(default_factory=list)
    confidence: float | None = None

    @classmethod
    def of(cls, when: When | None) -> Self | None:
        return cls(**vars(when)) if when else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    """One mention of an event, a deadline or a document: a fact with a single citation."""

    kind: FactKind
    citation: Cited
    when: Timing | None
    label: str = ""  # `when` in words, or else its relative time
    counted: ChainPlace | None = None
    written: str | None = None  # the date of its message or letter
    who: list[str] = field(default_factory=list)
    is_key: bool  # it makes a row by default
    part_of: int | None = None  # the statement whose row tells of it
    same_as: int | None = None  # an earlier statement of the same event
    lemma: str = ""  # of the event's own word
    sense: bytes = b""  # that word's direction, as signed bytes
    is_firm: bool = False  # its date is the source's own
    is_denial: bool = False  # it says in words that it was not
    misfit: str = ""  # how a weekday in it does not fit its date

    @property
    def own_words(self) -> tuple[int, int]:
        """What sets it apart from others in its sentence: the event's word, or else the date."""
        cited = self.citation
        span = cited.event or next(
            (q for q in cited.evidence if cited.start <= q.start and q.end <= cited.end), cited
        )
        return span.start, span.end


class Account(BaseModel, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    """Its offsets count code points. It holds the text, which corrections are tied to."""

    source: Source
    offset_unit: OffsetUnit | None = Field(default=None, description="That of a chronology's.")
    statements: list[Statement] = Field(description="In text order.", fail_fast=True)
    words: bytes = Field(default=b"", description="Its prose, hashed for merging.")

    @property
    def text(self) -> str:
        return self.source.text or ""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        """An account may come back from a caller, and all that follows trusts it."""
        if self.source.text is None:
            raise ValueError("it lacks `source.text`; send an account whole")
        senses = {len(statement.sense) for statement in self.statements} - {0}
        if len(senses) > 1:
            raise ValueError("its senses differ in length; send an account unchanged")
        if (index := next(self._misfits(), None)) is not None:
            raise ValueError(f"statement {index} does not fit it; send an account unchanged")
        return self

    def _misfits(self) -> Iterator[int]:
        id, length, count = self.source.id, len(self.text), len(self.statements)
        for index, statement in enumerate(self.statements):
            cited = statement.citation
            for span in (cited, cited.event, *cited.evidence):
                if span and not 0 <= span.start <= span.end <= length:
                    yield index
            if not (
                cited.document == id
                and (statement.same_as is None or 0 <= statement.same_as < index)
                and (statement.part_of is None or 0 <= statement.part_of < count)
            ):
                yield index


class Accounts(BaseModel, frozen=True):
    accounts: list[Account]


# An account's index, and a statement's within it.
Mention: TypeAlias = tuple[int, int]
Groups: TypeAlias = Sequence[Sequence[Mention]]  # each tells of one fact
