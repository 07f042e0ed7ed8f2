"""A chronology as a file to hand over. In every format, users' text stays text."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Literal, NamedTuple

from timeloom_core.collector import collector_paused
from timeloom_core.errors import InvalidInput
from timeloom_core.wire.chronology import Chronology
from timeloom_timeline.handover.table import Table

BinaryFormat = Literal["xlsx", "docx"]
TextFormat = Literal["csv", "html", "timelinejs", "ics", "json"]
HandoverFormat = Literal[BinaryFormat, TextFormat]

_OFFICE = "application/vnd.openxmlformats-officedocument"


class Format(NamedTuple):
    module: str  # which has `as_FORMAT`, and is imported with its library on first use
    media_type: str
    suffix: str


FORMATS: dict[HandoverFormat, Format] = {
    "xlsx": Format("excel", f"{_OFFICE}.spreadsheetml.sheet", ".xlsx"),
    "docx": Format("word", f"{_OFFICE}.wordprocessingml.document", ".docx"),
    "csv": Format("rows", "text/csv", ".csv"),
    "html": Format("page", "text/html", ".html"),
    "timelinejs": Format("slides", "application/json", ".timelinejs.json"),
    "ics": Format("deadlines", "text/calendar", ".ics"),
    "json": Format("stored", "application/json", ".json"),
}


@collector_paused()
def hand_over(
    chronology: Chronology, format: HandoverFormat, texts: Mapping[str, str] | None = None
) -> str | bytes:
    """`texts` are the documents', by id, for the HTML of a chronology that does not hold them."""
    if format not in FORMATS:
        raise InvalidInput(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
    module = import_module(f"{__name__}.{FORMATS[format].module}")
    write: Callable[[Table], str | bytes] = getattr(module, f"as_{format}")
    return write(Table(chronology, texts or {}))
