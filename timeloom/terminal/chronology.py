"""A chronology in columns. Long cells are wrapped, so that nothing is left out."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from timeloom.terminal.table import GAP, Cell, heading, table
from timeloom_timeline.handover.table import TITLE, Line, Table

_PIPE_WIDTH = 140
_WIDEST_DATE = 24
_WIDEST_SOURCE = 38
_NARROWEST_TEXT = 30


def chronology_lines(facts: Table, screen: int | None) -> Iterator[str]:
    yield heading(TITLE, facts.summary)
    if facts.filtering:
        yield Cell(facts.filtering, fg="yellow").styled
    if not (lines := list(facts)):
        return
    width = screen or _PIPE_WIDTH
    dates = min(max(len(line.date.label) for line in lines), _WIDEST_DATE, width // 5)
    longest = max((len(each) for line in lines for each in line.references), default=0)
    sources = min(longest, _WIDEST_SOURCE, width // 4)
    widths = [dates, max(width - dates - sources - 2 * len(GAP), _NARROWEST_TEXT), sources]
    rows = [row for line in lines for row in _rows(line, *widths)]
    yield ""
    yield from table(["Date", "What happened", "Source"], rows, widths)


def _rows(line: Line, dates: int, texts: int, sources: int) -> Iterator[tuple[Cell, ...]]:
    colour = "red" if line.fact.conflicts else "magenta" if line.caveat else None
    look = {"fg": "blue", "bold": True} if line.date.stretch else {"dim": True}
    text = _wrapped(line.marked_text, texts, fg=colour)
    for name, words in line.remarks:
        text += _wrapped(f"{name}: {words}", texts, dim=True)
    cited = [cell for each in line.references for cell in _wrapped(each, sources, fg="yellow")]
    return zip_longest(_wrapped(line.date.label, dates, **look), text, cited, fillvalue=Cell())


def _wrapped(text: str, width: int, **style: Any) -> list[Cell]:
    parts = textwrap.wrap(text, max(width, 8), subsequent_indent=" ", break_on_hyphens=False)
    return [Cell(part, **style) for part in parts]
