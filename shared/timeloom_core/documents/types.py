"""A document, and the stretches of its text that have a page, a voice or a date of their own."""

from typing import Literal

from pydantic import BaseModel, Field

LayoutKind = Literal["page", "heading", "row"]
# A message or letter was written at its `date`. An entry tells of what happened at its `date`.
DatedKind = Literal["message", "letter", "entry"]
# These give no events. A margin is a running header or footer, or a page or line number.
AsideKind = Literal["header", "signature", "disclaimer", "caption", "references", "margin", "code"]
SegmentKind = Literal[LayoutKind, DatedKind, AsideKind]


class Segment(BaseModel, frozen=True):
    """Segments may lie within each other, and the innermost counts. Offsets are half-open."""

    kind: SegmentKind
    start: int
    end: int
    page: int | None = Field(default=None, description="Of a `page`, counted from 1.")
    author: str | None = None
    recipients: list[str] = []
    subject: str | None = None
    date: str | None = Field(default=None, description="Its own date, as a TIMEX3 value.")
    dated_by: str | None = Field(
        default=None,
        description="The time expression that gives its date; `t0` is the reference time.",
    )


class Document(BaseModel, frozen=True):
    """A text as it was read from a file. Its fields are also those of a request."""

    id: str | None = None
    text: str
    title: str | None = None
    reference_time: str | None = None
    segments: list[Segment] = []
    warnings: list[str] = []
