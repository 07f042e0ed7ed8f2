"""Prose of many genres for the teacher to label, cut into excerpts."""

import csv
import gzip
import random
import re
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from timeloom_core.timeml.corpus import read_corpus
from timeloom_core.timeml.types import AnnotatedText

_EXCERPT_CHARACTERS = 2000
# WikiText and the SEC filings come tokenised.
_SPACE_TO_CLOSE = re.compile(r" (?=[.,;:!?)%]|'s\b)|(?<=[($]) ")
_WIKITEXT_JOINT = re.compile(r" @(.)@ ")
_COLLECTED = "2016-06-15"


def excerpts(corpora: Path, characters: int, seed: int) -> list[AnnotatedText]:
    """About so many characters in all, shared out among the sources."""
    folder = corpora / "unlabelled"
    sources = [
        (0.42, read_corpus(corpora / "te3-silver/te3-silver.tar.gz")),
        (0.22, _wikitext(folder)),
        (0.20, _masc(folder)),
        (0.07, _gum(folder)),
        (0.07, _medical(folder)),
        (0.02, _filings(folder)),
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
    with tarfile.open(archive) as files:
        for member in files:
            if re.search(pattern, member.name) and (file := files.extractfile(member)):
                yield file.read().decode(errors="replace")


def _wikitext(folder: Path) -> Iterator[AnnotatedText]:
    for file in sorted(folder.glob("wikitext-2-*.txt.gz")):
        lines = gzip.decompress(file.read_bytes()).decode().splitlines()
        # Paragraphs that name a year are the narrative ones.
        text = "\n\n".join(line for line in lines if re.search(r"\b(1\d|20)\d\d\b", line))
        text = _WIKITEXT_JOINT.sub(r"\1", text.replace(" <unk>", ""))
        yield from _undated([_SPACE_TO_CLOSE.sub("", text)])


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


def _filings(folder: Path) -> Iterator[AnnotatedText]:
    for columns in _members(folder / "sec-filings.tar.gz", r"FIN\d"):
        words = re.findall(r"^\S+", columns, re.MULTILINE)
        yield from _undated([_SPACE_TO_CLOSE.sub("", " ".join(words))])
