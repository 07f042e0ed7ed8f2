"""What each event may point at: any of the document's dates, or an earlier mention of itself."""

import re
from dataclasses import dataclass
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from timeloom_core.time.moments import DAY
from timeloom_core.time.stretches import Grain
from timeloom_core.wire.recognize import Signal
from timeloom_timeline.drafting.dates import Date
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.drafting.extents import calendar_extents, compare_extents
from timeloom_timeline.events.spans import Ints
from timeloom_timeline.hybrid.kinship import Kinship
from timeloom_timeline.hybrid.layout import Layout

# An event may take a date as it stands, or only its day, its month or its year.
COARSENINGS = 4
DATE_FEATURES, MENTION_FEATURES = 15, 7
# The first two columns of an event's dates, before the time expressions.
WRITING, ENTRY = 0, 1

# Limits keep the work linear. Few documents have more dates than these.
_NEAREST_DATES, _FIRST_DATES = 36, 4
_NEAREST_MENTIONS, _NAMESAKES = 40, 4

_COARSER = [re.compile(p) for p in (r"(.+\d-\d\d)T", r"(.{4,6}-\d\d)-\d", r"((?:BC)?\d{4})-")]
_WORDS = np.array([-200, -60, -25, -12, -6, -3, 0, 2, 4, 7, 12, 25, 60, 200])
_SENTENCES = np.array([-20, -8, -4, -3, -2, -1, 0, 1, 2, 4, 8])
_COUNTS = np.array([0, 1, 2, 3, 5, 8, 14, 30])
_DAYS = np.array([-3650, -366, -31, -7, -2, -1, 0, 1, 7, 31, 366])
_GRAINS = (None, *get_args(Grain))
_WORDINGS = (None, *get_args(Signal), "first", "last", "heading")
_VOICES = (None, "message", "letter")


class Choices(NamedTuple):
    """A row for each event, and a column for each of its candidates."""

    events: Ints
    rows: Ints  # of the entities that stand for the candidates
    features: Ints
    is_open: NDArray[np.bool_]  # by event, candidate and way of taking it

    def part(self, events: slice) -> "Choices":
        return Choices(*(column[events] for column in self))  # type: ignore[arg-type]


@dataclass(frozen=True, slots=True)
class DateChoices:
    choices: Choices
    dates: list[Date]
    numbers: Ints  # into `dates`, shaped like `is_open`


def date_choices(draft: Draft, layout: Layout, kinship: Kinship) -> DateChoices:
    events = np.flatnonzero(layout.is_event)
    named: dict[Date | None, int] = {None: 0}

    def number(date: Date | None) -> int:
        return named.setdefault(date, len(named))

    entries = [draft.entry_date(row) for row in draft.events]
    own = [[number(draft.writing_days[r]), number(e)] for r, e in zip(events, entries, strict=True)]
    own_rows = [[0, draft.rows.get(e.evidence[0], 0) if e and e.evidence else 0] for e in entries]
    date_rows = np.array(_stated(draft), np.int64)
    by_rank = np.array([number(draft.dates.by_row[row]) for row in date_rows], np.int64)
    ranks, is_new = _within_reach(date_rows.searchsorted(events), len(date_rows))
    shape = (len(events), 2)
    rows = np.hstack([np.array(own_rows, np.int64).reshape(shape), date_rows[ranks]])
    candidates = np.hstack([np.array(own, np.int64).reshape(shape), by_rank[ranks] * is_new])

    dates = list(named)
    ways = [_coarsenings(draft, date) for date in dates]
    is_open = np.array([[way is not None for way in four] for four in ways])
    numbers = (is_open.cumsum() - 1).reshape(is_open.shape)
    features = _date_features(draft, layout, kinship, events, rows, date_rows, dates, candidates)
    return DateChoices(
        Choices(events, rows, features, is_open[candidates]),
        [way for four in ways for way in four if way],
        numbers[candidates],
    )


def mention_choices(draft: Draft, layout: Layout, kinship: Kinship) -> Choices:
    """The events just before each, and the last few of its stem however far back."""
    events = np.flatnonzero(layout.is_event)
    ranks = np.arange(len(events))
    near = ranks[:, None] - np.arange(1, _NEAREST_MENTIONS + 1)[: max(len(events) - 1, 1)]
    stems = layout.stems[events]
    by_stem = stems.argsort(kind="stable")
    places = by_stem.argsort()[:, None] - np.arange(1, _NAMESAKES + 1)
    far = by_stem[places.clip(0)]
    is_far = (places >= 0) & (stems[far] == stems[:, None]) & (far < near[:, -1:])
    earlier = np.hstack([near, np.where(is_far, far, -1)])
    rows, own = events[earlier.clip(0)], events[:, None]
    words = np.unique(
        [draft.tokens.words[w].lower() for w in layout.last_words], return_inverse=True
    )[1]
    features = [
        _COUNTS.searchsorted(ranks[:, None] - earlier - 1),
        _SENTENCES.searchsorted(layout.sentences[rows] - layout.sentences[own]),
        (layout.stems[rows] == layout.stems[own]).astype(int) + (words[rows] == words[own]),
        draft.voices[rows] == draft.voices[own],
        draft.entries[rows] == draft.entries[own],
        _COUNTS.searchsorted(kinship.shared_words(own, rows)),
        _COUNTS.searchsorted(kinship.paragraphs_apart(own, rows)),
    ]
    return Choices(events, rows, np.stack(features, 2), (earlier >= 0)[:, :, None])


