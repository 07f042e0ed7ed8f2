"""Matters of any size. The corpora hold 607 real messages, so the others are made.

A made message has the sender, the recipients and the length of prose of a real one. Its sentences
are the next unused ones of real news, biographies, letters and abstracts, so none is a copy.
"""

import csv
import gzip
import random
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from functools import cache
from itertools import accumulate, count, cycle, islice
from pathlib import Path
from typing import NamedTuple

from timeloom.training.labelled import members, read_standoff, wikipedia_pages
from timeloom_core.documents.readers import read_file
from timeloom_core.documents.segmenting import find_segments
from timeloom_core.timeml.corpus import read_corpus, read_split
from timeloom_timeline.drafting.prose import prose

Files = Mapping[str, bytes]

LARGEST = 10_000
THREAD_LENGTH = 8

_SENTENCE_END = re.compile(r"(?<=[a-z]{2}[.!?])\s+(?=[A-Z\"])|\n\s*\n")
_SENTENCES_A_PARAGRAPH = 3
_UNDATED = "2016-06-15"
_STANDOFF = ("tdg-train", "ecb-train", "ecb-dev", "maccrobat-train")


class Message(NamedTuple):
    author: str
    recipients: str
    sent: datetime
    subject: str
    body: str

    def as_file(self) -> bytes:
        return (
            f"From: {self.author}\nTo: {self.recipients}\nDate: {format_datetime(self.sent)}\n"
            f"Subject: {self.subject}\nContent-Type: text/plain; charset=utf-8\n\n{self.body}\n"
        ).encode()

    def answered_by(self, answer: "Message") -> "Message":
        """The answer, with all of this message below its own words, as Outlook quotes it."""
        body = (
            f"{answer.body}\n\n-----Original Message-----\nFrom: {self.author}\n"
            f"Sent: {self.sent:%A, %B %d, %Y %I:%M %p}\nTo: {self.recipients}\n"
            f"Subject: {self.subject}\n\n{self.body}"
        )
        subject = f"RE: {self.subject.removeprefix('RE: ')}"
        return answer._replace(sent=self.sent + timedelta(hours=7), subject=subject, body=body)


def real(corpora: Path, *archives: str) -> dict[str, bytes]:
    packed = (members(corpora / f"documents/{archive}.tar.gz") for archive in archives)
    return {name: data for files in packed for name, data in sorted(files.items())}


def mail(corpora: Path, size: int, skipping: int = 0) -> Files:
    """Part of the largest matter, through which the real messages are spread evenly."""
    return dict(islice(_shuffled(corpora), skipping, skipping + size))


def threads(corpora: Path, number: int) -> Files:
    """Each message quotes the whole of its thread so far. Its name does not tell its place."""
    made = _made(corpora, seed=1)
    messages = [
        message
        for _ in range(number)
        for message in accumulate(islice(made, THREAD_LENGTH), Message.answered_by)
    ]
    random.Random(0).shuffle(messages)
    return {f"{place:05}.eml": message.as_file() for place, message in enumerate(messages)}


def mailbox(files: Files) -> bytes:
    escaped = (data.replace(b"\nFrom ", b"\n>From ") for data in files.values())
    return b"".join(b"From nobody Mon Jan  1 00:00:00 2001\n%s\n\n" % data for data in escaped)


def saved(files: Files, folder: Path) -> Path:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def _shuffled(corpora: Path) -> Iterator[tuple[str, bytes]]:
    files = list(real_mail(corpora).values())
    places = dict(zip(random.Random(0).sample(range(LARGEST), len(files)), files, strict=True))
    made = _made(corpora, seed=0)
    for number in count():
        yield f"{number:05}.eml", places.get(number) or next(made).as_file()


def real_mail(corpora: Path) -> Files:
    return real(corpora, "enron-mixed", "enron-energy")


def _made(corpora: Path, seed: int) -> Iterator[Message]:
    chance = random.Random(seed)
    models, texts = (
        chance.sample(own, len(own)) for own in (_models(corpora), prose_texts(corpora))
    )
    sentences = (
        (" ".join(words), written)
        for text, written in texts
        for sentence in _SENTENCE_END.split(text)
        if (words := sentence.split())
    )
    owed = 0  # words; a message ends with a sentence, and the next ones make up for it
    for author, recipients, length in cycle(models):
        own, owed = [], owed + length
        while owed > 0 or not own:
            sentence, written = next(sentences)
            own.append(sentence)
            owed -= sentence.count(" ") + 1
        day = datetime.fromisoformat(written[:10]).replace(tzinfo=UTC)
        firsts = range(0, len(own), _SENTENCES_A_PARAGRAPH)
        yield Message(
            author,
            recipients,
            day + timedelta(minutes=chance.randrange(24 * 60)),
            " ".join(own[0].split()[:5]),
            "\n\n".join(" ".join(own[first : first + _SENTENCES_A_PARAGRAPH]) for first in firsts),
        )


@cache
def _models(corpora: Path) -> list[tuple[str, str, int]]:
    """Of each real message: its sender, its first recipients and its words of prose."""
    models = []
    for name, data in real_mail(corpora).items():
        document = read_file(data, name)[0]
        segments = [found.segment for found in find_segments(document.text, document.segments)]
        own = next(segment for segment in segments if segment.kind == "message")
        length = len(prose(document.text, segments).split())
        models.append((own.author or "", ", ".join(own.recipients[:5]), length))
    return models


@cache
def prose_texts(corpora: Path) -> list[tuple[str, str]]:
    """Each with the day on which it was written."""
    documents = [
        *read_corpus(corpora / "te3-silver/te3-silver.tar.gz"),
        *read_split(corpora, "wikiwars-train"),
        *(d for name in _STANDOFF for d in read_standoff(corpora, name)),
    ]
    with gzip.open(corpora / "unlabelled/medical_tc_test.csv.gz", "rt", encoding="utf-8") as file:
        abstracts = [row["medical_abstract"] for row in csv.DictReader(file)]
    masc = (
        d.decode(errors="replace") for d in members(corpora / "unlabelled/masc.tar.gz").values()
    )
    undated = dict.fromkeys([*wikipedia_pages(corpora).values(), *abstracts, *masc], _UNDATED)
    return list((undated | {d.text: d.reference_time or _UNDATED for d in documents}).items())
