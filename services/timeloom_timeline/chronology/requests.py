"""What a chronology is asked for with."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field, create_model

from timeloom_core.english.origins import name_of
from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.offsets import OffsetUnit
from timeloom_core.wire.chronology import Chronology, Correction, Detail, Filters
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.chronology.accounts import Account

SHARED = (
    "reference_time", "timezone", "date_order", "fiscal_year_start", "anchors", "holidays",
    "patterns", "rho", "offset_unit", "model",
)  # fmt: skip

if TYPE_CHECKING:

    class _Shared(BaseModel, frozen=True):
        anchors: dict[str, str] | None = None
        offset_unit: OffsetUnit | None = None

else:
    _FIELDS = TimelineRequest.model_fields
    _Shared = create_model("Shared", **{n: (_FIELDS[n].annotation, _FIELDS[n]) for n in SHARED})


class Options(_Shared, frozen=True, extra="forbid"):
    """Those that `/timeline` also has fill in what a document leaves out."""

    detail: Detail | None = Field(
        default=None,
        description="`key` (the default): what a person would list. `all`: every event.",
    )
    include_text: bool | None = Field(
        default=None, description="Put each document's text in the reply. Off by default."
    )
    corrections: Annotated[list[Correction], Field(fail_fast=True)] | None = None
    filters: Filters | None = None


class ChronologyRequest(Options, frozen=True):
    documents: list[TimelineRequest] = Field(default=[], fail_fast=True)
    accounts: list[Account] = Field(
        default=[],
        fail_fast=True,
        description="From `/chronology/accounts`: documents that need not be read again.",
    )

    chronology: Chronology | None = Field(
        default=None, description="A stored one, to filter or export, in place of documents."
    )

    def filled_in(self) -> list[TimelineRequest]:
        """The documents, each with an id and the shared options."""
        if self.chronology and (self.documents or self.accounts or self.corrections):
            raise InvalidInput("A stored chronology can only be filtered. Send it alone.")
        documents = [self._filled_in(d, number) for number, d in enumerate(self.documents, 1)]
        check_ids([*(d.id or "" for d in documents), *(a.source.id for a in self.accounts)])
        return documents

    def _filled_in(self, document: TimelineRequest, number: int) -> TimelineRequest:
        update = {name: getattr(self, name) for name in SHARED if getattr(document, name) is None}
        if self.anchors and document.anchors:
            own = set(map(name_of, document.anchors))
            shared = {name: date for name, date in self.anchors.items() if name_of(name) not in own}
            update["anchors"] = shared | document.anchors
        return document.model_copy(update=update | {"id": document.id or f"document-{number}"})


def check_ids(ids: Iterable[str]) -> None:
    for name, uses in Counter(ids).most_common(1):
        if uses > 1:
            raise InvalidInput(f"{uses:,} documents have the id {name!r}. Give each its own.")


@contextmanager
def naming(document: str | None) -> Iterator[None]:
    """Say which of many documents is at fault."""
    try:
        yield
    except (InvalidInput, OverLimit) as error:
        raise type(error)(f"{document}: {error}") from None
