"""Examples with unrelated words put before them, which should change none of their answers."""

import random
from dataclasses import replace

import numpy as np

from timeloom.training.hybrid.examples import Example
from timeloom_core.tokens import Tokens
from timeloom_timeline.events.spans import Ints
from timeloom_timeline.hybrid.choices import Choices
from timeloom_timeline.hybrid.layout import Layout

_HEADING_WORDS = range(1, 7)


def opened(example: Example, other: Example, generator: random.Random) -> Example:
    """The opening is one of the other's sentences, or its first words, short of any date."""
    tokens, layout = other.tokens, other.layout
    starts = [*tokens.sentence_starts, len(tokens)]
    sentence = generator.randrange(len(starts) - 1)
    first, end = starts[sentence : sentence + 2]
    if generator.random() < 0.4:
        end = min(end, first + generator.choice(_HEADING_WORDS))
    is_own = layout.sentences == sentence + 1
    end = int(layout.first_words[is_own & ~layout.is_event].min(initial=end))
    rows = np.flatnonzero(is_own & layout.is_event & (layout.last_words < end))
    if end <= first:
        return example

    def moved(own: Ints) -> Ints:
        return own + len(rows) * (own > 0)

    def chosen(choices: Choices) -> Choices:
        return choices._replace(events=moved(choices.events), rows=moved(choices.rows))

    own, words = example.layout, end - first
    ones, later = np.ones(len(rows), np.int64), words * (own.sentences > 0)
    columns = (
        (own.first_words + later, layout.first_words[rows] - first),
        (own.last_words + later, layout.last_words[rows] - first),
        (own.sentences + 1, ones),
        (own.voices, 0 * ones),
        (own.stems, len(own) + rows),
        (own.extents, layout.extents[rows]),
        (own.days, own.days[0 * ones]),
        (own.features, layout.features[rows]),
    )
    return replace(
        example,
        tokens=_joined(tokens, slice(first, end), example.tokens),
        layout=Layout(*(np.concatenate([old[:1], new, old[1:]]) for old, new in columns)),  # type: ignore[arg-type]
        pairs=example.pairs[:0],
        dates=chosen(example.dates),
        mentions=chosen(example.mentions),
        targets={},
    )


def _joined(opening: Tokens, words: slice, text: Tokens) -> Tokens:
    gap = 1 + opening.ends[words.stop - 1]
    return Tokens(
        opening.starts[words] + [start + gap for start in text.starts],
        opening.ends[words] + [end + gap for end in text.ends],
        opening.words[words] + text.words,
        opening.lemmas[words] + text.lemmas,
        opening.tags[words] + text.tags,
        [0, *(start + words.stop - words.start for start in text.sentence_starts)],
    )
