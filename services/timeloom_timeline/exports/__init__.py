"""A timeline as a file. In every format, users' text stays text."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from timeloom_core.collector import collector_paused
from timeloom_core.errors import InvalidInput
from timeloom_core.offsets import OffsetUnit
from timeloom_core.wire.timeline import Timeline
from timeloom_timeline.exports.entries import Report
from timeloom_timeline.exports.markup import as_html, as_svg
from timeloom_timeline.exports.rows import as_csv
from timeloom_timeline.exports.timelinejs import as_timelinejs
from timeloom_timeline.exports.timeml import as_timeml

ExportFormat = Literal["timeml", "csv", "svg", "html", "timelinejs"]


class Format(NamedTuple):
    write: Callable[[Report], str]
    media_type: str
    suffix: str


class Export(NamedTuple):
    content: str
    media_type: str
    suffix: str


FORMATS: dict[ExportFormat, Format] = {
    "timeml": Format(as_timeml, "application/xml", ".tml"),
    "csv": Format(as_csv, "text/csv", ".csv"),
    "svg": Format(as_svg, "image/svg+xml", ".svg"),
    "html": Format(as_html, "text/html", ".html"),
    "timelinejs": Format(as_timelinejs, "application/json", ".json"),
}


@collector_paused()
def export(
    timeline: Timeline, text: str, format: ExportFormat, offset_unit: OffsetUnit | None = None
) -> Export:
    """Write out the timeline of a text. `offset_unit` is that of the request."""
    if format not in FORMATS:
        raise InvalidInput(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
    write, media_type, suffix = FORMATS[format]
    return Export(write(Report(timeline, text, offset_unit)), media_type, suffix)
