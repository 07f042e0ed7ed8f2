"""Sections on the Python interface: recognition beside the peers, timelines and exports."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import timeloom
from benchmarks.speed.plot import draw
from benchmarks.speed.systems import (
    MODELS,
    PEERS,
    RECOGNIZER,
    Figures,
    milliseconds,
    speed,
    timex_f1,
)
from benchmarks.speed.tables import FOR_TEN_TIMES, GROWTH, number, side_by_side
from benchmarks.speed.texts import Texts
from timeloom import engines
from timeloom_core.timeml.corpus import read_split
from timeloom_timeline.assembly.requests import request_from
from timeloom_timeline.exports import FORMATS

PLOT = Path("images/speed-f1.svg")

F1 = {"strict": "Strict F1", "relaxed": "Relaxed F1", "value": "Value F1"}
RATES = {
    "TimeBank": "TimeBank, words per CPU-second",
    "book": "The book, words per CPU-second",
    "dense": "Dense text, words per CPU-second",
}
TIMES = {"tweets": "A tweet, ms", "articles": "An article, ms"}
FOOTPRINT = {
    "start": "Start to first answer, s",
    "idle": "Memory then, MB",
    "peak": "Peak memory, MB",
}
SPEED = RATES | TIMES | GROWTH | FOOTPRINT


def recognition(texts: Texts, docs: Path) -> Iterator[str]:
    columns = {s.name: timex_f1(s, texts) | speed(s, texts) for s in (RECOGNIZER, *PEERS)}
    print(f"For docs/evaluation.md:\n\n{side_by_side(F1, columns)}\n")
    draw(columns, docs / PLOT)
    yield f"![Each system's F1 against its speed]({PLOT})"
    ours = columns[RECOGNIZER.name]["TimeBank"]
    for peer in PEERS:
        columns[peer.name]["against"] = ours / columns[peer.name]["TimeBank"]
    yield side_by_side({"against": "Timeloom's speed on TimeBank against it"} | SPEED, columns)


def timelines(texts: Texts, _: Path) -> Iterator[str]:
    yield side_by_side(SPEED, {f"`{model.name}`": speed(model, texts) for model in MODELS})
    yield f"Given TimeBank's own entities and links, `tl2rtl` solves {_given_links(texts)}."


def _given_links(texts: Texts) -> str:
    documents = read_split(texts.corpora, "te3-timex-train")
    requests = [request_from(d, use_links=True, model="tl2rtl") for d in documents]
    started = time.process_time()
    for request in requests:
        engines.builder().build(request)
    links = sum(len(request.tlinks) for request in requests)
    return f"{number(links / (time.process_time() - started))} links per CPU-second"


def exports(texts: Texts, _: Path) -> Iterator[str]:
    built = {name: timeloom.timeline(**texts[name][0]) for name in ("articles", "chapter", "book")}
    rows = len(built["book"].events) / len(built["chapter"].events)
    columns: dict[str, Figures] = {}
    for format in ("json", *FORMATS):
        times = milliseconds(
            {
                name: t.model_dump_json if format == "json" else partial(t.export, format)
                for name, t in built.items()
            }
        )
        columns[f"`{format}`"] = times | {"growth": times["book"] / times["chapter"] * 10 / rows}
    labels = {"articles": "An article, ms", "book": "The book, ms", "growth": FOR_TEN_TIMES}
    yield side_by_side(labels, columns)
