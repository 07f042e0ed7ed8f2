"""Logs: one JSON object a line on standard error, with the request's id and never its text."""

import logging
import sys
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from pydantic_core import to_json

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class Log(logging.Handler):
    """Requests call `write`, at a third of the cost of a record; libraries' records end there."""

    def __init__(self, service: str, level: str) -> None:
        super().__init__(level.upper())
        self._service = service

    def write(self, level: int, message: str, **fields: object) -> None:
        if level >= self.level:
            entry = {
                "time": datetime.now(UTC),
                "level": logging.getLevelName(level).lower(),
                "service": self._service,
                "request_id": request_id.get(),
                "message": message,
            }
            sys.stderr.write(to_json(entry | fields).decode() + "\n")

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        self.write(record.levelno, record.getMessage(), **(describe(error) if error else {}))


def describe(error: BaseException) -> dict[str, object]:
    """An exception's class and frames. Its message is left out, since it may quote the text."""
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "error": type(error).__name__,
        "traceback": [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames],
    }
