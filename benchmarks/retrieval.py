"""What the recipe of docs/guides/retrieval.md adds to BM25's top-1 on `timeqa-train`.

Each question is asked of the paragraphs of its own page. The weight is chosen on the even pages,
and reported on the odd ones.
"""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import typer
from numpy.typing import NDArray
from rank_bm25 import BM25Okapi

import timeloom

WEIGHTS = (0, 0.25, 0.5, 1, 1.5, 2, 3)


class Question(NamedTuple):
    whole: NDArray[np.float64]  # each paragraph's BM25 for the whole question, the best being 1
    words: NDArray[np.float64]  # and for the words that the window leaves
    overlap: NDArray[np.float64]
    answers: list[int]


def tokens(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def scores(index: BM25Okapi, query: str) -> NDArray[np.float64]:
    found: NDArray[np.float64] = index.get_scores(tokens(query))
    return found / (found.max() or 1)


def questions(page: dict[str, Any]) -> Iterator[Question]:
    index = BM25Okapi([tokens(paragraph) for paragraph in page["paragraphs"]])
    abouts = [timeloom.recognize(paragraph).about for paragraph in page["paragraphs"]]
    for question in page["questions"]:
        window = timeloom.window(question["text"])
        overlap = np.array([window.overlap(about) for about in abouts])
        whole, words = scores(index, question["text"]), scores(index, window.words)
        yield Question(whole, words, overlap, question["paragraphs"])


def top_1(asked: list[Question], query: str, weight: float) -> float:
    hits = [np.argmax(getattr(q, query) + weight * q.overlap) in q.answers for q in asked]
    return 100 * float(np.mean(hits))


def main(corpora: Path) -> None:
    with gzip.open(corpora / "standoff" / "timeqa-train.jsonl.gz") as lines:
        pages = [json.loads(line) for line in lines]
    chosen_on, reported_on = (
        [question for page in pages[half::2] for question in questions(page)] for half in (0, 1)
    )
    print(f"| Top-1 of {len(reported_on)} questions | Weight | Percent |\n|---|---|---|")
    print(f"| BM25 | | {top_1(reported_on, 'whole', 0):.1f} |")
    for query in ("whole", "words"):
        weight = max(WEIGHTS, key=lambda weight: top_1(chosen_on, query, weight))
        percent = top_1(reported_on, query, weight)
        print(f"| BM25 of `{query}`, with overlap | {weight} | {percent:.1f} |")


if __name__ == "__main__":
    typer.run(main)
