"""The `timeloom` command, run as a user runs it."""

import io
import sys
from typing import NamedTuple
from unittest import mock

import pytest

from timeloom.cli import main

COMMAND = [sys.executable, "-m", "timeloom"]


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def timeloom(*arguments, stdin=b""):
    """In this process, so that the models load once for all the tests."""
    streams = {
        name: io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", write_through=True)
        for name, content in [("stdin", stdin), ("stdout", b""), ("stderr", b"")]
    }
    with (
        mock.patch.multiple(sys, argv=["timeloom", *map(str, arguments)], **streams),
        mock.patch.dict("os.environ"),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    out, err = (streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr"))
    return Outcome(ended.value.code, out, err)
