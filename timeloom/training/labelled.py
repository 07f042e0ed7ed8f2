"""Stand-off labels on real text: people's, and the model-labelled documents of `data/labels`."""

import gzip
import hashlib
import re
import tarfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from timeloom_core.documents.readers import read_file
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.corpus import read_corpus
from timeloom_core.timeml.types import AnnotatedText, Entity, Factuality, TLink
from timeloom_core.wire.recognize import RecognizeRequest

# WikiText and the SEC filings come tokenised.
_SPACE_TO_CLOSE = re.compile(r" (?=[.,;:!?)%]|'s\b)|(?<=[($]) ")


class Mark(Entity, frozen=True):
    text: str = ""


class LabelledEvent(Mark, frozen=True):
    """data/labels/README.md says what each field means."""

    date: str | None = None
    until: str | None = None
    earliest: str | None = None
    latest: str | None = None
    cluster: str | None = None
    type: str | None = None
    factuality: Factuality = "asserted"
    worth: Literal["key", "deadline"] | None = None
    who: list[tuple[int, int]] = Field(default=[])


class Labelled(Document, frozen=True):
    id: str
    text: str = ""
    group: str = ""
    digest: str | None = None
    held_out: bool = False
    only_key: bool = False
    timexes: list[Mark] = Field(default=[])
    events: list[LabelledEvent] = Field(default=[])
    links: list[TLink] = Field(default=[])

    def request(self) -> RecognizeRequest:
        return RecognizeRequest(
            text=self.text, reference_time=self.reference_time, segments=self.segments
        )


class _Page(BaseModel):
    id: str
    paragraphs: list[str]


def read_standoff(corpora: Path, name: str) -> list[Labelled]:
    return list(map(Labelled.model_validate_json, _lines(corpora / f"standoff/{name}.jsonl.gz")))


def read_labelled(corpora: Path, file: Path) -> Iterator[Labelled]:
    """The labels of one file in `data/labels`, with the corpora's text unless it is invented."""
    for line in file.read_text("utf-8").splitlines():
        labels = Labelled.model_validate_json(line)
        if labels.text:
            yield labels
            continue
        document = unchanged_document(corpora, labels.id, labels.digest)
        yield labels.model_copy(update={n: v for n, v in document if n != "id"})


def unchanged_document(corpora: Path, name: str, labelled_digest: str | None) -> Document:
    """Labels are offsets, so they hold only for the very text that was labelled."""
    document = source_document(corpora, name)
    if digest(document.text) != labelled_digest:
        raise InvalidInput(f"{name} no longer reads as it did when it was labelled.")
    return document


def source_document(corpora: Path, name: str) -> Document:
    """`name` is a corpus, a slash, and a file or document in it."""
    corpus, _, within = name.partition("/")
    if corpus == "sec-filings":
        return Document(text=filings(corpora)[within])
    if corpus == "timeqa-train":
        return Document(text=wikipedia_pages(corpora)[within])
    if corpus == "masc":
        return Document(
            text=members(corpora / "unlabelled/masc.tar.gz")[name].decode(errors="replace")
        )
    if corpus == "te3-silver":
        article = silver_news(corpora)[within]
        return Document(text=article.text, reference_time=article.reference_time)
    if corpus.endswith("-train"):
        marked = _standoff_by_id(corpora, corpus)[within]
        return Document(text=marked.text, reference_time=marked.reference_time)
    return read_file(members(corpora / f"documents/{corpus}.tar.gz")[name], name)[0]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@cache
def members(archive: Path) -> dict[str, bytes]:
    with tarfile.open(archive) as files:
        packed = ((member.name, files.extractfile(member)) for member in files)
        return {name: file.read() for name, file in packed if file}


@cache
def filings(corpora: Path) -> dict[str, str]:
    """Each agreement, named by its file and its place there."""
    agreements = {}
    for name, columns in sorted(members(corpora / "unlabelled/sec-filings.tar.gz").items()):
        for number, agreement in enumerate(columns.decode().split("-DOCSTART-")[1:]):
            words = re.findall(r"\n(\S+)", agreement)
            agreements[f"{Path(name).name}#{number}"] = closed_up(" ".join(words))
    return agreements


@cache
def wikipedia_pages(corpora: Path) -> dict[str, str]:
    pages = map(_Page.model_validate_json, _lines(corpora / "standoff/timeqa-train.jsonl.gz"))
    return {page.id.lstrip("/"): "\n\n".join(page.paragraphs) for page in pages}


@cache
def silver_news(corpora: Path) -> dict[str | None, AnnotatedText]:
    return {a.id: a for a in read_corpus(corpora / "te3-silver/te3-silver.tar.gz")}


def closed_up(tokenised: str) -> str:
    return _SPACE_TO_CLOSE.sub("", tokenised)


@cache
def _standoff_by_id(corpora: Path, name: str) -> dict[str, Labelled]:
    return {document.id: document for document in read_standoff(corpora, name)}


def _lines(file: Path) -> list[bytes]:
    return gzip.decompress(file.read_bytes()).splitlines()
