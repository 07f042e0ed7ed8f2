"""What one document says, worked out once and alone, so that adding another redoes nothing."""

from typing import Self, TypeAlias

from pydantic import BaseModel, Field, FiniteFloat, model_validator

from timeloom_core.offsets import OffsetUnit
from timeloom_core.wire.chronology import Citation, FactKind, Source
from timeloom_core.wire.timeline import When


class Counted(BaseModel, frozen=True):
    """A statement's place in a chain of events that are counted from each other."""

    origin: int = Field(description="The statement that the chain starts from.")
    seconds: FiniteFloat


class Statement(BaseModel, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    """One mention of an event, a deadline or a document: a fact with a single citation."""

    kind: FactKind
    citation: Citation
    when: When | None
    label: str = Field(default="", description="`when` in words, or else its relative time.")
    counted: Counted | None = None
    written: str | None = Field(default=None, description="The date of its message or letter.")
    who: list[str] = []
    is_key: bool = Field(description="Whether it makes a row by default.")
    part_of: int | None = Field(default=None, description="The statement whose row tells of it.")
    same_as: int | None = Field(default=None, description="An earlier statement of the same event.")
    lemma: str = Field(default="", description="Of the event's own word.")
    sense: bytes = Field(default=b"", description="That word's direction, as signed bytes.")
    is_firm: bool = Field(default=False, description="Whether its date is the source's own.")
    is_denial: bool = Field(default=False, description="Whether it says in words that it was not.")
    misfit: str = Field(default="", description="How a weekday in it does not fit its date.")

    @property
    def own_words(self) -> tuple[int, int]:
        """What sets it apart from others in its sentence: the event's word, or else the date."""
        cited = self.citation
        dates = (q for q in cited.evidence if cited.start <= q.start and q.end <= cited.end)
        span = cited.event or next(dates, cited)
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
        for index, statement in enumerate(self.statements):
            if not self._fits(index, statement):
                raise ValueError(f"statement {index} does not fit it; send an account unchanged")
        return self

    @model_validator(mode="after")
    def _compacted(self) -> Self:
        """Half of its memory is each part's set of given fields, and frozen parts can share one."""
        sets: dict[frozenset[str], set[str]] = {}
        for each in self.statements:
            dates = (each.when, each.when.begin, each.when.end) if each.when else ()
            for part in filter(None, (each, each.citation, each.citation.event, *dates)):
                given = part.model_fields_set
                shared = sets.setdefault(frozenset(given), given)
                object.__setattr__(part, "__pydantic_fields_set__", shared)
        return self

    def _fits(self, index: int, statement: Statement) -> bool:
        cited, when = statement.citation, statement.when
        for bounds in (when.begin, when.end) if when else ():
            bounds.stretch()
        spans = filter(None, (cited, cited.event, *cited.evidence))
        return (
            cited.document == self.source.id
            and all(0 <= span.start <= span.end <= len(self.text) for span in spans)
            and (statement.same_as is None or 0 <= statement.same_as < index)
            and (statement.part_of is None or 0 <= statement.part_of < len(self.statements))
        )


class Accounts(BaseModel, frozen=True):
    accounts: list[Account]


# An account's index, and a statement's within it.
Mention: TypeAlias = tuple[int, int]
