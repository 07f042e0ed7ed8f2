"""Which rows a document should have: from verdicts on its proposed rows, or from its labels."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from timeloom.training.labelled import Labelled, read_labelled, unchanged_document
from timeloom_core.documents.types import Document
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.types import Entity, Span

# Court papers and incident reports are few, and some are kept for judging the product afresh.
_LABELLED = ("mail", "lives", "contracts", "case-reports", "news", "articles", "other")


class DateVerdict(Span, frozen=True):
    value: str
    is_right: bool


class Verdicts(BaseModel, frozen=True):
    """data/verdicts/README.md says what each field means."""

    id: str
    genre: str
    digest: str
    listed: list[tuple[int, int]]
    idle: list[tuple[int, int]] = []
    dates: list[DateVerdict] = []


class Judged(NamedTuple):
    genre: str
    document: Document
    verdicts: Verdicts | None
    labels: Labelled | None

    def wanted(self) -> list[tuple[int, int]]:
        """The words that rows should cite."""
        if self.verdicts:
            return self.verdicts.listed
        assert self.labels
        return [(event.start, event.end) for event in self.labels.events if event.worth]

    def is_listed(self, start: int, end: int, date: Entity | Span | None) -> bool:
        """For a row that quotes these words, and is proposed for this date among them."""
        if self.verdicts is None:
            return any(start <= word < end for word, _ in self.wanted())
        if date and any(low < date.end and date.start < high for low, high in self.verdicts.idle):
            return False
        return any(low <= (start + end) / 2 < high for low, high in self.verdicts.listed)

    def is_right(self, word: int, value: str) -> bool | None:
        """A date that is finer than a careful reader's, or where they gave none, is not."""
        for verdict in self.verdicts.dates if self.verdicts else ():
            if verdict.start <= word < verdict.end and verdict.value == value:
                return verdict.is_right
        if self.labels is None or self.labels.only_key:
            return None
        event = next((e for e in self.labels.events if e.start <= word < e.end), None)
        if event is None or (shown := stretch_of(value)) is None:
            return None
        known = filter(None, map(stretch_of, (event.date, event.until)))
        return any(shown.low.local <= d.low.local < d.high.local <= shown.high.local for d in known)


def read_judged(corpora: Path, data: Path) -> Iterator[Judged]:
    """Only documents that the hybrid was not trained on: on the others it is too sure."""
    labelled = {
        each.id: (genre, each)
        for genre in _LABELLED
        for each in read_labelled(corpora, data / f"labels/{genre}.jsonl")
    }
    lines = (data / "verdicts/rows.jsonl").read_text("utf-8").splitlines()
    for verdicts in map(Verdicts.model_validate_json, lines):
        document = unchanged_document(corpora, verdicts.id, verdicts.digest)
        document = document.model_copy(update={"id": verdicts.id})
        _, labels = labelled.pop(verdicts.id, (None, None))
        if labels is None or labels.held_out:
            yield Judged(verdicts.genre, document, verdicts, labels)
    for genre, labels in labelled.values():
        if labels.held_out:
            yield Judged(genre, labels, None, labels)
