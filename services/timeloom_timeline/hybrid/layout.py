"""A document's entities and the pairs among them, as the arrays that the linker takes."""

from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from timeloom_core.timeml.types import Entity, Timex, TimexType
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.drafting.extents import calendar_extents, compare_extents
from timeloom_timeline.events.spans import Ints

NEIGHBOURS = 10
# Entities this far apart are paired too, so that order does not rest on neighbours alone.
_LEAPS = (14, 20, 30, 45)
FEATURE_VALUES = 16
_KINDS = ("reference", "event", *get_args(TimexType), "PAST_REF", "PRESENT_REF", "FUTURE_REF")
_DATE_KINDS = [_KINDS.index(kind) for kind in ("reference", "DATE", "TIME")]
_DISTANCES = np.array([1, 2, 3, 4, 5, 7, 9, 12, 20, 40])
_WORD_DISTANCES = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24, 40, 80])
# Enough of a lemma to match "acquire" with "acquisition".
STEM = 5
_LEAD_WORDS = 50
_FAR = 1000  # sentences


@dataclass(frozen=True, slots=True)
class Layout:
    """Row 0 is the reference time; the entities follow in text order."""

    lead_words: Ints  # where the words that lead up to it begin, within its sentence
    first_words: Ints
    last_words: Ints
    sentences: Ints
    voices: Ints
    stems: Ints  # equal for events of one stem, else negative and unique
    extents: NDArray[np.float64]  # calendar seconds; NaN where there are none
    days: NDArray[np.float64]  # the same, of the day on which each row was written
    features: Ints

    @classmethod
    def of(cls, draft: Draft) -> "Layout":
        entities, tokens, last = draft.entities, draft.tokens, draft.last_words[1:]
        values = (e.value if isinstance(e, Timex) else None for e in entities)
        extents = calendar_extents([draft.reference_time, *values])
        days = calendar_extents(day and day.value for day in draft.writing_days)
        now = np.where(draft.voices[:, None] == 0, extents[:1], days)
        kinds = np.array([0, *map(_kind, entities)])

        rows = np.arange(len(kinds))
        dated = np.where(np.isnan(extents[:, 0]), 0, rows)
        previous_dated = np.concatenate(([0], np.maximum.accumulate(dated)[:-1]))
        against_previous = compare_extents(extents, extents[previous_dated]) * (previous_dated > 0)

        numbers: dict[str, int] = {}
        stems = [0, *(numbers.setdefault(tokens.lemmas[w][:STEM], len(numbers)) for w in last)]
        openings = np.array([0, *tokens.sentence_starts])[draft.sentences]
        leads = np.maximum(openings, np.append([0, 0], last[:-1] + 1)[: len(rows)])
        return cls(
            lead_words=np.minimum(leads, draft.first_words),
            first_words=draft.first_words,
            last_words=draft.last_words,
            sentences=draft.sentences,
            voices=draft.voices,
            stems=np.where(kinds == _KINDS.index("event"), stems, -1 - rows),
            extents=extents,
            days=days,
            features=np.stack([kinds, compare_extents(extents, now), against_previous], axis=1),
        )

    def __len__(self) -> int:
        return len(self.features)

    @property
    def is_event(self) -> NDArray[np.bool_]:
        return self.stems >= 0

    def part(self, rows: Ints) -> tuple["Layout", slice]:
        """The layout of the reference time and some entities, and the words that they need."""
        origin = max(0, self.first_words[rows[1]] - _LEAD_WORDS)
        words = self.lead_words, self.first_words, self.last_words
        lead, first, last = ((column[rows] - origin).clip(0) for column in words)
        others = (self.sentences, self.voices, self.stems, self.extents, self.days, self.features)
        part = Layout(lead, first, last, *(column[rows] for column in others))  # type: ignore[arg-type]
        return part, slice(origin, origin + last.max() + 1)

    def pairs(self) -> Ints:
        """Each entity with the reference time, its neighbours, and the last event of its stem."""
        rows = np.arange(1, len(self))
        earlier = rows[:, None] - np.array([*range(1, NEIGHBOURS + 1), *_LEAPS])
        near = np.stack([earlier, np.broadcast_to(rows[:, None], earlier.shape)], axis=2)
        by_stem = np.argsort(self.stems, kind="stable")
        repeats = np.stack([by_stem[:-1], by_stem[1:]], axis=1)
        gaps = np.diff(by_stem)
        far_repeat = (
            (np.diff(self.stems[by_stem]) == 0) & (gaps > NEIGHBOURS) & ~np.isin(gaps, _LEAPS)
        )
        with_reference = np.stack([np.zeros_like(rows), rows], axis=1)
        return np.concatenate([with_reference, near[earlier > 0], repeats[far_repeat]])

    def event_date_pairs(self, pairs: Ints) -> dict[int, tuple[int, int]]:
        """The pairs of an event with a date, a time or the reference: (event, date) by number."""
        is_date = np.isin(self.features[:, 0], _DATE_KINDS)
        events_first = np.where(self.is_event[pairs[:, :1]], pairs, pairs[:, ::-1])
        numbers = np.flatnonzero(self.is_event[events_first[:, 0]] & is_date[events_first[:, 1]])
        return dict(zip(numbers.tolist(), map(tuple, events_first[numbers].tolist()), strict=True))

    def inputs(self, pairs: Ints) -> tuple[Ints, ...]:
        """What the linker takes, after the words' states."""
        places = np.column_stack([self.sentences, self.voices, self.stems])
        # The reference time is as far from one sentence as from any other.
        places[0, 0] = -_FAR
        words = self.first_words, self.last_words
        return *words, self.features, pairs, self._pair_features(pairs), places, self.lead_words

    def _pair_features(self, pairs: Ints) -> Ints:
        first, second = pairs.T
        words_between = self.first_words[second] - self.last_words[first]
        in_text = np.stack(
            [
                1 + np.searchsorted(_DISTANCES, second - first),
                1 + np.searchsorted(_WORD_DISTANCES, words_between),
                1 + np.clip(self.sentences[second] - self.sentences[first], 0, 4),
                1 + (self.stems[first] == self.stems[second]),
            ],
            axis=1,
        )
        # To a row of a message or letter, row 0 stands for the day on which that was written.
        is_elsewhere = (first == 0) & (self.days[second, 0] != self.days[0, 0])
        firsts = np.where(is_elsewhere[:, None], self.days[second], self.extents[first])
        calendar = compare_extents(firsts, self.extents[second])
        return np.column_stack([in_text * (first > 0)[:, None], calendar])


def _kind(entity: Entity) -> int:
    if not isinstance(entity, Timex):
        return _KINDS.index("event")
    return _KINDS.index(entity.value if entity.value in _KINDS[-3:] else entity.type)
