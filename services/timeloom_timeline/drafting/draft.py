"""A document whose entities are settled, and what a model makes of it. All in code points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from timeloom_core.algebra import COMMON
from timeloom_core.documents.types import Segment
from timeloom_core.timeml.types import REFERENCE_ID, Relation
from timeloom_core.tokens import Tokens
from timeloom_core.wire.recognize import RecognizedTimex
from timeloom_core.wire.timeline import Origin, When
from timeloom_timeline.drafting.dates import Dates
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


@dataclass(frozen=True, slots=True)
class Placement:
    intervals: Floats
    links: Mapping[Origin, Links]  # on offer: the reply lists those that hold
    whens: Mapping[int, When] = field(default_factory=dict)
    # How relations are read off this time-line.
    margin: float = MARGIN
    relations: tuple[Relation, ...] = COMMON
