"""Model work: off the event loop, in a bounded queue, and stopped when nobody waits for it."""

import asyncio
import contextvars
from bisect import bisect
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request

from timeloom_core import deadline
from timeloom_core.collector import collector_paused
from timeloom_core.http import metrics
from timeloom_core.stages import stage
from timeloom_core.wire.problem import Overloaded
from timeloom_core.wire.service import Limits

Result = TypeVar("Result")

# Characters at which work moves to the next lane: messages, articles, reports, books.
_LANE_STARTS = (2_000, 20_000, 200_000)
# What even an empty request counts for, which bounds the number waiting.
_LEAST_CHARACTERS = 500
# Most requests are answered sooner, and are spared the task that listens for a hang-up.
_LISTEN_AFTER_SECONDS = 0.05


class Lane:
    """One thread, which takes work of like size in the order of arrival."""

    def __init__(self) -> None:
        self.characters = 0
        self._thread = ThreadPoolExecutor(1, "lane")

    async def run(self, work: Callable[[], Result]) -> Result:
        queued = ExitStack()
        queued.enter_context(stage("queue"))

        def start() -> Result:
            queued.close()
            # The result is freed within the pause, so no collection stops the loop to scan it.
            with collector_paused():
                return work()

        context = contextvars.copy_context()
        return await asyncio.get_running_loop().run_in_executor(self._thread, context.run, start)


class WorkQueue:
    """Work is sorted into lanes by size, so a short request never waits behind a book."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._lanes = [Lane() for _ in range(len(_LANE_STARTS) + 1)]

    @asynccontextmanager
    async def admit(self, request: Request, characters: int) -> AsyncIterator[Lane]:
        """Hold a place for a request whose body has been read, until its deadline at most."""
        lane = self._lanes[bisect(_LANE_STARTS, characters)]
        share, limit = max(characters, _LEAST_CHARACTERS), self._limits.max_queued_characters
        if lane.characters and lane.characters + share > limit:
            raise Overloaded(
                f"{lane.characters:,} characters are waiting; the limit is {limit:,} "
                "(max_queued_characters). Try again shortly."
            )
        metrics.CHARACTERS.inc(characters)
        lane.characters += share
        allowed = deadline.Deadline(self._limits.timeout_seconds)
        timeout = asyncio.timeout(allowed.seconds)
        caller = _Caller(request, timeout)
        with allowed.applied():
            try:
                async with timeout:
                    yield lane
            except TimeoutError:
                if caller.hung_up:
                    raise ClientDisconnect from None
                allowed.cancel()
                deadline.check()
            finally:
                allowed.cancel()
                caller.stop_listening()
                lane.characters -= share


class _Caller:
    """Brings a timeout forward to the moment at which the caller hangs up."""

    def __init__(self, request: Request, timeout: asyncio.Timeout) -> None:
        self.hung_up = False
        self._request = request
        self._timeout = timeout
        self._pending: asyncio.TimerHandle | asyncio.Task[None]
        self._pending = asyncio.get_running_loop().call_later(_LISTEN_AFTER_SECONDS, self._start)

    def stop_listening(self) -> None:
        self._pending.cancel()

    def _start(self) -> None:
        self._pending = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass
        self.hung_up = True
        if not self._timeout.expired():
            self._timeout.reschedule(0)
