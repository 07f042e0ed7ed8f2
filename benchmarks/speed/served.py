"""The section on the services: requests singly and in batches, and starting up."""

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
    "book": "The book, ms",
    "book growth": GROWTH["book growth"],
    "flood": f"Tweets a second, on {CONNECTIONS} connections",
    "batch": "TimeBank in one batch, words per CPU-second",
    "share": "The same, % of the speed in Python",
    "start": "Start to ready, s",
    "idle": "Memory then, MB",
}


def http(texts: Texts, _: Path) -> Iterator[str]:
    columns = {"`/recognize`": _served(RECOGNIZER, texts), "`/timeline`": _served(MODELS[0], texts)}
    for figures, name in zip(columns.values(), ("timex", "timeline"), strict=True):
        figures |= medians(_start(name) for _ in range(3))
    yield side_by_side(LABELS, columns)


def _start(name: str) -> Figures:
    began = time.perf_counter()
    with launched(name, free_port(), {}) as server:
        server.wait_until_loaded()
        asyncio.run(send(server, [encoded("/health")]))
        return {
            "start": time.perf_counter() - began,
            "idle": megabytes(server.process.pid, "VmRSS"),
        }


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
    server = services.timex if system is RECOGNIZER else services.timeline
    route = ROUTES[server.name]

    def singly(name: str) -> list[bytes]:
        return [encoded(route, body) for body in texts[name]]

    await send(server, singly("warm-up"))
    figures = {n: statistics.median(await send(server, singly(n))) for n in ("tweets", "articles")}

    batch = encoded(f"{route}/batch", {"documents": texts["TimeBank"]})
    before = _cpu_seconds(services)
    await send(server, [batch])
    figures["batch"] = words(texts["TimeBank"]) / (_cpu_seconds(services) - before)

    for name in ("chapter", "book"):
        [figures[name]] = await send(server, singly(name))
    figures |= growth(figures)

    requests, began = singly("more tweets"), time.perf_counter()
    await flood(server, iter(requests))
    return figures | {"flood": len(requests) / (time.perf_counter() - began)}


def _cpu_seconds(services: Services) -> float:
    """Of both services, by Linux's clock for a process: psutil's hundredths are too coarse."""
    pids = (services.timex.process.pid, services.timeline.process.pid)
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in pids)
