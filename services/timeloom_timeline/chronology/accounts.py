"""What one document says, worked out once and alone, so that adding another redoes nothing."""

from pydantic import BaseModel, Field

from timeloom_core.wire.chronology import Citation, FactKind, Source
from timeloom_core.wire.timeline import When


class Statement(BaseModel, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    """One mention of an event, a deadline or a document: a fact with a single citation."""

    kind: FactKind
    citation: Citation
    when: When | None
    relative: str | None = Field(default=None, description='Such as "3 days before admission".')
    who: list[str] = []
    is_key: bool = Field(description="Whether it makes a row by default.")
    same_as: int | None = Field(default=None, description="An earlier statement of the same event.")
    lemma: str = Field(default="", description="Of the event's own word.")
    sense: bytes = Field(default=b"", description="That word's direction, as signed bytes.")


class Account(BaseModel, frozen=True):
    source: Source
    statements: list[Statement] = Field(description="In text order.")
