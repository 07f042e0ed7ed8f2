"""The SVG and HTML exports. The word-by-word page shows the HTML export's own markup."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from timeloom_core.timeml.writer import xml_safe
from timeloom_core.wire.timeline import TimelineTimex
from timeloom_timeline.exports.drawing import draw
from timeloom_timeline.exports.entries import Entry, Report

_LINE_LENGTH = 130
_HERE = Path(__file__).parent
LOADER = FileSystemLoader([_HERE / "templates", _HERE.parent / "web"])
TEMPLATES = Environment(
    loader=LOADER,
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters["percent"] = "{:.2%}".format
# SVG does not wrap text.
TEMPLATES.filters["lines"] = lambda paragraphs, opening="": [
    line
    for paragraph in paragraphs
    for line in textwrap.wrap(opening + paragraph, _LINE_LENGTH, break_on_hyphens=False)
]


class Piece(NamedTuple):
    """A stretch of the text: plain, an event or a time expression."""

    text: str
    entry: Entry | None = None
    timex: TimelineTimex | None = None


def as_svg(report: Report) -> str:
    return _rendered("timeline.svg", report)


def as_html(report: Report) -> str:
    return _rendered("report.html", report)


def _rendered(template: str, report: Report) -> str:
    timeline = report.timeline
    # Callers' ids may hold anything, so the markup refers to entities by keys of its own.
    keys = {event.id: f"e{n}" for n, event in enumerate(timeline.events, 1)}
    keys |= {timex.id: f"t{n}" for n, timex in enumerate(timeline.timexes, 1)}
    markup = TEMPLATES.get_template(template).render(
        report=report,
        drawing=draw(report),
        pieces=_pieces(report),
        keys=keys,
    )
    return xml_safe(markup)


def _pieces(report: Report) -> Iterator[Piece]:
    """The text, cut at its entities. Where two overlap, the later has what the earlier left."""
    marks = [(report.span(e.event), Piece("", entry=e)) for e in report.entries]
    marks += [(report.span(t), Piece("", timex=t)) for t in report.timeline.timexes]
    position = 0
    for (start, end), piece in sorted(marks, key=lambda mark: mark[0]):
        yield Piece(report.text[position:start])
        yield piece._replace(text=report.text[max(position, start) : end])
        position = max(position, end)
    yield Piece(report.text[position:])
