"""What each service says about itself: `GET /health`, `/ready` and `/info`."""

from typing import Literal

from pydantic import BaseModel, Field, PositiveInt

from timeloom_core.documents.readers.limits import FileLimits
from timeloom_core.manifest import Manifest


class Status(BaseModel, frozen=True):
    status: Literal["ok", "ready"]


class Limits(BaseModel):
    """Each is set by the variable of the same name, in capitals after `TIMELOOM_`."""

    max_body_bytes: PositiveInt = 32 * 2**20
    max_characters: PositiveInt = Field(description="Of text, in a request or a whole batch.")
    max_documents: PositiveInt = Field(default=1_000, description="In a batch or chronology.")
    max_facts: PositiveInt = Field(
        default=100_000, description="In a chronology, counting each mention of an event."
    )
    max_entities: PositiveInt = Field(
        default=100_000, description="Entities, links or pairs, each."
    )
    max_queued_characters: PositiveInt = Field(description="Waiting in one lane of one worker.")
    timeout_seconds: float = Field(default=120, gt=0, le=86_400, description="For a whole request.")


class Info(BaseModel, frozen=True):
    service: str
    version: str
    limits: Limits
    file_limits: FileLimits | None = Field(default=None, description="Null if it reads no files.")
    models: list[Manifest]
