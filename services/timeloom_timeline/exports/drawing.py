"""Where each event goes in the drawn timeline: a row each, in time order, across the calendar."""

from itertools import pairwise
from typing import NamedTuple

from timeloom_core.time.values import stretch_of
from timeloom_core.wording import counted
from timeloom_timeline.exports.entries import Clause, Entry, Report
from timeloom_timeline.exports.scale import Scale, Tick

_LABEL_LENGTH = 64
_MOST_GUESSES = 5


class Bar(NamedTuple):
    """Positions run from 0 to 1. `x` is where the label goes."""

    entry: Entry
    label: Clause
    x: float
    left: float
    right: float


class Drawing(NamedTuple):
    bars: list[Bar]
    ticks: list[Tick]
    written_at: float | None
    notes: list[str]


def draw(report: Report) -> Drawing:
    entries = report.entries
    dates = [entry.date for entry in entries]
    edges = [time for date in dates for time in (date.begin, date.end) if time is not None]
    day = stretch_of(report.timeline.reference.value) if edges else None
    written = (day.low.local, day.high.local) if day else None
    scale = Scale([*edges, *(written or ())])

    dated = {row: scale.x(date.stretch[0]) for row, date in enumerate(dates) if date.stretch}
    bars = []
    for entry, x in zip(entries, _filled(dated, len(dates)), strict=True):
        _, precision, begin, end = entry.date
        left = 0 if begin is None else scale.x(begin)
        right = 1 if end is None else scale.x(end)
        if precision == "undated":
            left = right = x
        room = _LABEL_LENGTH - len(entry.date.label) - len(entry.caveat or "")
        label = entry.clause.shortened(max(room, _LABEL_LENGTH // 3))
        bars.append(Bar(entry, label, min(max(x, left), right), left, right))

    marked = [date.end if date.begin is None else date.begin for date in dates]
    ticks = scale.ticks(time for time in [*marked, *(written or ())[:1]] if time is not None)
    return Drawing(bars, ticks, written and scale.x(sum(written) / 2), _notes(entries, bool(ticks)))


def _filled(dated: dict[int, float], rows: int) -> list[float]:
    """A place for every row: those with no date are spread between their dated neighbours."""
    places = []
    for (row, x), (next_row, next_x) in pairwise([(-1, 0.0), *dated.items(), (rows, 1.0)]):
        steps = next_row - row
        places += [x + (next_x - x) * step / steps for step in range(steps)]
    return places[1:]


def _notes(entries: list[Entry], has_calendar: bool) -> list[str]:
    """What the drawing could not show."""
    if not entries:
        return ["No events were found in the text."]
    notes = ["Not to scale: long gaps are shortened."] if has_calendar else []
    if undated := sum(entry.date.precision == "undated" for entry in entries):
        notes.append(f"Placed by order alone: {counted(undated, 'undated event')}.")
    guesses = dict.fromkeys(guess for entry in entries for guess in entry.assumptions)
    if guesses:
        listed = list(guesses)[:_MOST_GUESSES]
        if more := len(guesses) - len(listed):
            listed.append(f"and {more:,} more (point at an event to see its own)")
        notes.append(f"* Assumed: {'; '.join(listed)}.")
    return notes
