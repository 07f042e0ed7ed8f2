"""Prose of many genres for the teacher to label, cut into excerpts."""

import csv
import gzip
import random
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from timeloom.training.hybrid.drafts import drafted, with_events
from timeloom.training.hybrid.examples import Example, Labeller
from timeloom.training.labelled import (
    closed_up,
    filings,
    members,
    read_standoff,
    silver_news,
    source_document,
    wikipedia_pages,
)
from timeloom_core.timeml.types import AnnotatedText
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timeline.drafting.draft import Draft

_EXCERPT_CHARACTERS = 6000
_WIKITEXT_JOINT = re.compile(r" @(.)@ ")
_COLLECTED = "2016-06-15"


def excerpts(corpora: Path) -> list[AnnotatedText]:
    folder = corpora / "unlabelled"
    documents = chain(
        silver_news(corpora).values(),
        _web_news(corpora),
        (AnnotatedText(text=page) for page in wikipedia_pages(corpora).values()),
        _wikitext(folder),
        _files(corpora, "enron-mixed", ".eml"),
        _masc(folder),
        _gum(folder),
        _medical(folder),
        _undated(filings(corpora).values()),
    )
    generator = random.Random(0)
    # Callers often know no reference time.
    return [
        part.model_copy(update={"reference_time": None}) if generator.random() < 0.15 else part
        for document in documents
        for part in _cut(document)
    ]


def excerpt_draft(excerpt: AnnotatedText) -> list[Draft]:
    return [drafted(RecognizeRequest(text=excerpt.text, reference_time=excerpt.reference_time), [])]


def taught_example(draft: Draft, events: dict[int, str]) -> list[Example]:
    return [Labeller(with_events(draft, events)).example()] if events else []


def _cut(document: AnnotatedText) -> Iterator[AnnotatedText]:
    text = ""
    for sentence in re.split(r"(?<=[a-z]{2}[.!?])(?=\s)", document.text):
        if len(text) + len(sentence) > _EXCERPT_CHARACTERS and text.strip():
            yield AnnotatedText(id=document.id, text=text, reference_time=document.reference_time)
            text = ""
        text += sentence[:_EXCERPT_CHARACTERS]
    if text.strip():
        yield AnnotatedText(id=document.id, text=text, reference_time=document.reference_time)


def _undated(texts: Iterable[str]) -> Iterator[AnnotatedText]:
    return (AnnotatedText(text=text, reference_time=_COLLECTED) for text in texts)


def _members(archive: Path, pattern: str) -> Iterator[str]:
    packed = members(archive).items()
    return (data.decode(errors="replace") for name, data in packed if re.search(pattern, name))


def _wikitext(folder: Path) -> Iterator[AnnotatedText]:
    for file in sorted(folder.glob("wikitext-2-*.txt.gz")):
        lines = gzip.decompress(file.read_bytes()).decode().splitlines()
        # Paragraphs that name a year are the narrative ones.
        text = "\n\n".join(line for line in lines if re.search(r"\b(1\d|20)\d\d\b", line))
        text = _WIKITEXT_JOINT.sub(r"\1", text.replace(" <unk>", ""))
        yield from _undated([closed_up(text)])


def _masc(folder: Path) -> Iterator[AnnotatedText]:
    return _undated(_members(folder / "masc.tar.gz", r"/written/(?!travel)|/court-transcript/"))


def _gum(folder: Path) -> Iterator[AnnotatedText]:
    for conllu in _members(folder / "gum.tar.gz", r"_(bio|court|interview|news)_"):
        created = re.search(r"dateCreated = (\d{4}-\d\d-\d\d)", conllu)
        text = " ".join(re.findall(r"^# text = (.*)", conllu, re.MULTILINE))
        yield AnnotatedText(text=text, reference_time=created[1] if created else None)


def _medical(folder: Path) -> Iterator[AnnotatedText]:
    with gzip.open(folder / "medical_tc_test.csv.gz", "rt", encoding="utf-8") as file:
        abstracts = dict.fromkeys(row["medical_abstract"] for row in csv.DictReader(file))
    return _undated(a for a in abstracts if re.search(r"year-old|\bcase\b|\bpresented\b", a))


def _files(corpora: Path, archive: str, suffix: str) -> Iterator[AnnotatedText]:
    for name in members(corpora / f"documents/{archive}.tar.gz"):
        if name.endswith(suffix):
            document = source_document(corpora, name)
            yield AnnotatedText(text=document.text, reference_time=document.reference_time)


def _web_news(corpora: Path) -> Iterator[AnnotatedText]:
    written = {d.id: d.reference_time for d in read_standoff(corpora, "storyline-train")}
    for document in read_standoff(corpora, "ecb-train"):
        if document.id not in written:
            yield AnnotatedText(text=document.text)
