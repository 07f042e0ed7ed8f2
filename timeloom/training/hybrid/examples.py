"""A document with whatever is known of each head's answer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from timeloom_core.tokens import Tokens
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.events.spans import Ints
from timeloom_timeline.hybrid.choices import Choices, date_choices, mention_choices
from timeloom_timeline.hybrid.kinship import Kinship
from timeloom_timeline.hybrid.labels import PAIR_HEADS, WORD_HEADS
from timeloom_timeline.hybrid.layout import Layout


@dataclass(frozen=True, slots=True)
class Target:
    """Labels for some words, pairs or events. Corpora disagree, so each is a set of answers."""

    rows: Ints
    allowed: NDArray[np.bool_]
    weights: NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    tokens: Tokens
    layout: Layout
    pairs: Ints
    dates: Choices
    mentions: Choices
    targets: dict[str, Target]


class Labeller:
    """Collects labels for one draft. The first source to label a word or a pair wins."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.tokens, self.ids, self.rows = draft.tokens, draft.ids, draft.rows
        self.layout = Layout.of(draft)
        kinship = Kinship(draft, self.layout)
        self.dates = date_choices(draft, self.layout, kinship)
        self.mentions = mention_choices(draft, self.layout, kinship)
        self.candidates = [(first, second) for first, second in self.layout.pairs().tolist()]
        self.event_dates = list(self.layout.event_date_pairs(self.layout.pairs()).values())
        self.ranks = {row: rank for rank, row in enumerate(draft.events)}
        self._pairs = {pair: number for number, pair in enumerate(self.candidates)}
        self._labels: dict[str, dict[int, tuple[list[int], float]]] = defaultdict(dict)

    def word(self, head: str, word: int, allowed: Iterable[int], weight: float) -> None:
        self._labels[head].setdefault(word, (list(allowed), weight))

    def pair(self, head: str, rows: Sequence[int], allowed: Iterable[int], weight: float) -> None:
        """`allowed` is read with the pair in text order."""
        number = self._pairs.setdefault((min(rows), max(rows)), len(self._pairs))
        self._labels[head].setdefault(number, (list(allowed), weight))

    def event(self, head: str, row: int, allowed: Iterable[int], weight: float) -> None:
        """For a pointer, column 0 is nothing."""
        self._labels[head].setdefault(self.ranks[row], (list(allowed), weight))

    def example(self) -> Example:
        dates = self.dates.choices
        widths = WORD_HEADS | PAIR_HEADS | {"alike": len(self.ranks)}
        for head, choices in (("date", dates), ("mention", self.mentions)):
            widths[head] = 1 + int(np.prod(choices.is_open.shape[1:]))
        targets = {}
        for head, labels in self._labels.items():
            allowed = np.zeros((len(labels), widths[head]), dtype=bool)
            for row, (answers, _) in zip(allowed, labels.values(), strict=True):
                row[answers] = True
            weights = np.array([weight for _, weight in labels.values()], np.float32)
            targets[head] = Target(np.array(list(labels)), allowed, weights)
        pairs = np.array(list(self._pairs), np.int64).reshape(-1, 2)
        # Thousands of examples are held at once, and their features are most of their size.
        small = (c._replace(features=c.features.astype(np.int8)) for c in (dates, self.mentions))
        return Example(
            self.draft.text, self.tokens, self.layout, pairs, next(small), next(small), targets
        )
