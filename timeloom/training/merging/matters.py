"""Sets of documents whose events are labelled with the clusters that they belong to."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from timeloom.matter import account
from timeloom.training.labelled import Labelled, read_labelled
from timeloom_core.wire.timeline import GivenEvent, TimelineRequest
from timeloom_timeline.chronology.accounts import Account
from timeloom_timeline.chronology.merging.words import unpacked_words

GENRES = ("mail", "incidents", "court", "lives")
_PARTS = 3


class Marked(NamedTuple):
    account: Account
    group: str  # documents of one group are never on both sides of a split
    clusters: dict[int, str]  # by each event's start


def marked(document: Labelled, model: str | None) -> Marked:
    """The document as the model reads it, given the labelled events."""
    events, clusters, end = [], {}, 0
    for event in sorted(document.events, key=lambda event: event.start):
        if event.start >= end:
            events.append(GivenEvent(id=event.id, start=event.start, end=event.end))
            clusters[event.start], end = event.cluster or event.id, event.end
    return Marked(read(document, model, events), document.group, clusters)


def as_read(document: Labelled, model: str | None, *, with_all_rows: bool = True) -> Marked:
    """The model finds the events itself. A date that none took is that of a labelled event.

    `with_all_rows`, whatever is labelled as worth a row makes one: there are more to learn from.
    """
    found, clusters = read(document, model), {}
    events = sorted(document.events, key=lambda event: event.start)
    starts = [event.start for event in events]
    statements = list(found.statements)
    for index, each in enumerate(statements):
        cited, (start, end) = each.citation, each.own_words
        quoted = events[bisect_left(starts, cited.start) : bisect_left(starts, cited.end)]
        if cited.event:
            own = [event for event in quoted if event.start < end and start < event.end]
        else:
            own = [event for event in quoted if cited.value and event.date == cited.value]
        if own and each.kind != "document":
            event = min(own, key=lambda event: (not event.worth, abs(event.start - start)))
            clusters[start] = f"{document.id} {event.cluster or event.id}"
            if with_all_rows and event.worth:
                statements[index] = replace(each, is_key=True)
    return Marked(found.model_copy(update={"statements": statements}), document.id, clusters)


def read(document: Labelled, model: str | None, events: list[GivenEvent] | None = None) -> Account:
    fields = dict(document.request()) | {"id": document.id, "model": model, "events": events}
    return account(TimelineRequest.model_validate(fields))


def genre(corpora: Path, data: Path, name: str, *, held_out: bool) -> list[Labelled]:
    documents = read_labelled(corpora, data / f"labels/{name}.jsonl")
    return [document for document in documents if document.held_out == held_out]


def in_parts(documents: Iterable[Marked]) -> Iterator[Marked]:
    """Each cut into several, which then share a topic and only a few events, as a matter's do."""
    for whole in documents:
        words = unpacked_words(whole.account.words)
        openings = words["start"][words["opens"] > 0]
        cuts = [0, *(int(part[0]) for part in np.array_split(openings, _PARTS)[1:] if len(part))]
        for start, end in pairwise([*cuts, len(whole.account.text)]):
            statements = whole.account.statements
            kept = [n for n, each in enumerate(statements) if start <= each.own_words[0] < end]
            moved = {old: new for new, old in enumerate(kept)}
            update = {
                "statements": [
                    replace(each, same_as=moved.get(each.same_as))  # type: ignore[arg-type]
                    for each in map(statements.__getitem__, kept)
                ],
                "words": words[(start <= words["start"]) & (words["start"] < end)].tobytes(),
            }
            yield whole._replace(account=whole.account.model_copy(update=update))


def handfuls(documents: Sequence[Marked], random: Random) -> Iterator[list[Marked]]:
    """Small matters, in which a word's rarity and a document's neighbours say less."""
    for group in sorted({each.group for each in documents}):
        own = [each for each in documents if each.group == group]
        for size in (2, 3, 5, 8):
            yield random.sample(own, min(size, len(own)))
