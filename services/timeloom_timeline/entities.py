"""Settling a document's entities: the caller's or the found ones, with ids and attributes."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, Protocol

import numpy as np

from timeloom_core.analysis.protocol import Tokens
from timeloom_core.offsets import Offsets
from timeloom_core.timeml.types import Entity, EventClass
from timeloom_core.wire.recognize import Range, RecognizedTimex
from timeloom_core.wire.timeline import GivenEvent
from timeloom_timeline.draft import DescribedEvent
from timeloom_timeline.events.describe import describe
from timeloom_timeline.spans import word_spans

_ATTRIBUTES = {"event_class", "tense", "aspect", "polarity", "factuality"}


class EventFinder(Protocol):
    def find(self, tokens: Tokens) -> list[tuple[int, EventClass]]: ...

    def classify(self, tokens: Tokens, heads: list[int]) -> list[EventClass]: ...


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


def found_events(
    text: str, tokens: Tokens, finder: EventFinder, timexes: Sequence[Entity]
) -> list[DescribedEvent]:
    in_timex = np.zeros(len(tokens) + 1, int)
    first, last = word_spans(timexes, tokens)
    np.add.at(in_timex, first, 1)
    np.add.at(in_timex, last + 1, -1)
    in_timex = in_timex.cumsum()
    found = {word: event_class for word, event_class in finder.find(tokens) if not in_timex[word]}
    ids = _free_ids("e", {timex.id for timex in timexes})
    known = [
        {"id": next(ids), "start": tokens.starts[word], "end": tokens.ends[word], "event_class": c}
        for word, c in found.items()
    ]
    return _described(text, tokens, list(found), known)


def given_events(
    text: str, tokens: Tokens, finder: EventFinder, events: Sequence[GivenEvent], offsets: Offsets
) -> list[DescribedEvent]:
    spans = []
    for event in events:
        start, end = offsets.inward(f"event {event.id!r}", event.start, event.end)
        spans.append(Entity(id=event.id, start=start, end=end, text=""))
    heads = [_head(tokens, *words) for words in zip(*word_spans(spans, tokens), strict=True)]
    known = [
        span.model_dump() | {"event_class": event_class} | _attributes(event)
        for span, event_class, event in zip(
            spans, finder.classify(tokens, heads), events, strict=True
        )
    ]
    return _described(text, tokens, heads, known)


def _attributes(event: GivenEvent) -> dict[str, Any]:
    attributes = event.model_dump(include=_ATTRIBUTES, exclude_none=True)
    if event.polarity == "NEG":
        attributes.setdefault("factuality", "negated")
    return attributes | {"given_factuality": "factuality" in attributes}


def _head(tokens: Tokens, first: int, last: int) -> int:
    """A span's last verb, as in "was not arrested", else its last word."""
    nearby = range(last, max(first, last - 8) - 1, -1)
    return int(next((word for word in nearby if tokens.tags[word].startswith("VB")), last))


def _described(
    text: str, tokens: Tokens, heads: list[int], known: list[dict[str, Any]]
) -> list[DescribedEvent]:
    return [
        DescribedEvent.model_validate(
            description._asdict() | fields | {"text": text[fields["start"] : fields["end"]]}
        )
        for description, fields in zip(describe(text, tokens, heads), known, strict=True)
    ]


def _free_ids(prefix: str, taken: set[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{prefix}{number}") not in taken)