def _stated(draft: Draft) -> list[int]:
    """The rows of the prose's dates. Beside a calendar date, a time with no day is a habit."""
    dates = {
        r: d for r, d in draft.dates.by_row.items() if r and not draft.outline.aside(draft.start(r))
    }
    dated = {draft.sentences[row] for row, date in dates.items() if date.stretch.is_closed}
    return sorted(
        row
        for row, date in dates.items()
        if not (date.value.startswith("XXXX-XX-XX") and draft.sentences[row] in dated)
    )


def _within_reach(passed: Ints, count: int) -> tuple[Ints, NDArray[np.bool_]]:
    """The ranks of the first dates and of the nearest, and which of them are no repeats."""
    width = min(count, _NEAREST_DATES)
    first = (passed - 2 * width // 3).clip(0, count - width)[:, None]
    opening = np.arange(min(count - width, _FIRST_DATES)) + 0 * first
    near = first + np.arange(width)
    return np.hstack([opening, near]), np.hstack([opening < first, near >= 0])


def _coarsenings(draft: Draft, date: Date | None) -> list[Date | None]:
    if date is None:
        return [None] * COARSENINGS
    matches = (pattern.match(date.value) for pattern in _COARSER)
    return [date, *(match and draft.dates.restated(date, match[1]) for match in matches)]


def _date_features(
    draft: Draft,
    layout: Layout,
    kinship: Kinship,
    events: Ints,
    rows: Ints,
    date_rows: Ints,
    dates: list[Date | None],
    candidates: Ints,
) -> Ints:
    own, in_text = events[:, None], rows > 0
    extents = calendar_extents(date and date.value for date in dates)
    days = np.floor((extents[candidates, 0] - layout.days[own, 0]) / DAY)
    grains = np.array([_GRAINS.index(date and date.stretch.grain) for date in dates])
    _, values, repeats = np.unique(
        [date.value if date else "" for date in dates], return_inverse=True, return_counts=True
    )
    ranks, passed = date_rows.searchsorted(rows), date_rows.searchsorted(own)
    wordings = np.zeros(len(layout), np.int64)
    wordings[date_rows] = [_WORDINGS.index(_wording(draft, row)) for row in date_rows]
    roles = np.where(draft.voices[rows] == draft.voices[own], 2, 4)
    roles += draft.entries[rows] != draft.entries[own]
    roles[:, :2] = WRITING, ENTRY
    latest = candidates[np.arange(len(events)), ((rows < own) * rows).argmax(axis=1)]
    namesakes = kinship.has_namesake(own, rows) & in_text
    namesakes_values = np.where(namesakes, values[candidates], -1)
    is_namesakes_value = (values[candidates][:, :, None] == namesakes_values[:, None]).any(axis=2)
    voices = (draft.outline.voice(draft.start(row)) for row in events.tolist())
    written_as = np.array([_VOICES.index(voice and voice.kind) for voice in voices], np.int64)
    return np.stack(
        [
            roles,
            in_text * (1 + _WORDS.searchsorted(layout.first_words[rows] - layout.last_words[own])),
            in_text * (1 + _SENTENCES.searchsorted(layout.sentences[rows] - layout.sentences[own])),
            in_text * (1 + _SENTENCES.searchsorted(ranks - passed)),
            in_text * (1 + _COUNTS.searchsorted(abs(rows - own) - 1)),
            in_text * (1 + _COUNTS.searchsorted(ranks)),
            wordings[rows],
            grains[candidates],
            np.where(np.isnan(days), 0, 1 + _DAYS.searchsorted(days)),
            _COUNTS.searchsorted(repeats[values][candidates] - 1),
            compare_extents(extents[candidates], extents[latest][:, None]).T,
            namesakes.astype(np.int64) + is_namesakes_value,
            in_text * (1 + _COUNTS.searchsorted(kinship.shared_words(own, rows))),
            in_text * (1 + _COUNTS.searchsorted(kinship.paragraphs_apart(own, rows))),
            written_as[:, None] + len(_VOICES) * in_text,
        ],
        axis=2,
    )


def _wording(draft: Draft, row: int) -> str | None:
    timex, entry = draft.timexes[row], draft.outline.entry(draft.start(row))
    if entry and entry.dated_by == timex.id:
        return "heading"
    if timex.range:
        return "first" if timex.range.first == timex.id else "last"
    return timex.signal
