"""Keeping the test sets out of training. Several corpora annotate the same texts."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.corpus import read_split
from timeloom_core.timeml.types import AnnotatedText

TEST_SPLITS = ("te3-test", "timebank-dense-test")
# Reports of one story share a quotation now and then; copies share most of their sentences.
_SHARED = 0.6


def refuse_test_documents(corpora: Path, documents: Iterable[AnnotatedText]) -> None:
    """A test document is known by its name, or by its sentences under any name."""
    tests = [document for split in TEST_SPLITS for document in read_split(corpora, split)]
    names = {document.id for document in tests}
    sentences = {sentence for document in tests for sentence in _sentences(document)}
    for document in documents:
        seen = [sentence in sentences for sentence in _sentences(document)]
        if document.id in names or sum(seen) > _SHARED * len(seen):
            raise InvalidInput(
                f"{document.id} is a test document ({' or '.join(TEST_SPLITS)}). "
                "Remove it from the training data."
            )


def _sentences(document: AnnotatedText) -> Iterator[str]:
    letters = re.sub(r"[^a-z.]", "", document.text.lower())
    return (sentence for sentence in letters.split(".") if len(sentence) > 40)
