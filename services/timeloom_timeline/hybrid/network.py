"""The trained network, run through ONNX Runtime in time linear in the text."""

from collections.abc import Iterator, Sequence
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
from timeloom_timeline.hybrid.choices import Choices
from timeloom_timeline.hybrid.labels import FACTUALITIES, PAIR_HEADS, WORD_HEADS
from timeloom_timeline.hybrid.layout import Layout
from timeloom_timeline.hybrid.pieces import Framing, Window, windows
from timeloom_timeline.hybrid.recall import Answer, recalled

KIND = "hybrid"
# Format 2 adds the pointers, the words' senses, and the heads for worth and names.
FORMAT = 2
READER, LINKER, TOKENIZER = "reader.onnx", "linker.onnx", "tokenizer.json"
DATING, JOINING = "dating.onnx", "joining.onnx"
READER_INPUTS = ("pieces", "positions", "word_pieces", "shapes")
LINKER_INPUTS = (
    "states",
    "first_words",
    "last_words",
    "features",
    "pairs",
    "pair_features",
    "places",
    "lead_words",
)
POINTER_INPUTS = ("events", "candidates", "places", "features")

Probabilities = NDArray[np.float32]

EVENT_THRESHOLD = 0.4
# Below this probability of being asserted, an event is doubted whatever its grammar says.
DOUBT_THRESHOLD = 0.4
_CERTAIN = 1e4
# The linker reads a long text in stretches, each after a run-up that it has already answered.
_STRETCH_ENTITIES, _STRETCH_WORDS = 500, 8000
_RUN_UP_ENTITIES, _RUN_UP_WORDS = 45, 1000
_EVENTS_AT_ONCE = 32  # more would outgrow the processor's cache


@dataclass(frozen=True, slots=True)
class Encoding:
    """For each word, its state and the probabilities of `WORD_HEADS`."""

    states: NDArray[np.float16]
    event: Probabilities
    factuality: Probabilities
    worth: Probabilities | None = None
    name: Probabilities | None = None
    senses: NDArray[np.float16] | None = None

    def sightings(self) -> Sightings:
        chances = 1 - self.event[:, 0]
        heads = np.flatnonzero(chances > EVENT_THRESHOLD)
        doubted = np.flatnonzero(self.factuality[:, 0] < DOUBT_THRESHOLD)
        columns = 1 + self.factuality[doubted, 1:].argmax(axis=1)
        doubts = {w: FACTUALITIES[c] for w, c in zip(doubted.tolist(), columns, strict=True)}
        return Sightings(heads.tolist(), doubts, chances, self.worth, self.name, self.senses)


@dataclass(frozen=True, slots=True)
class Prediction:
    """Each entity's direct position, and for each pair the probabilities of `PAIR_HEADS`."""

    intervals: NDArray[np.float32]
    pairs: Ints
    relation: Probabilities
    salient: Probabilities
    start: Probabilities
    dating: Probabilities
    entities: NDArray[np.float32]  # their states, for the pointers


@dataclass(frozen=True)
class HybridNetwork:
    manifest: Manifest
    tokenizer: Tokenizer
    reader: InferenceSession
    linker: InferenceSession
    dating: InferenceSession | None = None
    joining: InferenceSession | None = None

    @classmethod
    def load(cls, folder: Path, threads: int = 1) -> Self:
        manifest = Manifest.read(folder, {KIND: FORMAT})
        try:
            tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        except Exception as error:  # the library raises nothing narrower
            raise ModelError(f"{folder / TOKENIZER} is missing or corrupt. Restore it.") from error
        files = (READER, LINKER, DATING, JOINING) if manifest.format > 1 else (READER, LINKER)
        return cls(manifest, tokenizer, *(open_session(folder / name, threads) for name in files))

    def read(self, tokens: Tokens) -> Encoding:
        framing = Framing(is_steady=self.manifest.format > 1)
        # One window a call: int8 scales follow the whole input, so a batch would change answers.
        answers = (
            recalled(_encode, self.reader, window)
            for window in windows(tokens, self.tokenizer, framing)
        )
        states, scores, *senses = map(np.concatenate, zip(*answers, strict=True))
        heads = _probabilities(scores, WORD_HEADS)
        return Encoding(states, **heads, senses=senses[0] if senses else None)

    def link(self, encoding: Encoding, layout: Layout) -> Prediction:
        intervals = np.zeros((len(layout), 2), np.float32)
        entities = np.zeros((len(layout), encoding.states.shape[1]), np.float32)
        every_pair, scores = [], []
        for run_up, first, end in _stretches(layout):
            rows = np.concatenate(([0], np.arange(run_up, end)))
            part, words = layout.part(rows)
            pairs = part.pairs()
            pairs = pairs[rows[pairs[:, 1]] >= first]
            inputs = (encoding.states[words].astype(np.float32), *part.inputs(pairs))
            intervals[rows], own_scores, *states = _run(self.linker, LINKER_INPUTS, inputs)
            if states:
                is_new = (rows >= first) | (first == 1)
                entities[rows[is_new]] = states[0][is_new]
            every_pair.append(rows[pairs])
            scores.append(own_scores)
        heads = _probabilities(np.concatenate(scores), PAIR_HEADS)
        return Prediction(intervals, np.concatenate(every_pair), **heads, entities=entities)


def point(pointer: InferenceSession, prediction: Prediction, choices: Choices) -> Probabilities:
    """The chance of each open choice. What an event's chances lack of 1 is for nothing."""
    chances = np.zeros(choices.is_open.shape, np.float32)
    for first in range(0, len(chances), _EVENTS_AT_ONCE):
        events, rows, features, is_open = choices.part(
            some := slice(first, first + _EVENTS_AT_ONCE)
        )
        distinct, places = np.unique(rows, return_inverse=True)
        states = prediction.entities[events], prediction.entities[distinct]
        (scores,) = _run(pointer, POINTER_INPUTS, (*states, places.reshape(rows.shape), features))
        scores[:, 1:][~is_open.reshape(len(events), -1)] = -_CERTAIN
        chances[some] = _softmax(scores)[:, 1:].reshape(is_open.shape)
    return chances


def _encode(reader: InferenceSession, window: Window) -> Answer:
    """Its words' states, their scores and, from a network that has them, their senses."""
    inputs = (window.pieces, np.arange(len(window.pieces)), window.word_pieces, window.shapes)
    states, scores, *senses = _run(reader, READER_INPUTS, inputs)
    scores[window.unread, 0] = _CERTAIN
    return states.astype(np.float16), scores, *(sense.astype(np.float16) for sense in senses)


def _run(
    session: InferenceSession, names: Sequence[str], inputs: Sequence[object]
) -> list[NDArray[np.float32]]:
    """A network of an earlier format takes only the first few inputs."""
    deadline.check()
    taken = names[: len(session.get_inputs())]
    outputs: list[NDArray[np.float32]] = session.run(None, dict(zip(taken, inputs, strict=False)))
    return outputs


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
    return {name: _softmax(part) for name, part in zip(heads, parts, strict=True) if part.shape[1]}


def _softmax(scores: NDArray[np.float32]) -> Probabilities:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
