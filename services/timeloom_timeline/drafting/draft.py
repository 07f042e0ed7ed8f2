"""A document whose entities are settled, and what a model makes of it. All in code points."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from timeloom_core.algebra import COMMON
from timeloom_core.documents.outline import Outline
from timeloom_core.documents.types import Segment
from timeloom_core.timeml.types import REFERENCE_ID, Relation
from timeloom_core.tokens import Tokens
from timeloom_core.wire.recognize import RecognizedTimex
from timeloom_core.wire.timeline import Origin, Relative, When
from timeloom_timeline.drafting.dates import Date, Dates
from timeloom_timeline.events.reader import DescribedEvent
from timeloom_timeline.events.spans import Ints, word_spans
from timeloom_timeline.solver.links import MARGIN, Floats, Links


@dataclass(frozen=True)
class Draft:
    """Row 0 of a time-line is the reference time, and row n is `entities[n - 1]`."""

    text: str
    tokens: Tokens
    reference_time: str | None
    timezone: str | None
    entities: list[RecognizedTimex | DescribedEvent]  # in text order
    segments: Sequence[Segment] = ()
    anchors: Mapping[str, str] | None = None
    holidays: str | None = None

    @cached_property
    def ids(self) -> list[str]:
        return [REFERENCE_ID, *(entity.id for entity in self.entities)]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {entity_id: row for row, entity_id in enumerate(self.ids)}

    @cached_property
    def timexes(self) -> dict[int, RecognizedTimex]:
        return {n: e for n, e in enumerate(self.entities, 1) if isinstance(e, RecognizedTimex)}

    @cached_property
    def events(self) -> dict[int, DescribedEvent]:
        return {n: e for n, e in enumerate(self.entities, 1) if isinstance(e, DescribedEvent)}

    @cached_property
    def _words(self) -> tuple[Ints, ...]:
        return tuple(np.append(0, words) for words in word_spans(self.entities, self.tokens))

    @property
    def first_words(self) -> Ints:
        return self._words[0]

    @property
    def last_words(self) -> Ints:
        return self._words[1]

    @cached_property
    def sentences(self) -> Ints:
        """Each row's sentence, counted from 1."""
        found = np.searchsorted(self.tokens.sentence_starts, self.last_words[1:], "right")
        return np.append(0, found)

    @cached_property
    def dates(self) -> Dates:
        return Dates.of(self.timexes, self.reference_time, self.timezone)

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.segments)

    @cached_property
    def voices(self) -> Ints:
        """A number for the message or letter that holds each row; 0 outside them all."""
        return self._numbered(self.outline.voice)

    @cached_property
    def entries(self) -> Ints:
        """The same for dated entries."""
        return self._numbered(self.outline.entry)

    @cached_property
    def writing_days(self) -> list[Date | None]:
        """The day on which each row was written: its message's or letter's, if it has one."""
        days = {0: self.dates.reference_day}
        for row, number in enumerate(self.voices.tolist()):
            if number not in days:
                date = self.dates.of_segment(self.outline.voice(self.start(row)))
                days[number] = date and self.dates.restated(date, date.value.partition("T")[0])
        return [days[number] for number in self.voices.tolist()]

    @cached_property
    def writing_rows(self) -> Ints:
        """The row that dates each row's writing: -1 in a message whose date is not known."""
        voices = (self.outline.voice(entity.start) for entity in self.entities)
        return np.array([0, *(self.rows.get(v.dated_by or "", -1) if v else 0 for v in voices)])

    def entry_date(self, row: int) -> Date | None:
        """The date of the heading, log line or table row that a row stands under."""
        return self.dates.of_segment(self.outline.entry(self.start(row)))

    def start(self, row: int) -> int:
        return self.entities[row - 1].start

    def _numbered(self, holder: Callable[[int], Segment | None]) -> Ints:
        holders = (holder(entity.start) for entity in self.entities)
        return np.array([0, *(1 + segment.start if segment else 0 for segment in holders)])


@dataclass(frozen=True, slots=True)
class Placement:
    intervals: Floats
    links: Mapping[Origin, Links]  # on offer: the reply lists those that hold
    whens: Mapping[int, When] = field(default_factory=dict)
    same_as: Mapping[int, int] = field(default_factory=dict)
    relatives: Mapping[int, Relative] = field(default_factory=dict)
    # How relations are read off this time-line.
    margin: float = MARGIN
    relations: tuple[Relation, ...] = COMMON
