"""Extent and value F1 on the three test splits: the poster's method, then the shipped sets."""

import tempfile
from pathlib import Path
from typing import NamedTuple

import typer

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.scoring.entities import score_entities
from timeloom_core.timeml.corpus import read_split
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.ptime.candidates import Role
from timeloom_timex.ptime.training import train_set
from timeloom_timex.recognizer import Recognizer


class Corpus(NamedTuple):
    name: str
    train: str
    test: str
    own_set: str


CORPORA = [
    Corpus("TempEval-3 platinum", "te3-timex-train", "te3-test", "news"),
    Corpus("WikiWars 18-22", "wikiwars-train", "wikiwars-test", "narrative"),
    # Tweets-M's test split has the extents of Tweets, and corrected values.
    Corpus("Tweets", "tweets-train", "tweets-m-test", "social"),
]
# Strict, relaxed and value F1 on each corpus in turn.
PUBLISHED = {
    "HeidelTime": ["81.34 90.30 -", "83.10 90.30 -", "82.05 86.71 -"],
    "UWTime": ["83.10 91.40 82.4", "83.00 92.30 78.1", "78.59 87.06 -"],
    "SynTime": ["92.09 94.96 -", "80.11 92.29 -", "91.74 95.87 -"],
    "PTime": ["84.25 91.58 -", "87.21 96.37 -", "93.50 98.53 -"],
}


def measure(recognizer: Recognizer, patterns: str, corpora: Path, split: str) -> list[str]:
    pairs = []
    for document in read_split(corpora, split):
        request = RecognizeRequest(
            text=document.text, reference_time=document.reference_time, patterns=patterns
        )
        pairs.append((document.timexes, recognizer.recognize(request).timexes))
    return [f"{score.f1:.2f}" for score in score_entities(pairs, ["value"]).values()]


def main(corpora: Path) -> None:
    for index, corpus in enumerate(CORPORA):
        rows = [(f"{name}, published", *row[index].split()) for name, row in PUBLISHED.items()]
        with tempfile.TemporaryDirectory() as folder:
            sources = {Role.MAIN: [corpora / "splits" / f"{corpus.train}.txt"]}
            poster = train_set(sources, Path(folder, "poster"), "poster", EnglishAnalyser.load())
            recognizer = Recognizer(Path(folder))
            for name, label in [
                ("poster", f"PTime as on the poster, rho {poster.settings['rho']}"),
                (corpus.own_set, f"Timeloom `{corpus.own_set}`"),
                ("general", "Timeloom `general`"),
            ]:
                rows.append((label, *measure(recognizer, name, corpora, corpus.test)))
        print(f"\n| {corpus.name} | Strict F1 | Relaxed F1 | Value F1 |\n|---|---|---|---|")
        for row in rows:
            print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    typer.run(main)
