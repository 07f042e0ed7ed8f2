"""What is timed. No two sets share a text, so a process that is sent each once sees none twice."""

import random
import re
import tarfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Self

from benchmarks.load import Body
from timeloom_core.timeml.corpus import read_corpus, read_split
from timeloom_core.timeml.types import AnnotatedText

BOOK_WORDS = 150_000
DENSE_WORDS = 15_000
ARTICLE_WORDS = range(450, 550)
WRITTEN = "2016-06-15"
# Each long set, and one of the same kind that is a tenth of its size.
TENTHS = {"book": "chapter", "dense": "dense page"}

_PROSE = re.compile("/(blog|essays|fiction|govt-docs|journal|newspaper|non-fiction|travel-guides)/")
_DENSE_SENTENCES = (
    "On {0:%d %B %Y} she sailed, and she landed {1} days later.",
    "The fault began at {0:%H:%M} on {0:%Y-%m-%d} and lasted {1} minutes.",
    "They met on {0:%b %d}, signed the next {0:%A} and paid in {0:%Y}.",
    "He was admitted {0:%m/%d/%Y} and dosed every {1} hours.",
    "Sales rose from {0:%B %Y} until {1} weeks ago.",
)


@dataclass(frozen=True, eq=False)
class Texts:
    corpora: Path
    sets: dict[str, list[Body]]
    scored: list[AnnotatedText]
    thinning: int = 1

    @classmethod
    def read(cls, corpora: Path, scored_split: str) -> Self:
        tweets = _bodies(read_split(corpora, "tweets-train"))
        news = _bodies(read_corpus(corpora / "te3-silver/te3-silver.tar.gz"))
        articles = [body for body in news if words([body]) in ARTICLE_WORDS]
        paragraphs = _paragraphs(corpora / "unlabelled/masc.tar.gz")
        # The chapter is drawn from all through the book, so the two differ only in size.
        chapter = paragraphs[::11]
        del paragraphs[::11]
        sets = {
            "warm-up": _bodies(read_corpus(corpora / "aquaint")),
            "tweets": tweets[:200],
            "more tweets": tweets[200:],
            "articles": articles[:20],
            "TimeBank": _bodies(read_split(corpora, "te3-timex-train")),
            "news": news,
            "chapter": _joined(chapter, BOOK_WORDS // 10),
            "book": _joined(paragraphs, BOOK_WORDS),
            "dense page": _joined(_dense(seed=0), DENSE_WORDS // 10),
            "dense": _joined(_dense(seed=1), DENSE_WORDS),
        }
        return cls(corpora, sets, read_split(corpora, scored_split))

    def __getitem__(self, name: str) -> list[Body]:
        return self.sets[name]

    def thinned(self, factor: int) -> Self:
        """One text in so many from each set, or that share of a set's only text."""
        sets = {
            name: bodies[::factor]
            if len(bodies) > 1
            else _joined(bodies[0]["text"].split("\n\n"), words(bodies) // factor)
            for name, bodies in self.sets.items()
        }
        return replace(self, sets=sets, thinning=self.thinning * factor)


def growth(times: Mapping[str, float]) -> dict[str, float]:
    """For each long set that was timed, its time over that of its tenth."""
    return {
        f"{name} growth": times[name] / times[tenth]
        for name, tenth in TENTHS.items()
        if name in times
    }


def words(bodies: Iterable[Body]) -> int:
    return sum(len(body["text"].split()) for body in bodies)


def body_of(document: AnnotatedText) -> Body:
    return {"text": document.text, "reference_time": document.reference_time}


def _bodies(documents: Iterable[AnnotatedText]) -> list[Body]:
    return list(map(body_of, documents))


def _paragraphs(masc: Path) -> list[str]:
    with tarfile.open(masc) as archive:
        prose = "\n\n".join(
            file.read().decode(errors="replace")
            for member in archive
            if _PROSE.search(member.name) and (file := archive.extractfile(member))
        )
    return [" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", prose)]


def _dense(seed: int) -> Iterable[str]:
    chance = random.Random(seed)
    while True:
        moment = datetime(1900, 1, 1) + timedelta(minutes=chance.randrange(60_000_000))
        yield chance.choice(_DENSE_SENTENCES).format(moment, chance.randrange(2, 60))


def _joined(paragraphs: Iterable[str], size: int) -> list[Body]:
    """A set of one text, of so many words."""
    kept = []
    for paragraph in paragraphs:
        taken = paragraph.split()[:size]
        kept.append(" ".join(taken))
        if not (size := size - len(taken)):
            return [{"text": "\n\n".join(kept), "reference_time": WRITTEN}]
    raise ValueError(f"The text is {size:,} words short.")
