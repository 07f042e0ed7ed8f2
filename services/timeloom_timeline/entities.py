"""Settling a document's entities: the caller's or the found ones, with ids and attributes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from timeloom_core.analysis.protocol import Tokens
from timeloom_core.offsets import Offsets
from timeloom_core.timeml.types import Entity, EventClass
from timeloom_core.wire.recognize import Range, RecognizedTimex
from timeloom_core.wire.timeline import GivenEvent
from timeloom_timeline.draft import DescribedEvent
from timeloom_timeline.events.describe import describe
from timeloom_timeline.events.tagger import EventTagger
from timeloom_timeline.hybrid.model import Reading
from timeloom_timeline.spans import word_spans

_ATTRIBUTES = {"event_class", "tense", "aspect", "polarity", "factuality"}
_HEAD_REACH = 8


def settled_timexes(
    timexes: list[RecognizedTimex], offsets: Offsets, taken: set[str]
) -> list[RecognizedTimex]:
    """In code points, and renamed where the caller has used a found one's id for an event."""
    clashes = [timex.id for timex in timexes if timex.id in taken]
    if not clashes and not offsets.differ:
        return timexes
    names = dict(zip(clashes, _free_ids("t", taken | {t.id for t in timexes}), strict=False))
    settled = []
    for timex in timexes:
        start, end = offsets.inward(timex.id, timex.start, timex.end)
        update: dict[str, Any] = {"start": start, "end": end, "id": names.get(timex.id, timex.id)}
        update["anchor"] = timex.anchor and names.get(timex.anchor, timex.anchor)
        if ends := timex.range:
            first, last = (names.get(end, end) for end in (ends.first, ends.last))
            update["range"] = Range(first=first, last=last)
        settled.append(timex.model_copy(update=update))
    return settled


@dataclass(frozen=True, slots=True)
class EventReader:
    text: str
    tokens: Tokens
    reading: Reading | None  # the hybrid model's, if it has read the text

    def found(self, timexes: Sequence[Entity]) -> list[DescribedEvent]:
        tokens = self.tokens
        edges = np.zeros(len(tokens) + 1, int)
        first, last = word_spans(timexes, tokens)
        np.add.at(edges, first, 1)
        np.add.at(edges, last + 1, -1)
        in_timex = edges.cumsum()
        classes = {word: name for word, name in self._find() if not in_timex[word]}
        ids = _free_ids("e", {timex.id for timex in timexes})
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

    def _find(self) -> list[tuple[int, EventClass]]:
        tagger = EventTagger.load()
        if self.reading is None:
            return tagger.find(self.tokens)
        # The encoder is the better at finding events, but the small tagger at naming their class.
        heads = self.reading.heads()
        return list(zip(heads, tagger.classify(self.tokens, heads), strict=True))

    def _head(self, first: int, last: int) -> int:
        """A span's last verb, as in "was not arrested", else its last word."""
        nearby = range(last, max(first, last - _HEAD_REACH) - 1, -1)
        return int(next((word for word in nearby if self.tokens.tags[word].startswith("VB")), last))

    def _described(self, heads: list[int], known: list[dict[str, Any]]) -> list[DescribedEvent]:
        events = []
        doubts = self.reading.doubts() if self.reading else {}
        descriptions = describe(self.text, self.tokens, heads)
        for head, description, fields in zip(heads, descriptions, known, strict=True):
            read = description._asdict() | {"text": self.text[fields["start"] : fields["end"]]}
            if description.factuality == "asserted":
                read["factuality"] = doubts.get(head, "asserted")
            events.append(DescribedEvent.model_validate(read | fields))
        return events


def _attributes(event: GivenEvent) -> dict[str, Any]:
    attributes = event.model_dump(include=_ATTRIBUTES, exclude_none=True)
    if event.polarity == "NEG":
        attributes.setdefault("factuality", "negated")
    return attributes | {"given_factuality": "factuality" in attributes}


def _free_ids(prefix: str, taken: set[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{prefix}{number}") not in taken)
