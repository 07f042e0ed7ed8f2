"""A bug's exception may quote the text, so its message reaches neither the reply nor the log."""

import asyncio
import json

import httpx

from tests.http.support import refused
from timeloom_core.http.service import Service
from timeloom_timex.api.settings import TimexSettings


def test_a_bug_is_a_500_that_can_be_found_in_the_log(capsys):
    app = Service("buggy", "Fails.", TimexSettings(), bodies=[])

    @app.get("/count/{word}")
    async def count(word: str):
        return int(word)

    async def call():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.get("http://buggy/count/Marzipan")

    detail = refused(asyncio.run(call()), 500)
    log = capsys.readouterr().err
    entry = json.loads(log)
    assert entry["request_id"] in detail
    assert (entry["level"], entry["error"]) == ("error", "ValueError")
    assert entry["traceback"][-1].endswith("in count")
    assert "Marzipan" not in log + detail
