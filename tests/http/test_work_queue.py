"""The queue, driven by work that ends only when the test says so."""

import asyncio
import threading

import pytest
from starlette.requests import ClientDisconnect, Request

from tests.http.support import eventually
from timeloom_core import deadline
from timeloom_core.errors import DeadlineExceeded
from timeloom_core.http.replies import refusal
from timeloom_core.http.work import WorkQueue
from timeloom_core.wire.problem import Overloaded, Problem
from timeloom_core.wire.service import Limits

BOOK, MESSAGE = 600_000, 100


class Call:
    """A request whose work loops, checking its deadline, until it is released or stopped."""

    def __init__(self, queue, characters):
        self.release, self.started, self.stopped = (threading.Event() for _ in range(3))
        self.hang_up = asyncio.Event()
        self.answer = asyncio.create_task(self._submit(queue, characters))

    async def _submit(self, queue, characters):
        async with queue.admit(Request({"type": "http"}, self._receive), characters) as lane:
            return await lane.run(self._work)

    async def _receive(self):
        await self.hang_up.wait()
        return {"type": "http.disconnect"}

    def _work(self):
        self.started.set()
        try:
            while not self.release.wait(0.005):
                deadline.check()
            return "done"
        finally:
            self.stopped.set()

    async def finish(self):
        self.release.set()
        return await self.answer


def work_queue(**limits):
    return WorkQueue(Limits(max_characters=BOOK, max_queued_characters=2 * BOOK, **limits))


def test_a_full_lane_sheds_books_but_not_messages_and_then_recovers():
    async def scenario():
        queue = work_queue()
        working, waiting, shed = (Call(queue, BOOK) for _ in range(3))
        with pytest.raises(Overloaded) as refused:
            await shed.answer
        response = refusal(Problem.of(refused.value))
        assert (response.status_code, response.headers["retry-after"]) == (429, "1")

        assert await Call(queue, MESSAGE).finish() == "done"
        assert not waiting.started.is_set()
        for call in (working, waiting):
            assert await call.finish() == "done"
        assert await Call(queue, BOOK).finish() == "done"

    asyncio.run(scenario())


def test_work_stops_at_its_deadline():
    async def scenario():
        call = Call(work_queue(timeout_seconds=0.05), BOOK)
        with pytest.raises(DeadlineExceeded, match=r"0\.05 s"):
            await call.answer
        eventually(lambda: call.stopped.is_set() == call.started.is_set())

    asyncio.run(scenario())


def test_work_stops_or_never_starts_when_its_caller_hangs_up():
    async def scenario():
        queue = work_queue()
        working, waiting = Call(queue, BOOK), Call(queue, BOOK)
        await asyncio.to_thread(working.started.wait)
        for call in (waiting, working):
            call.hang_up.set()
            with pytest.raises(ClientDisconnect):
                await call.answer
        assert await Call(queue, BOOK).finish() == "done"
        assert working.stopped.is_set()
        assert not waiting.started.is_set()

    asyncio.run(scenario())
