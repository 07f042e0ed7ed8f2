"""A chronology as a file to hand over. In every format, users' text stays text."""

from collections.abc import Callable, Mapping
from typing import Literal

from timeloom_core.collector import collector_paused
from timeloom_core.wire.chronology import Chronology
from timeloom_timeline.exports.formats import Format, writer
from timeloom_timeline.handover.table import Table

BinaryFormat = Literal["xlsx", "docx"]
TextFormat = Literal["csv", "html", "timelinejs", "ics", "json"]
HandoverFormat = Literal[BinaryFormat, TextFormat]

_OFFICE = "application/vnd.openxmlformats-officedocument"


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
    write: Callable[[Table], str | bytes] = writer(__name__, FORMATS, format)
    return write(Table(chronology, texts or {}))
