"""Prose of many genres for the teacher to label, cut into excerpts."""

import csv
import gzip
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from timeloom.training.labelled import (
    closed_up,
    filings,
    members,
    read_standoff,
    source_document,
    wikipedia_pages,
)
from timeloom_core.timeml.corpus import read_corpus
from timeloom_core.timeml.types import AnnotatedText

_EXCERPT_CHARACTERS = 2000
_WIKITEXT_JOINT = re.compile(r" @(.)@ ")
_COLLECTED = "2016-06-15"


def excerpts(corpora: Path, characters: int, seed: int) -> list[AnnotatedText]:
    """About so many characters in all, shared out among the sources."""
    folder = corpora / "unlabelled"
    sources = [
        (0.34, read_corpus(corpora / "te3-silver/te3-silver.tar.gz")),
        (0.10, _web_news(corpora)),
        (0.16, (AnnotatedText(text=page) for page in wikipedia_pages(corpora).values())),
        (0.05, _wikitext(folder)),
        (0.10, _files(corpora, "enron-mixed", ".eml")),
        (0.11, _masc(folder)),
        (0.06, _gum(folder)),
        (0.06, _medical(folder)),
        (0.02, _undated(filings(corpora).values())),
    ]
    generator = random.Random(seed)
    chosen = []
    for share, documents in sources:
        parts = [part for document in documents for part in _cut(document)]
        generator.shuffle(parts)
        room = share * characters
        for part in parts:
            if (room := room - len(part.text)) < 0:
                break
            # Callers often know no reference time.
            unknown = generator.random() < 0.2
            chosen.append(part.model_copy(update={"reference_time": None}) if unknown else part)
    return chosen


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
