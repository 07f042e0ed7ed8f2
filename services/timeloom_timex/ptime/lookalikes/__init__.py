"""Tells a time word or number from its look-alike, by the words around it."""

import re
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from timeloom_core.analysis.english import word_features
from timeloom_core.analysis.window import Matrix, WindowNetwork
from timeloom_core.english.lexicon import is_ordinary, typed_words
from timeloom_core.english.tokeniser import PIECE
from timeloom_core.manifest import Manifest

MODEL = Path(__file__).parent / "model"
KIND = "lookalikes"
FORMAT = 1
# A verdict depends on the token and this many pieces to each side, within its paragraph.
REACH = 6

_CHARACTERS = 56
_CACHED_FORMS = 30_000
_CACHED_TOKENS = 4_000
_FORMS = re.compile(rf"\s*+(?:{PIECE})".replace(r"\p{L}", r"[^\W\d_]")).findall
_PARAGRAPHS = re.compile(r"\n[ \t]*+\n").split
_NUMBERS = re.compile(r"\d+").findall
_EDGE = [""] * REACH


def window(text: str, start: int, end: int) -> list[str]:
    """A token amid its neighbours, each with the space before it. Beyond the text they are ""."""
    left = _PARAGRAPHS(text[max(0, start - _CHARACTERS) : start])[-1]
    right = _PARAGRAPHS(text[end : end + _CHARACTERS], 1)[0]
    before = _FORMS(" " + left)[-REACH:]
    after = _FORMS(right)[:REACH]
    token = text[start : min(end, start + _CHARACTERS)]
    if not left or left[-1].isspace():
        token = " " + token
    return [*_EDGE[len(before) :], *before, token, *after, *_EDGE[len(after) :]]


def features(form: str) -> list[str]:
    """What the classifier knows of one form of a window. The first names the word itself."""
    if not (word := " ".join(form.split())):
        return ["", "edge"]
    name, shape, case, start, *endings = word_features(word)
    gap = "spaced" if form[0].isspace() else "joined"
    if not (numbers := _NUMBERS(word)):
        # Its kind in the lexicon lets a rare feast be read as the common ones are.
        if is_ordinary(lower := word.lower()):
            return [name, gap, shape, case, *endings[:3], "kind other"]
        kinds = [f"kind {known.kind}" for known in typed_words(lower)[:1]]
        return [name, gap, shape, case, *endings[:3], *kinds]
    # A number is known by its size and roundness, since 1984 is no likelier a year than 1983.
    parts = [f"part{n} {len(part)} {part[:2]}" for n, part in enumerate(numbers[:3])]
    decade = start if len(numbers[0]) == 4 else ""
    return ["", gap, shape, case, decade, *endings[:2], *parts]


class Lookalikes:
    """Safe to share between threads."""

    def __init__(self, network: WindowNetwork) -> None:
        self._network = network
        self._vector = lru_cache(_CACHED_FORMS)(lambda form: network.vector(features(form)))
        self._readout = lru_cache(_CACHED_TOKENS)(self._gated)
        self._bias = float(network.output_bias[0])

    @staticmethod
    @cache
    def load(folder: Path = MODEL) -> "Lookalikes":
        Manifest.read(folder, {KIND: FORMAT})
        return Lookalikes(WindowNetwork.read(folder))

    def log_odds(self, forms: list[str]) -> float:
        """That the middle of a window tells a time."""
        vectors = np.frombuffer(b"".join(map(self._vector, forms)), np.float32)
        activations = self._network.activations(vectors)
        return float(activations.dot(self._readout(forms[REACH]))) + self._bias

    def _gated(self, token: str) -> Matrix:
        """The first output plus the others weighed by the token's vector: its own reading."""
        output = self._network.output
        readout: Matrix = output[:, 0] + output[:, 1:] @ np.frombuffer(self._vector(token), "f4")
        return readout


def is_time(text: str, start: int, end: int, leaning: float = 0) -> bool:
    """The shipped model's verdict. It is loaded when first asked."""
    return Lookalikes.load().log_odds(window(text, start, end)) + leaning > 0
