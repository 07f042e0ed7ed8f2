"""Settling a document's events: the caller's or the found ones, with ids and attributes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from timeloom_core.documents.types import Segment
from timeloom_core.offsets import Offsets
from timeloom_core.timeml.types import Entity, Event, EventClass, Factuality
from timeloom_core.tokens import Tokens
from timeloom_core.wire.making import maker
from timeloom_core.wire.timeline import GivenEvent
from timeloom_timeline.events.describe import describe
from timeloom_timeline.events.spans import word_spans
from timeloom_timeline.events.tagger import EventTagger

_ATTRIBUTES = {"event_class", "tense", "aspect", "polarity", "factuality"}
_HEAD_REACH = 8
_LEAST_IN_ENTRY = 0.002


class DescribedEvent(Event, frozen=True):
    context: tuple[int, int]
    given_factuality: bool = False
    doubt: Factuality | None = None  # a model's, if it is sure that this is no plain fact


_described_event = maker(DescribedEvent)


class Sightings(NamedTuple):
    """What a model's own encoder says of the words, by their index."""

    heads: list[int]  # the events
    doubts: dict[int, Factuality]  # those that are surely not asserted, were they events
    chances: NDArray[np.float32]  # of each word's being an event
    # A row for each word, from a model that has such heads. `hybrid/labels.py` names the columns.
    worth: NDArray[np.float32] | None = None
    names: NDArray[np.float32] | None = None
    senses: NDArray[np.float16] | None = None  # near in angle for two words of one event


@dataclass(frozen=True, slots=True)
class EventReader:
    text: str
    tokens: Tokens
    sightings: Sightings | None

    def found(
        self, timexes: Sequence[Entity], segments: Sequence[Segment] = ()
    ) -> list[DescribedEvent]:
        tokens = self.tokens
        first, last = word_spans(timexes, tokens)
        opened, closed = (
            np.bincount(ends, minlength=len(tokens) + 1) for ends in (first, last + 1)
        )
        is_free = (opened - closed).cumsum()[:-1] == 0
        classes = {word: name for word, name in self._find(segments, is_free) if is_free[word]}
        ids = free_ids("e", {timex.id for timex in timexes})
        known = [
            {"id": next(ids), "start": tokens.starts[w], "end": tokens.ends[w], "event_class": name}
            for w, name in classes.items()
        ]
        return self._described(list(classes), known)

    def given(self, events: Sequence[GivenEvent], offsets: Offsets) -> list[DescribedEvent]:
        spans = []
        for event in events:
            start, end = offsets.inward(f"event {event.id!r}", event.start, event.end)
            spans.append(Entity(id=event.id, start=start, end=end, text=""))
        heads = list(map(self._head, *word_spans(spans, self.tokens)))
        classes = EventTagger.load().classify(self.tokens, heads)
        known = [
            span.model_dump(exclude={"text"}) | {"event_class": name} | _attributes(event)
            for span, name, event in zip(spans, classes, events, strict=True)
        ]
        return self._described(heads, known)

    def _find(
        self, segments: Sequence[Segment], is_free: NDArray[np.bool_]
    ) -> list[tuple[int, EventClass]]:
        tagger = EventTagger.load()
        if self.sightings is None:
            return tagger.find(self.tokens)
        # The encoder is the better at finding events, but the small tagger at naming their class.
        heads = sorted(
            {*self.sightings.heads, *self._in_entries(self.sightings.chances * is_free, segments)}
        )
        return list(zip(heads, tagger.classify(self.tokens, heads), strict=True))

    def _in_entries(
        self, chances: NDArray[np.float32], segments: Sequence[Segment]
    ) -> Iterator[int]:
        """A dated entry tells of something, however tersely: its likeliest word is an event."""
        entries = [segment for segment in segments if segment.kind == "entry"]
        for first, last in zip(*word_spans(entries, self.tokens), strict=True):
            word = first + chances[first : last + 1].argmax()
            if chances[word] > _LEAST_IN_ENTRY:
                yield int(word)

    def _head(self, first: int, last: int) -> int:
        """A span's last verb, as in "was not arrested", else its last word."""
        nearby = range(last, max(first, last - _HEAD_REACH) - 1, -1)
        return int(next((word for word in nearby if self.tokens.tags[word].startswith("VB")), last))

    def _described(self, heads: list[int], known: list[dict[str, Any]]) -> list[DescribedEvent]:
        events = []
        doubts = self.sightings.doubts if self.sightings else {}
        descriptions = describe(self.text, self.tokens, heads)
        for head, description, fields in zip(heads, descriptions, known, strict=True):
            read = {"text": self.text[fields["start"] : fields["end"]], "doubt": doubts.get(head)}
            events.append(_described_event(description._asdict() | read | fields))
        return events


def _attributes(event: GivenEvent) -> dict[str, Any]:
    attributes = event.model_dump(include=_ATTRIBUTES, exclude_none=True)
    if event.polarity == "NEG":
        attributes.setdefault("factuality", "negated")
    return attributes | {"given_factuality": "factuality" in attributes}


def free_ids(prefix: str, taken: set[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{prefix}{number}") not in taken)
