"""Sections on the services: requests singly and in batches, and starting up."""

import asyncio
import os
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.load import CONNECTIONS, ROUTES, encoded, flood, send
from benchmarks.speed.systems import MODELS, RECOGNIZER, Figures, System, medians, megabytes, speed
from benchmarks.speed.tables import GROWTH, side_by_side
from benchmarks.speed.texts import Texts, growth, words
from timeloom.servers import Services, free_port, launched, running_services

LABELS = {
    "tweets": "A tweet, median ms",
    "articles": "An article, median ms",
    "chapter": "The chapter, ms",
    "book": "The book, ms",
    "dense": "Dense text, ms",
    **GROWTH,
    "flood": f"Tweets a second, on {CONNECTIONS} connections",
    "batch": "TimeBank in one batch, words per CPU-second",
    "share": "The same, % of the speed in Python",
}


def http(texts: Texts, _: Path) -> Iterator[str]:
    recognize = _served(RECOGNIZER, texts)
    columns = {"`/recognize`": recognize} | {f"`{m.name}`": _served(m, texts) for m in MODELS}
    yield side_by_side(LABELS, columns)


def start(*_: object) -> Iterator[str]:
    columns = {name: medians(_start(name) for _ in range(3)) for name in ("timex", "timeline")}
    yield side_by_side({"s": "Start to ready, s", "MB": "Idle memory, MB"}, columns)


def _start(name: str) -> Figures:
    began = time.perf_counter()
    with launched(name, free_port(), {}) as server:
        server.wait_until_loaded()
        asyncio.run(send(server, [encoded("/health")]))
        return {"s": time.perf_counter() - began, "MB": megabytes(server.process.pid, "VmRSS")}


def _served(system: System, texts: Texts) -> Figures:
    def run() -> Figures:
        with (
            Path(os.devnull).open("wb") as log,
            running_services({"TIMELOOM_LOG_LEVEL": "info"}, log=log) as services,
        ):
            return asyncio.run(_requests(services, system, texts))

    figures = medians(run() for _ in range(system.runs))
    return figures | {"share": 100 * figures["batch"] / speed(system, texts)["TimeBank"]}


async def _requests(services: Services, system: System, texts: Texts) -> Figures:
    """Up to the batch, the sets come in the order that they do in Python: the caches are alike."""
    server, options = (
        (services.timex, {})
        if system is RECOGNIZER
        else (services.timeline, {"model": system.name})
    )
    route = ROUTES[server.name]

    def singly(name: str) -> list[bytes]:
        return [encoded(route, body | options) for body in texts[name]]

    await send(server, singly("warm-up"))
    figures = {n: statistics.median(await send(server, singly(n))) for n in ("tweets", "articles")}

    batch = encoded(f"{route}/batch", {"documents": [b | options for b in texts["TimeBank"]]})
    before = _cpu_seconds(services)
    await send(server, [batch])
    figures["batch"] = words(texts["TimeBank"]) / (_cpu_seconds(services) - before)

    # The book through every model would take another minute.
    book = ["book"] if system is RECOGNIZER else []
    for name in ("chapter", *book, "dense page", "dense"):
        [figures[name]] = await send(server, singly(name))
    figures |= growth(figures)

    requests, began = singly("more tweets"), time.perf_counter()
    await flood(server, iter(requests))
    return figures | {"flood": len(requests) / (time.perf_counter() - began)}


def _cpu_seconds(services: Services) -> float:
    """Of both services, by Linux's clock for a process: psutil's hundredths are too coarse."""
    pids = (services.timex.process.pid, services.timeline.process.pid)
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in pids)
