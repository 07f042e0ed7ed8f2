"""Sets of documents whose events are labelled with the clusters that they belong to."""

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
            # A corpus of groups names clusters across documents; the rest, a first mention.
            own = event.cluster or event.id
            clusters[event.start], end = (
                own if document.group else f"{document.id} {own}",
                event.end,
            )
    return Marked(read(document, model, events), document.group or document.id, clusters)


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
