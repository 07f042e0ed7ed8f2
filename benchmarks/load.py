"""Measure both services under load: their latencies, and whether their memory grows."""

import asyncio
import json
import os
import random
import statistics
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from datetime import date, timedelta
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import available_timezones

import psutil
import typer

from timeloom.servers import LOOPBACK, Server, Services, running_services
from timeloom_core.timeml.corpus import read_split

Body = dict[str, Any]

CONNECTIONS = 8
BOOK_CHARACTERS = 300_000
ROUTES = {"timex": "/recognize", "timeline": "/timeline"}


def encoded(path: str, body: Body | None = None) -> bytes:
    """A whole HTTP request. A client library would cost more than the server under test."""
    method, content = ("GET", b"") if body is None else ("POST", json.dumps(body).encode())
    head = f"{method} {path} HTTP/1.1\r\nHost: load\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(content)}\r\n\r\n".encode() + content


async def send(server: Server, requests: Iterable[bytes], pause: float = 0) -> list[float]:
    """Each request in turn on one connection. Returns their times in milliseconds."""
    reader, writer = await asyncio.open_connection(LOOPBACK, urlsplit(server.url).port)
    times = []
    try:
        for request in requests:
            started = time.perf_counter()
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            length = int(head.partition(b"content-length:")[2].split()[0])
            answer = await reader.readexactly(length)
            times.append(1000 * (time.perf_counter() - started))
            if not head.startswith(b"HTTP/1.1 200"):
                raise RuntimeError(f"The {server.name} service answered {answer!r}")
            if pause:
                await asyncio.sleep(pause)
    finally:
        writer.close()
    return times


async def flood(server: Server, requests: Iterator[bytes]) -> list[float]:
    each = await asyncio.gather(*(send(server, requests) for _ in range(CONNECTIONS)))
    return list(chain.from_iterable(each))


@asynccontextmanager
async def kept_busy(server: Server, *streams: Sequence[bytes]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(send(server, cycle(stream))) for stream in streams]
    yield
    for task in tasks:
        if not task.cancel():
            task.result()


def megabytes(server: Server) -> str:
    return f"{psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB"


def row(measure: str, *figures: str) -> None:
    print(f"| {measure} | {' | '.join(figures)} |", flush=True)


async def crowded(server: Server, bodies: Sequence[Body]) -> str:
    times = await flood(server, (encoded(ROUTES[server.name], body) for body in bodies))
    return f"{statistics.median(times):.1f} ms; {statistics.quantiles(times, n=100)[-1]:.1f} ms"


async def waits(server: Server, probe: bytes, *load: Sequence[Body]) -> str:
    streams = [[encoded(ROUTES[server.name], body) for body in bodies] for bodies in load]
    async with kept_busy(server, *streams):
        times = await send(server, [probe] * 200, pause=0.03)
    return f"{statistics.median(times):.0f} ms; {max(times):.0f} ms"


def varied(tweets: Sequence[Body]) -> Iterator[Body]:
    """No two alike, in any of the ways that a cache might be keyed by."""
    chance, zones = random.Random(0), sorted(available_timezones())
    for tweet in cycle(tweets):
        day = date(1900, 1, 1) + timedelta(chance.randrange(60_000))
        word = "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=9))
        yield {
            "text": f"{tweet['text']} {word} left on {day:%d %B %Y}.",
            "reference_time": str(day + timedelta(chance.randrange(400))),
            "timezone": chance.choice(zones),
            "rho": chance.uniform(0.8, 1) if chance.random() < 0.01 else None,
        }


async def growth(server: Server, tweets: Sequence[Body], count: int) -> str:
    requests = (encoded(ROUTES[server.name], body) for body in varied(tweets))
    sizes = []
    for _ in range(4):
        await flood(server, islice(requests, count // 4))
        sizes.append(megabytes(server))
    return f"{', '.join(sizes)} ({count:,} requests)"


async def measure(
    services: Services, tweets: list[Body], articles: list[Body], timeline_requests: int
) -> None:
    timex, timeline = both = services.timex, services.timeline
    book = [{"text": "\n\n".join(body["text"] for body in articles)[:BOOK_CHARACTERS]}]
    for name, bodies in (("Tweets", tweets), ("Articles", articles)):
        row(
            f"{name} on {CONNECTIONS} connections: median; 99th percentile",
            *[await crowded(s, bodies) for s in both],
        )
    row(
        "Memory after each quarter of a run of varied requests",
        await growth(timex, tweets, 100_000),
        await growth(timeline, tweets, timeline_requests),
    )
    row(
        "A tweet while books are in work: median; worst",
        *[await waits(s, encoded(ROUTES[s.name], tweets[0]), book, book) for s in both],
    )
    row(
        "`/health` under books, articles and tweets: median; worst",
        *[await waits(s, encoded("/health"), *[book, articles, tweets] * 2) for s in both],
    )


def main(corpora: Path, timeline_requests: int = 2_000) -> None:
    tweets, articles = (
        [{"text": d.text, "reference_time": d.reference_time} for d in read_split(corpora, split)]
        for split in ("tweets-train", "te3-timex-train")
    )
    row("Measure", "Timex service", "Timeline service, `hybrid`")
    print("|---|---|---|")
    with (
        Path(os.devnull).open("wb") as log,
        running_services({"TIMELOOM_LOG_LEVEL": "info"}, log=log) as services,
    ):
        asyncio.run(measure(services, tweets, articles, timeline_requests))


if __name__ == "__main__":
    typer.run(main)
