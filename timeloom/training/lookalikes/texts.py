"""The real texts that the labels' offsets point into, each under a name that does not change."""

import csv
import gzip
import json
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from timeloom_core.errors import InvalidInput

ARCHIVES = (
    "unlabelled/masc",
    "unlabelled/gum",
    "unlabelled/sec-filings",
    "documents/enron-mixed",
    "documents/enron-energy",
    "documents/postmortems",
    "documents/court",
)
STAND_OFF = ("ecb-train", "maccrobat-train", "tdg-train", "timeqa-train")
_SPACED_MARK = re.compile(r" @(.)@ | ([,.;:)%]|'s\b)|([($]) | (:) (?=\d\d\b)")


def read_texts(corpora: Path) -> dict[str, str]:
    try:
        return dict([*_archived(corpora), *_articles(corpora), *_records(corpora)])
    except OSError as error:
        raise InvalidInput(f"Cannot read {error.filename}: {error.strerror}.") from error


def _archived(corpora: Path) -> Iterator[tuple[str, str]]:
    for name in ARCHIVES:
        with tarfile.open(corpora / f"{name}.tar.gz") as archive:
            for member in archive:
                if not member.name.endswith(".pdf") and (file := archive.extractfile(member)):
                    text = file.read().decode(errors="replace")
                    if member.name.endswith(".conllu"):
                        text = " ".join(re.findall(r"(?m)^# text = (.*)", text))
                    elif name.endswith("sec-filings"):
                        text = _closed_up(" ".join(re.findall(r"(?m)^\S+", text)))
                    yield member.name, text


def _articles(corpora: Path) -> Iterator[tuple[str, str]]:
    for name in ("wikitext-2-valid", "wikitext-2-test"):
        with gzip.open(corpora / f"unlabelled/{name}.txt.gz", "rt", encoding="utf-8") as file:
            for number, article in enumerate(re.split(r"\n = (?=[^=])", file.read())):
                yield f"{name}/{number}", _closed_up(article)


def _records(corpora: Path) -> Iterator[tuple[str, str]]:
    with gzip.open(corpora / "unlabelled/medical_tc_test.csv.gz", "rt", encoding="utf-8") as file:
        for number, row in enumerate(csv.DictReader(file)):
            yield f"abstracts/{number}", row["medical_abstract"]
    for name in STAND_OFF:
        with gzip.open(corpora / f"standoff/{name}.jsonl.gz", "rt", encoding="utf-8") as file:
            for number, record in enumerate(map(json.loads, file)):
                yield f"{name}/{number}", record.get("text") or "\n\n".join(record["paragraphs"])


def _closed_up(tokenised: str) -> str:
    return _SPACED_MARK.sub(lambda found: found[found.lastindex or 0], tokenised)
