"""Labelled texts as the drafts that a model is given in service."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from timeloom import engines
from timeloom_core.timeml.types import AnnotatedText, Entity
from timeloom_core.tokens import Tokens
from timeloom_core.wire.recognize import RecognizedTimex, RecognizeRequest
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.drafting.prose import prose_tokens
from timeloom_timeline.events.reader import DescribedEvent
from timeloom_timeline.events.spans import word_spans
from timeloom_timeline.events.tagger import EventTagger

# About what the linker reads at once in service.
_PART_WORDS = 4000


def drafted(request: RecognizeRequest, events: Sequence[Entity], *, padded: bool = False) -> Draft:
    """Each event is cut down to its head word. One in a header or the like is left out.

    A corpus that marks only some events is `padded` with the rest, unlabelled, so that a model
    learns among as many as it will meet.
    """
    recognition = engines.recognizer().recognize(request)
    tokens = prose_tokens(request.text, recognition.segments)
    draft = Draft(
        request.text,
        tokens,
        request.reference_time,
        None,
        [*recognition.timexes],
        recognition.segments,
    )
    heads: dict[int, str] = {}
    covered: set[int] = set()
    for event, first, last in zip(events, *word_spans(events, tokens), strict=True):
        words = range(first, last + 1)
        if tokens.starts[first] < event.end and event.start < tokens.ends[last]:
            verbs = (word for word in words if tokens.tags[word] in ("VBD", "VBZ", "VBP", "VB"))
            heads.setdefault(next(verbs, words[-1]), event.id)
            covered.update(words)
    if padded:
        found = (word for word, _ in EventTagger.load().find(tokens) if word not in covered)
        heads |= {word: f"+{word}" for word in found}
    return with_events(draft, heads)


def drafted_as_annotated(document: AnnotatedText) -> Draft:
    """With the document's own time expressions."""
    fields = document.model_dump(include={"text", "reference_time"})
    timexes = [timex.model_dump() for timex in document.timexes if timex.text]
    return drafted(RecognizeRequest(timexes=timexes, **fields), document.events)  # type: ignore[arg-type]


def with_events(draft: Draft, heads: dict[int, str]) -> Draft:
    """`heads` gives the id of each word that is an event."""
    starts, ends = draft.tokens.starts, draft.tokens.ends
    entities: list[RecognizedTimex | DescribedEvent] = list(draft.timexes.values())
    entities += [
        DescribedEvent(id=name, start=starts[word], end=ends[word], text="", context=(0, 0))
        for word, name in heads.items()
    ]
    return replace(draft, entities=sorted(entities, key=lambda entity: entity.start))


def parts(draft: Draft) -> Iterator[Draft]:
    """A long draft in even parts of whole sentences. Each keeps the dates of its segments."""
    tokens = draft.tokens
    count = -(-len(tokens) // _PART_WORDS)
    starts = [*tokens.sentence_starts, len(tokens)]
    cuts = {starts[bisect_left(starts, n * len(tokens) // count)] for n in range(count + 1)}
    for first, end in pairwise(sorted(cuts)):
        columns = (tokens.starts, tokens.ends, tokens.words, tokens.lemmas, tokens.tags)
        sentences = [start - first for start in starts if first <= start < end]
        own = Tokens(*(column[first:end] for column in columns), sentences)  # type: ignore[arg-type, call-arg]
        low, high = own.starts[0] if first else 0, own.ends[-1]
        yield replace(
            draft, tokens=own, entities=[e for e in draft.entities if low <= e.start < high]
        )
