"""The SVG and HTML exports. The web page shows the HTML export's own markup."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from timeloom_core.timeml.writer import xml_safe
from timeloom_core.wire.timeline import TimelineTimex
from timeloom_timeline.exports.chronology import Chronology, Entry
from timeloom_timeline.exports.drawing import draw

_HERE = Path(__file__).parent
_TEMPLATES = Environment(
    loader=FileSystemLoader([_HERE / "templates", _HERE.parent / "web"]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["percent"] = "{:.2%}".format


class Piece(NamedTuple):
    """A stretch of the text: plain, an event or a time expression."""

    text: str
    entry: Entry | None = None
    timex: TimelineTimex | None = None


def as_svg(chronology: Chronology) -> str:
    return _rendered("timeline.svg", chronology)


def as_html(chronology: Chronology) -> str:
    return _rendered("report.html", chronology)


def _rendered(template: str, chronology: Chronology) -> str:
    timeline = chronology.timeline
    # Callers' ids may hold anything, so the markup refers to entities by keys of its own.
    keys = {event.id: f"e{n}" for n, event in enumerate(timeline.events, 1)}
    keys |= {timex.id: f"t{n}" for n, timex in enumerate(timeline.timexes, 1)}
    markup = _TEMPLATES.get_template(template).render(
        chronology=chronology,
        drawing=draw(chronology),
        pieces=_pieces(chronology),
        keys=keys,
    )
    return xml_safe(markup)


def _pieces(chronology: Chronology) -> Iterator[Piece]:
    """The text, cut at its entities. Where two overlap, the later has what the earlier left."""
    marks = [(chronology.span(e.event), Piece("", entry=e)) for e in chronology.entries]
    marks += [(chronology.span(t), Piece("", timex=t)) for t in chronology.timeline.timexes]
    position = 0
    for (start, end), piece in sorted(marks, key=lambda mark: mark[0]):
        yield Piece(chronology.text[position:start])
        yield piece._replace(text=chronology.text[max(position, start) : end])
        position = max(position, end)
    yield Piece(chronology.text[position:])
