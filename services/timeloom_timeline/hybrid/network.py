"""The trained network, run through ONNX Runtime in time linear in the text."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from timeloom_core import deadline
from timeloom_core.errors import ModelError
from timeloom_core.manifest import Manifest
from timeloom_core.tokens import Tokens
from timeloom_timeline.drafting.runtime import open_session
from timeloom_timeline.events.reader import Sightings
from timeloom_timeline.events.spans import Ints
from timeloom_timeline.hybrid.labels import FACTUALITIES, PAIR_HEADS, WORD_HEADS
from timeloom_timeline.hybrid.layout import Layout
from timeloom_timeline.hybrid.pieces import windows

KIND = "hybrid"
FORMAT = 1
READER, LINKER, TOKENIZER = "reader.onnx", "linker.onnx", "tokenizer.json"
READER_INPUTS = ("pieces", "positions", "word_pieces")
LINKER_INPUTS = ("states", "first_words", "last_words", "features", "pairs", "pair_features")

Probabilities = NDArray[np.float32]

EVENT_THRESHOLD = 0.4
# Below this probability of being asserted, an event is doubted whatever its grammar says.
DOUBT_THRESHOLD = 0.4
_CERTAIN = 1e4
# The linker reads a long text in stretches, each after a run-up that it has already answered.
_STRETCH_ENTITIES, _STRETCH_WORDS = 500, 8000
_RUN_UP_ENTITIES, _RUN_UP_WORDS = 20, 1000


@dataclass(frozen=True, slots=True)
class Encoding:
    """For each word, its state and the probabilities of `WORD_HEADS`."""

    states: NDArray[np.float16]
    event: Probabilities
    factuality: Probabilities

    def sightings(self) -> Sightings:
        heads = np.flatnonzero(1 - self.event[:, 0] > EVENT_THRESHOLD)
        doubted = np.flatnonzero(self.factuality[:, 0] < DOUBT_THRESHOLD)
        columns = 1 + self.factuality[doubted, 1:].argmax(axis=1)
        doubts = {w: FACTUALITIES[c] for w, c in zip(doubted.tolist(), columns, strict=True)}
        return Sightings(heads.tolist(), doubts)


@dataclass(frozen=True, slots=True)
class Prediction:
    """Each entity's direct position, and for each pair the probabilities of `PAIR_HEADS`."""

    intervals: NDArray[np.float32]
    pairs: Ints
    relation: Probabilities
    salient: Probabilities
    start: Probabilities
    dating: Probabilities


@dataclass(frozen=True)
class HybridNetwork:
    manifest: Manifest
    tokenizer: Tokenizer
    reader: InferenceSession
    linker: InferenceSession

    @classmethod
    def load(cls, folder: Path, threads: int = 1) -> Self:
        manifest = Manifest.read(folder, {KIND: FORMAT})
        try:
            tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        except Exception as error:  # the library raises nothing narrower
            raise ModelError(f"{folder / TOKENIZER} is missing or corrupt. Restore it.") from error
        reader, linker = (open_session(folder / name, threads) for name in (READER, LINKER))
        return cls(manifest, tokenizer, reader, linker)

    def read(self, tokens: Tokens) -> Encoding:
        states, scores = [], []
        # One window a call: int8 scales follow the whole input, so a batch would change answers.
        for window in windows(tokens, self.tokenizer):
            deadline.check()
            inputs = (window.pieces, np.arange(len(window.pieces)), window.word_pieces)
            outputs = self.reader.run(None, dict(zip(READER_INPUTS, inputs, strict=True)))
            outputs[1][window.unread, 0] = _CERTAIN
            states.append(outputs[0].astype(np.float16))
            scores.append(outputs[1])
        return Encoding(
            np.concatenate(states), **_probabilities(np.concatenate(scores), WORD_HEADS)
        )

    def link(self, encoding: Encoding, layout: Layout) -> Prediction:
        intervals = np.zeros((len(layout), 2), np.float32)
        every_pair, scores = [], []
        for run_up, first, end in _stretches(layout):
            deadline.check()
            rows = np.concatenate(([0], np.arange(run_up, end)))
            part, words = layout.part(rows)
            pairs = part.pairs()
            pairs = pairs[rows[pairs[:, 1]] >= first]
            inputs = (encoding.states[words].astype(np.float32), *part.inputs(pairs))
            outputs = self.linker.run(None, dict(zip(LINKER_INPUTS, inputs, strict=True)))
            intervals[rows] = outputs[0]
            every_pair.append(rows[pairs])
            scores.append(outputs[1])
        heads = _probabilities(np.concatenate(scores), PAIR_HEADS)
        return Prediction(intervals, np.concatenate(every_pair), **heads)


def _stretches(layout: Layout) -> Iterator[tuple[int, int, int]]:
    """Rows at which each stretch's run-up begins, the stretch begins, and it ends."""
    words = layout.first_words
    first = 1
    while first < len(layout):
        run_up, end = words.searchsorted(words[first] + np.array([-_RUN_UP_WORDS, _STRETCH_WORDS]))
        end = min(end, first + _STRETCH_ENTITIES)
        yield max(run_up, first - _RUN_UP_ENTITIES, 1), first, end
        first = end


def _probabilities(scores: NDArray[np.float32], heads: dict[str, int]) -> dict[str, Probabilities]:
    parts = np.split(scores, np.cumsum(list(heads.values()))[:-1], axis=1)
    odds = [np.exp(part - part.max(axis=1, keepdims=True)) for part in parts]
    return {name: o / o.sum(axis=1, keepdims=True) for name, o in zip(heads, odds, strict=True)}
