"""The word representation of section 3.1: a word, its tag, and its entity's attributes."""

from functools import cache, cached_property
from itertools import chain, repeat
from operator import attrgetter
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from timeloom_core.analysis.numbering import Numbering
from timeloom_core.timeml.types import (
    AnnotatedText,
    Aspect,
    EventClass,
    Factuality,
    Polarity,
    Tense,
    TimexType,
)
from timeloom_core.tokens import Tokens
from timeloom_timeline.drafting.extents import COMPARISONS, calendar_extents, compare_extents
from timeloom_timeline.events.spans import Ints, word_spans

UNKNOWN = 0

# The Boolean features. A value of None stands for the kind of entity itself.
_FEATURES = {
    "event_class": (None, *get_args(EventClass)),
    "tense": get_args(Tense),
    "aspect": get_args(Aspect),
    "polarity": get_args(Polarity),
    "factuality": get_args(Factuality),
    "type": (None, *get_args(TimexType)),
    "value": ("PAST_REF", "PRESENT_REF", "FUTURE_REF"),
    "against_reference": COMPARISONS,
}
FEATURES = [(name, value) for name, values in _FEATURES.items() for value in values]
_COLUMNS = {feature: column for column, feature in enumerate(FEATURES)}
_OF_EVENTS = ("event_class", "tense", "aspect", "polarity", "factuality")


class Inputs(NamedTuple):
    words: Ints
    tags: Ints
    features: NDArray[np.float32]  # a row for each word
    last_words: Ints  # of each timex, then of each event


class Vocabulary(BaseModel, frozen=True):
    """Entry i has the number i + 1, since 0 is `UNKNOWN`."""

    words: list[str]
    tags: list[str]

    @cached_property
    def _numbers(self) -> tuple[Numbering, dict[str, int]]:
        return Numbering(self.words), {tag: i + 1 for i, tag in enumerate(self.tags)}

    def encode(self, document: AnnotatedText, tokens: Tokens, *, contextual: bool) -> Inputs:
        """A model that reads no context gets only the last word of each entity."""
        _, last_words = word_spans([*document.timexes, *document.events], tokens)
        # A caller may mark entities in a text that has no words.
        words, tags = tokens.words or [""], tokens.tags or [""]
        last_words = np.maximum(last_words, 0)
        if not contextual:
            kept = sorted(set(last_words.tolist()))
            words, tags = [words[i] for i in kept], [tags[i] for i in kept]
            last_words = np.searchsorted(kept, last_words)
        word_numbers, tag_numbers = self._numbers
        features = np.zeros((len(words), len(FEATURES)), np.float32)
        entities, columns = _entity_features(document)
        features[last_words[entities], columns] = 1
        return Inputs(
            word_numbers(map(str.lower, words)) + 1,
            np.fromiter(map(tag_numbers.get, tags, repeat(UNKNOWN)), np.int64),
            features,
            last_words,
        )


def _entity_features(document: AnnotatedText) -> tuple[Ints, Ints]:
    """The entity and the column of each feature that is true."""
    extents = calendar_extents([document.reference_time, *(t.value for t in document.timexes)])
    comparisons = compare_extents(extents[1:], extents[:1]).tolist()
    columns = [
        _columns("type", type=t.type, value=t.value, against_reference=COMPARISONS[comparison])
        for t, comparison in zip(document.timexes, comparisons, strict=True)
    ]
    columns += map(_event_columns, map(attrgetter(*_OF_EVENTS), document.events))
    entities = np.arange(len(columns)).repeat(np.fromiter(map(len, columns), np.int64))
    return entities, np.fromiter(chain.from_iterable(columns), np.int64)


@cache
def _event_columns(values: tuple[str | None, ...]) -> list[int]:
    return _columns("event_class", **dict(zip(_OF_EVENTS, values, strict=True)))


def _columns(kind: str, **attributes: str | None) -> list[int]:
    features = (kind, None), *attributes.items()
    return [_COLUMNS[feature] for feature in features if feature in _COLUMNS]
