"""A document with whatever is known of each head's answer."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.timeml.types import REFERENCE_ID, AnnotatedText, Entity
from timeloom_core.tokens import Tokens
from timeloom_timeline.hybrid.labels import PAIR_HEADS, WORD_HEADS
from timeloom_timeline.hybrid.layout import Layout


@dataclass(frozen=True, slots=True)
class Target:
    """Labels for some words or pairs. Corpora disagree, so a label is a set of right answers."""

    rows: Tensor
    allowed: Tensor
    weights: Tensor


@dataclass(frozen=True, slots=True)
class Example:
    document: AnnotatedText
    tokens: Tokens
    layout: Layout
    pairs: Tensor
    targets: dict[str, Target]

    def linker_inputs(self) -> list[Tensor]:
        return [torch.from_numpy(part) for part in self.layout.inputs(self.pairs.numpy())]


class Labeller:
    """Collects labels for one document. The first source to label a word or a pair wins."""

    def __init__(self, document: AnnotatedText, tokens: Tokens | None = None) -> None:
        self.document = document
        self.tokens = tokens or EnglishAnalyser.load().analyse(document.text)
        self.entities: list[Entity] = sorted(
            [*document.timexes, *document.events], key=lambda entity: entity.start
        )
        self.layout = Layout.of(self.entities, self.tokens, document.reference_time)
        self.ids = [REFERENCE_ID, *(entity.id for entity in self.entities)]
        self.rows = {entity_id: row for row, entity_id in enumerate(self.ids)}
        self.candidates = [(first, second) for first, second in self.layout.pairs().tolist()]
        self.event_dates = list(self.layout.event_date_pairs(self.layout.pairs()).values())
        self._pairs = {pair: number for number, pair in enumerate(self.candidates)}
        self._labels: dict[str, dict[int, tuple[list[int], float]]] = defaultdict(dict)

    def word(self, head: str, word: int, allowed: Iterable[int], weight: float) -> None:
        self._labels[head].setdefault(word, (list(allowed), weight))

    def pair(self, head: str, rows: tuple[int, int], allowed: Iterable[int], weight: float) -> None:
        """`allowed` is read with the pair in text order."""
        number = self._pairs.setdefault((min(rows), max(rows)), len(self._pairs))
        self._labels[head].setdefault(number, (list(allowed), weight))

    def example(self) -> Example:
        targets = {}
        for head, labels in self._labels.items():
            allowed = np.zeros((len(labels), (WORD_HEADS | PAIR_HEADS)[head]), dtype=bool)
            for row, (answers, _) in zip(allowed, labels.values(), strict=True):
                row[answers] = True
            weights = torch.tensor([weight for _, weight in labels.values()])
            targets[head] = Target(torch.tensor(list(labels)), torch.from_numpy(allowed), weights)
        pairs = torch.tensor(list(self._pairs), dtype=torch.int64).reshape(-1, 2)
        return Example(self.document, self.tokens, self.layout, pairs, targets)
