"""Timeloom's Python calls and the peers, all measured the same way through worker.py."""

import json
import multiprocessing
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.load import Body
from benchmarks.speed.texts import WRITTEN, Texts, body_of, growth, words
from timeloom_core.scoring.entities import score_entities
from timeloom_core.timeml.types import Timex

Figures = dict[str, float]

HERE = Path(__file__).parent
PEERS_HOME = Path("build/peers").absolute()
_OURS = (sys.executable, "-P", HERE / "worker.py", "timeloom")
_THEIRS = (PEERS_HOME / "bin/python", "-P", HERE / "worker.py")
GREETING = {"text": "She left on Friday.", "reference_time": WRITTEN}


class System(NamedTuple):
    name: str
    command: tuple[str | Path, ...]
    runs: int = 1  # each in a fresh process
    thinning: int = 1  # for one too slow to be given all the text


RECOGNIZER = System("Timeloom", _OURS, runs=3)
MODELS = [System(name, (*_OURS, name)) for name in ("hybrid", "tl2rtl", "c-tlm", "s-tlm")]
PEERS = [
    System("HeidelTime", (*_THEIRS, "heideltime"), thinning=10),
    System("dateparser", (*_THEIRS, "dateparser")),
    System("chrono-node", ("node", HERE / "peers/chrono.cjs"), runs=3),
    System("datefinder", (*_THEIRS, "datefinder"), runs=3),
]


class Worker(NamedTuple):
    process: subprocess.Popen[str]

    def ask(self, documents: Sequence[Body], *, with_spans: bool = False) -> list[dict[str, Any]]:
        job = {"documents": documents, "with_spans": with_spans}
        print(json.dumps(job), file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()):
            raise RuntimeError(f"{self.process.args} stopped.")
        return json.loads(line)

    def seconds(self, documents: Sequence[Body]) -> list[float]:
        return [answer["seconds"] for answer in self.ask(documents)]


@contextmanager
def started(system: System) -> Iterator[Worker]:
    environment = os.environ | {"NODE_PATH": str(PEERS_HOME / "node_modules")}
    with subprocess.Popen(
        system.command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        yield Worker(process)


@cache
def speed(system: System, texts: Texts) -> Figures:
    """Milliseconds for short texts, words per CPU-second for long ones, growth and megabytes."""
    return medians(_run(system, texts.thinned(system.thinning)) for _ in range(system.runs))


def _run(system: System, texts: Texts) -> Figures:
    began = time.perf_counter()
    with started(system) as worker:
        worker.ask([GREETING])
        pid = worker.process.pid
        figures = {"start": time.perf_counter() - began, "idle": megabytes(pid, "VmRSS")}
        worker.ask(texts["warm-up"])
        for name in ("tweets", "articles"):
            figures[name] = 1000 * statistics.median(worker.seconds(texts[name]))
        long = ("TimeBank", "chapter", "book", "dense page", "dense")
        seconds = {name: sum(worker.seconds(texts[name])) for name in long}
        rates = {name: words(texts[name]) / seconds[name] for name in long}
        return figures | rates | growth(seconds) | {"peak": megabytes(pid, "VmHWM")}


def timex_f1(system: System, texts: Texts) -> Figures:
    """Strict and relaxed F1, and value F1 for a system that gives TIMEX3 values."""
    with started(system) as worker:
        answers = worker.ask(list(map(body_of, texts.scored)), with_spans=True)
    found = [
        [Timex(id="", start=s, end=e, text="", type="DATE", value=v) for s, e, v in answer["spans"]]
        for answer in answers
    ]
    attributes = ["value"] if any(timex.value for timexes in found for timex in timexes) else []
    gold = (document.timexes for document in texts.scored)
    scores = score_entities(zip(gold, found, strict=True), attributes)
    return {name: score.f1 for name, score in scores.items()}


def afresh(measure: Callable[..., Figures], *arguments: object) -> Figures:
    """In a new process, whose caches hold nothing of an earlier measure."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


def timed(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    work()
    return clock() - began


def milliseconds(works: Mapping[str, Callable[[], object]]) -> Figures:
    """Of this process's CPU: medians of five, taken in turn.

    So what slows one slows all, and a small one is not timed from the processor's cache alone.
    """
    return medians(
        {name: 1000 * timed(work, time.process_time) for name, work in works.items()}
        for _ in range(5)
    )


def medians(runs: Iterable[Figures]) -> Figures:
    runs = list(runs)
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def megabytes(pid: int, field: str) -> float:
    """psutil does not give the peak on Linux."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / 1e6
