"""Signs that two entities' sentences tell of the same thing, however far apart they lie."""

import re
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.events.spans import Ints
from timeloom_timeline.hybrid.layout import STEM, Layout

_PARAGRAPH = re.compile(r"\n[^\S\n]*+\n\s*+")
_CONTENT_TAGS = ("NN", "VB", "JJ")
_SHORTEST = 4  # letters; "be", "say" and "get" show nothing


class Kinship:
    """Each method takes a column of events' rows, and for each event a row of other rows."""

    def __init__(self, draft: Draft, layout: Layout) -> None:
        tokens = draft.tokens
        stems = [
            lemma[:STEM] if len(word) >= _SHORTEST and tag.startswith(_CONTENT_TAGS) else ""
            for word, lemma, tag in zip(tokens.words, tokens.lemmas, tokens.tags, strict=True)
        ]
        sentences = pairwise([0, *tokens.sentence_starts, len(tokens)])
        self._words = [set(stems[first:end]) - {""} for first, end in sentences]
        self._layout = layout
        breaks = [match.start() for match in _PARAGRAPH.finditer(draft.text)]
        self._paragraphs = np.searchsorted(breaks, [0, *(e.start for e in draft.entities)])

    def paragraphs_apart(self, events: Ints, rows: Ints) -> Ints:
        return np.asarray(abs(self._paragraphs[rows] - self._paragraphs[events]))

    def shared_words(self, events: Ints, rows: Ints) -> Ints:
        sentences, words = self._layout.sentences, self._words
        pairs, places = np.unique(sentences[events] * len(words) + sentences[rows], False, True)
        these, those = (side.tolist() for side in np.divmod(pairs, len(words)))
        counts = [len(words[a] & words[b]) * (a != b) for a, b in zip(these, those, strict=True)]
        return np.array(counts, np.int64)[places.reshape(rows.shape)]

    def has_namesake(self, events: Ints, rows: Ints) -> NDArray[np.bool_]:
        """Whether the row stands in another sentence, with an event of this one's stem."""
        sentences, stems, count = self._layout.sentences, self._layout.stems, len(self._words)
        is_told = np.isin(stems[events] * count + sentences[rows], stems * count + sentences)
        return np.asarray(is_told & (sentences[rows] != sentences[events]))
