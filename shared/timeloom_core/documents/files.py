"""The documents of one file, on their way to becoming requests."""

import re
from collections.abc import Sequence

from timeloom_core.documents.types import Document, Segment
from timeloom_core.offsets import Offsets
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wording import counted, some_of

_LONGEST_ID = 256
_DAY_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d(T([01]\d|2[0-3]):\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?)?")


def request_fields(document: Document, offset_unit: object = None) -> dict[str, object]:
    """Only what it has, so that a bare text makes the same request as a string does."""
    fields = dict(document) | {"id": document.id and document.id[-_LONGEST_ID:]}
    if offset_unit == "utf16" and (offsets := Offsets(document.text, "utf16")).differ:
        fields["segments"] = [
            s.model_copy(update={"start": offsets.outward(s.start), "end": offsets.outward(s.end)})
            for s in document.segments
        ]
    return {name: value for name, value in fields.items() if value or name == "text"}


def with_findings(document: Document, segments: list[Segment], warnings: list[str]) -> Document:
    """With the recogniser's segments, and the date that the text gives itself."""
    written = document.reference_time or own_date(segments)
    found = {"segments": segments, "warnings": warnings, "reference_time": written}
    return document.model_copy(update=found)


def without_findings(document: Document) -> Document:
    """Sent back, the recogniser's dates would pass for a caller's, and outrank their evidence."""
    given = [segment for segment in document.segments if segment.dated_by is None]
    is_found = document.reference_time == own_date(document.segments)
    written = None if is_found else document.reference_time
    return document.model_copy(update={"segments": given, "reference_time": written})


def own_date(segments: Sequence[Segment]) -> str | None:
    """That of the outermost text, if one of its own time expressions gives the day."""
    outer = next((s for s in segments if s.kind in ("message", "letter")), None)
    if outer is None or outer.start or outer.dated_by in (None, REFERENCE_ID):
        return None
    found = _DAY_OR_TIME.match(outer.date or "")
    return found[0] if found else None


def written_at(
    documents: Sequence[Document], reference_time: str | None, *, outranks: bool = True
) -> list[Document]:
    """A caller's reference time dates the file's own text. Attachments were written before."""
    ids = {document.id or "" for document in documents}

    def takes_it(document: Document) -> bool:
        is_attached = document.id is not None and document.id.rpartition("/")[0] in ids
        return (
            bool(reference_time) and not is_attached and (outranks or not document.reference_time)
        )

    dated = {"reference_time": reference_time}
    return [d.model_copy(update=dated) if takes_it(d) else d for d in documents]


def first_of(documents: Sequence[Document], remedy: str) -> Document:
    """For a reply that has room for one. It names the others in a warning."""
    first, *others = documents
    if not others:
        return first
    names = some_of([other.id or "" for other in others])
    warning = (
        f"This leaves out {counted(len(others), 'more document')} in the file: {names}. {remedy}"
    )
    return first.model_copy(update={"warnings": [*first.warnings, warning]})
