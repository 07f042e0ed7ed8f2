"""A small network that labels each token from its neighbours alone, run in numpy."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from timeloom_core import deadline
from timeloom_core.analysis.numbering import Numbering
from timeloom_core.errors import ModelError

Matrix = NDArray[np.float32]

_WEIGHTS = "weights.safetensors"
_VOCABULARY = "vocabulary.json"
_TOKENS_AT_ONCE = 1024


@cache
def _ones(count: int) -> Matrix:
    return np.ones(count, np.float32)


@dataclass(frozen=True)
class WindowNetwork:
    """Each token is the sum of its features' embeddings; a window of them feeds one ReLU layer."""

    features: dict[str, int]
    labels: list[str]
    embeddings: Matrix
    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix

    @cached_property
    def reach(self) -> int:
        """How many tokens to each side bear on a label."""
        return len(self.hidden) // len(self.embeddings[0]) // 2

    @cached_property
    def edge(self) -> list[bytes]:
        """The vectors that stand before and after a stretch of text."""
        return [self.vector(())] * self.reach

    @cached_property
    def _rows(self) -> Numbering:
        return Numbering(self.features)

    def vector(self, features: Iterable[str]) -> bytes:
        """One token's embedding, as bytes: joining those is the quickest way to make a matrix."""
        rows = [row for row in map(self.features.get, features) if row is not None]
        # A product with ones is a sum, at a third of the cost of asking numpy for one.
        total: Matrix = _ones(len(rows)).dot(self.embeddings.take(rows, 0))
        return total.tobytes()

    def vectors(self, tokens: Sequence[Sequence[str]]) -> list[bytes]:
        """The `vector` of each of some tokens that have equally many features."""
        rows = self._rows(chain.from_iterable(tokens)).reshape(len(tokens), -1).T
        embedded = self.embeddings.take(rows, 0)
        embedded[rows < 0] = 0
        vectors: list[bytes] = embedded.sum(0).view(f"V{embedded.strides[1]}").ravel().tolist()
        return vectors

    def activations(self, window: Matrix) -> Matrix:
        """The hidden layer for one token, from its window's vectors end to end."""
        hidden: Matrix = window.dot(self.hidden)
        hidden += self.hidden_bias
        np.maximum(hidden, 0, out=hidden)
        return hidden

    def scores(self, vectors: Sequence[bytes]) -> Matrix:
        """A row of label scores for each vector but the `reach` first and last."""
        count = len(vectors) - 2 * self.reach
        scores = np.empty((count, len(self.labels)), np.float32)
        for first in range(0, count, _TOKENS_AT_ONCE):
            deadline.check()
            rows = scores[first : first + _TOKENS_AT_ONCE]
            windows: Matrix = np.ndarray(
                (len(rows), len(self.hidden)),
                np.float32,
                b"".join(vectors[first : first + len(rows) + 2 * self.reach]),
                strides=self.embeddings.strides,
            )
            hidden = windows.copy().dot(self.hidden)
            hidden += self.hidden_bias
            np.maximum(hidden, 0, out=hidden).dot(self.output, out=rows)
        scores += self.output_bias
        return scores

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            vocabulary = json.loads((folder / _VOCABULARY).read_bytes())
            weights = load_file(folder / _WEIGHTS)
            return cls(
                {feature: row for row, feature in enumerate(vocabulary["features"])},
                vocabulary["labels"],
                **{name: array.astype(np.float32) for name, array in weights.items()},
            )
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise ModelError(
                f"Cannot load {folder}: {error}. Restore it or train again."
            ) from error

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        vocabulary = {"labels": self.labels, "features": list(self.features)}
        (folder / _VOCABULARY).write_text(json.dumps(vocabulary) + "\n", encoding="utf-8")
        weights = {
            name: np.ascontiguousarray(value, np.float16)
            for name, value in vars(self).items()
            if isinstance(value, np.ndarray)
        }
        save_file(weights, folder / _WEIGHTS)
        (folder / _WEIGHTS).chmod(0o644)
