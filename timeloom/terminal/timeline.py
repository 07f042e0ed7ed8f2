"""The drawn timeline, in characters: a line an event."""

from collections.abc import Iterable, Iterator

from timeloom.terminal.table import GAP, Cell, footnotes, heading, table
from timeloom_timeline.exports.drawing import Bar, draw
from timeloom_timeline.exports.entries import Entry, Report

_COLOURS = {"planned": "green", "possible": "magenta", "questioned": "magenta", "negated": "red"}
_LEGEND = "● dated  ◐ approximate  ○ not stated as fact  ┄ within limits  ? undated"
_WIDEST_COLUMN = 31  # a time to the second, with its zone
_NARROWEST_CLAUSE = 30
_ROOMY = 120
_PIPE_WIDTH = 140


def timeline_lines(title: str, report: Report, screen: int | None) -> Iterator[str]:
    """Clauses are shortened to fit the screen's width. A narrow one has no room for evidence."""
    yield heading(title, report.summary)
    if not report.entries:
        return
    width = screen or _PIPE_WIDTH
    roomy = width >= _ROOMY
    lane = 18 if roomy else 10
    dates = _column_width(entry.date.label for entry in report.entries)
    evidence = _column_width(["Evidence", *map(_evidence, report.entries)]) if roomy else 0
    room = max(width - dates - lane - evidence - 3 * len(GAP), _NARROWEST_CLAUSE)
    rows = [
        [
            _date(bar.entry),
            _lane(bar, lane),
            # A pipe loses bold type, so there the event's word is starred.
            _clause(bar.entry, room, "" if screen else "*"),
            Cell(_evidence(bar.entry) if roomy else "", fg="yellow"),
        ]
        for bar in draw(report).bars
    ]
    yield ""
    headings = ["Date", "Calendar", "What happened", "Evidence" if roomy else ""]
    yield from table(headings, rows, widths=[dates, lane, room, evidence])
    whens = filter(None, (event.when for event in report.timeline.events))
    yield from footnotes(
        [_LEGEND, *(f"Assumed: {guess}" for w in whens for guess in w.assumptions)]
    )


def _column_width(texts: Iterable[str]) -> int:
    return min(max(map(len, texts)), _WIDEST_COLUMN)


def _colour(entry: Entry) -> str | None:
    return _COLOURS[entry.caveat] if entry.caveat else "blue" if entry.date.stretch else None


def _date(entry: Entry) -> Cell:
    if entry.date.stretch:
        return Cell(entry.date.label, fg=_colour(entry), bold=True)
    return Cell(entry.date.label, dim=True)


def _lane(bar: Bar, width: int) -> Cell:
    entry = bar.entry
    left, right = (round(x * (width - 1)) for x in (bar.left, bar.right))
    match entry.date.precision:
        case "undated":
            mark = "?"
        case "bounded":
            mark = "┄" * (right - left + 1)
        case precision:
            head = "○" if entry.caveat else "●" if precision == "dated" else "◐"
            mark = head + "─" * (right - left)
    return Cell(" " * left + mark, fg=_colour(entry), dim=not entry.date.stretch or None)


def _clause(entry: Entry, room: int, star: str) -> Cell:
    caveat = f"[{entry.caveat}] " if entry.caveat else ""
    before, word, after = entry.clause.shortened(room - len(caveat) - 2 * len(star))
    marked = Cell(f"{star}{word}{star}", bold=True)
    return Cell(caveat, fg=_colour(entry)) + Cell(before) + marked + Cell(after)


def _evidence(entry: Entry) -> str:
    return ", ".join(evidence.quote for evidence in entry.evidence)
