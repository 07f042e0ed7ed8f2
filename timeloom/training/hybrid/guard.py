"""Keeping what is scored or tested out of training. Several corpora annotate the same texts."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.corpus import read_split
from timeloom_core.timeml.types import AnnotatedText

TEST_SPLITS = ("te3-test", "timebank-dense-test")
# Reports of one story share a quotation now and then; copies share most of their sentences.
_SHARED = 0.6
# The cosine of two texts' weighted stems, above which one may be the other retold.
_RETOLD = 0.18


class Guard:
    """Knows some texts by their sentences, under any name."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._sentences = {sentence for text in texts for sentence in _sentences(text)}

    def knows(self, text: str, share: float = _SHARED) -> bool:
        seen = [sentence in self._sentences for sentence in _sentences(text)]
        return sum(seen) > share * len(seen)


def refuse_test_documents(corpora: Path, documents: Iterable[AnnotatedText]) -> None:
    tests = [document for split in TEST_SPLITS for document in read_split(corpora, split)]
    names, guard = {document.id for document in tests}, Guard(test.text for test in tests)
    for document in documents:
        if document.id in names or guard.knows(document.text):
            raise InvalidInput(
                f"{document.id} is a test document ({' or '.join(TEST_SPLITS)}). "
                "Remove it from the training data."
            )


def case_texts(folder: Path) -> list[str]:
    """The texts of the regression cases that name events."""
    lines = (
        line for file in sorted(folder.glob("*.jsonl")) for line in file.read_bytes().splitlines()
    )
    return [case["text"] for case in map(json.loads, lines) if "expect" not in case]


def retellings(texts: Sequence[str], cases: Iterable[str]) -> list[int]:
    """The indexes of the texts that share many of a case's rarer words."""
    stems = list(map(_stems, texts))
    counts = Counter(stem for own in stems for stem in own)

    def weight(some: set[str]) -> float:
        return sum(math.log((2 + len(texts)) / (1 + counts[stem])) ** 2 for stem in some)

    weighed = [(case, weight(case)) for case in map(_stems, cases)]
    return [
        index
        for index, (own, size) in enumerate(zip(stems, map(weight, stems), strict=True))
        if any(weight(own & case) > _RETOLD * math.sqrt(size * other) for case, other in weighed)
    ]


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{3,}", text.lower())}


def _sentences(text: str) -> Iterator[str]:
    letters = re.sub(r"[^a-z.]", "", text.lower())
    return (sentence for sentence in letters.split(".") if len(sentence) > 40)
