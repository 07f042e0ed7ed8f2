"""The small event tagger of the direct models."""

from collections.abc import Sequence
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import cast

from timeloom_core.analysis.window import Matrix, WindowNetwork
from timeloom_core.manifest import Manifest
from timeloom_core.memo import BatchMemo
from timeloom_core.timeml.types import EventClass
from timeloom_core.tokens import Tokens

MODEL = Path(__file__).parents[1] / "models" / "events"
KIND = "events"
FORMAT = 1
NO_EVENT = "-"  # sorts first, so it is the network's first label

_CACHED_FORMS = 30_000


def token_features(word: str, lemma: str, tag: str) -> list[str]:
    return [
        f"word {word.lower()}",
        f"lemma {lemma}",
        f"sense {lemma} {tag[:1]}",
        f"tag {tag}",
        f"stem {lemma[:5]}",
        f"end {lemma[-3:]} {tag[:1]}",
    ]


class EventTagger:
    """Finds TimeML events and their classes from a few words to each side. Thread-safe."""

    def __init__(self, network: WindowNetwork) -> None:
        self._network = network
        self._classes = cast(list[EventClass], network.labels[1:])
        self._vectors = BatchMemo(self._embedded, _CACHED_FORMS)

    @staticmethod
    @cache
    def load(folder: Path = MODEL) -> "EventTagger":
        Manifest.read(folder, {KIND: FORMAT})
        return EventTagger(WindowNetwork.read(folder))

    def find(self, tokens: Tokens) -> list[tuple[int, EventClass]]:
        """The token index and class of each event."""
        scores = self._scores(tokens)
        [heads] = scores.argmax(axis=1).nonzero()
        return list(zip(heads.tolist(), self._best_classes(scores[heads]), strict=True))

    def classify(self, tokens: Tokens, heads: Sequence[int]) -> list[EventClass]:
        """The class of each of these tokens, given that it is an event."""
        return self._best_classes(self._scores(tokens).take(heads, axis=0)) if heads else []

    def _scores(self, tokens: Tokens) -> Matrix:
        vectors = self._vectors(list(zip(tokens.words, tokens.lemmas, tokens.tags, strict=True)))
        return self._network.scores([*self._network.edge, *vectors, *self._network.edge])

    def _embedded(self, forms: list[tuple[str, str, str]]) -> list[bytes]:
        return self._network.vectors(list(starmap(token_features, forms)))

    def _best_classes(self, scores: Matrix) -> list[EventClass]:
        return [self._classes[best] for best in scores[:, 1:].argmax(axis=1).tolist()]
