"""A timeline as a file. In every format, users' text stays text."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from timeloom_core.collector import collector_paused
from timeloom_core.offsets import OffsetUnit
from timeloom_core.wire.timeline import Timeline
from timeloom_timeline.exports.entries import Report
from timeloom_timeline.exports.formats import Format, writer

ExportFormat = Literal["timeml", "csv", "svg", "html", "timelinejs"]


class Export(NamedTuple):
    content: str
    media_type: str
    suffix: str


FORMATS: dict[ExportFormat, Format] = {
    "timeml": Format("timeml", "application/xml", ".tml"),
    "csv": Format("rows", "text/csv", ".csv"),
    "svg": Format("markup", "image/svg+xml", ".svg"),
    "html": Format("markup", "text/html", ".html"),
    "timelinejs": Format("timelinejs", "application/json", ".json"),
}


@collector_paused()
def export(
    timeline: Timeline, text: str, format: ExportFormat, offset_unit: OffsetUnit | None = None
) -> Export:
    """Write out the timeline of a text. `offset_unit` is that of the request."""
    write: Callable[[Report], str] = writer(__name__, FORMATS, format)
    _, media_type, suffix = FORMATS[format]
    return Export(write(Report(timeline, text, offset_unit)), media_type, suffix)
