"""The documents of one file, on their way to becoming requests."""

from collections.abc import Sequence

from timeloom_core.documents.types import Document
from timeloom_core.wording import counted, some_of

_LONGEST_ID = 256


def request_fields(document: Document) -> dict[str, object]:
    """Only what it has, so that a bare text makes the same request as a string does."""
    fields = dict(document) | {"id": document.id and document.id[-_LONGEST_ID:]}
    return {name: value for name, value in fields.items() if value or name == "text"}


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
