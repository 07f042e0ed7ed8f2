"""Annotated documents, made ready for training."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from timeloom_core.algebra import FOLDED
from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.errors import InvalidInput
from timeloom_core.offsets import Offsets
from timeloom_core.timeml.types import AnnotatedText
from timeloom_core.tokens import Tokens
from timeloom_core.wire.timeline import GivenEvent
from timeloom_timeline.events.reader import EventReader
from timeloom_timeline.solver.links import Links
from timeloom_timeline.solver.numbering import entity_rows, numbered

DEVELOPMENT_SHARE = 0.09


@dataclass(frozen=True, slots=True)
class Example:
    document: AnnotatedText
    tokens: Tokens
    links: Links  # folded into the five common relations

    @classmethod
    def of(cls, document: AnnotatedText) -> Self:
        tokens = EnglishAnalyser.load().analyse(document.text)
        links = numbered(document.tlinks, entity_rows(document), FOLDED)
        return cls(_described(document, tokens), tokens, links[links.sources != links.targets])


def split(
    documents: Sequence[AnnotatedText], development: Sequence[AnnotatedText] | None = None
) -> tuple[list[Example], list[Example]]:
    """Training and development examples, which never share a text.

    Without development documents, a share of the others is held out, the same in every run.
    """
    if development is None:
        linked = [d for d in documents if any(link.relation in FOLDED for link in d.tlinks)]
        if len({document.text for document in linked}) < 2:
            raise InvalidInput("Training needs two or more texts with TLINKs; one is held out.")
        development = random.Random(1).sample(linked, int(DEVELOPMENT_SHARE * len(linked)) + 1)
    held_out = {document.text for document in development}
    training = [document for document in documents if document.text not in held_out]
    return _linked(training, "training"), _linked(development, "development")


def _linked(documents: Sequence[AnnotatedText], purpose: str) -> list[Example]:
    linked = [example for example in map(Example.of, documents) if len(example.links)]
    if not linked:
        raise InvalidInput(f"No {purpose} document has a TLINK that orders two entities.")
    return linked


def _described(document: AnnotatedText, tokens: Tokens) -> AnnotatedText:
    """Fill in the attributes that the annotation leaves out, just as the service would."""
    marked = [GivenEvent.model_construct(**vars(e)) for e in document.events if e.text]
    reader = EventReader(document.text, tokens, sightings=None)
    filled = reader.given(marked, Offsets(document.text, None))
    by_id = {event.id: event for event in filled}
    return document.model_copy(update={"events": [by_id.get(e.id, e) for e in document.events]})
