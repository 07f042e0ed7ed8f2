"""The built-in English analyser."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, compress, count, product
from pathlib import Path

from timeloom_core import deadline
from timeloom_core.analysis.lemmatiser import INFLECTED, Lemmatiser
from timeloom_core.analysis.window import WindowNetwork
from timeloom_core.english import folding, sentences, tokeniser
from timeloom_core.manifest import Manifest
from timeloom_core.memo import BatchMemo, Memo
from timeloom_core.tokens import Tokens

MODEL = Path(__file__).parent / "models" / "english"
KIND = "tagger"
FORMAT = 1
# A tag and a lemma depend on the token and this many tokens to each side, and on nothing else.
TAG_REACH = 2

_CACHED_FORMS = 30_000
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n\s*+")
_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "d" * 10
)
_LETTER_RUN = re.compile(r"(?<=xx)x+|(?<=XX)X+")
_CASES = {
    flags: "case {:d}{:d}{:d}{:d}".format(*flags) for flags in product((False, True), repeat=4)
}
_SHAPE_NAMES = Memo(lambda shape: f"shape {_LETTER_RUN.sub('', shape)[:8]}", size=4096)


def word_features(word: str) -> list[str]:
    """What the tagger knows of a word. The first names the word itself."""
    lower = word.lower()
    return [
        f"word {lower}",
        _SHAPE_NAMES[word.translate(_SHAPES)],
        _CASES[word[0].isupper(), word.isupper(), word[0].isdigit(), word.isalpha()],
        f"start {lower[:3]}",
        f"end1 {lower[-1:]}",
        f"end2 {lower[-2:]}",
        f"end3 {lower[-3:]}",
        f"end4 {lower[-4:]}",
    ]


class EnglishAnalyser:
    """Tokens, sentences, lemmas and Penn tags. Safe to share between threads."""

    name = "english"

    def __init__(self, network: WindowNetwork, lemmatiser: Lemmatiser) -> None:
        self._network = network
        self._forms = BatchMemo(self._read_forms, _CACHED_FORMS)
        self._lemma = lru_cache(_CACHED_FORMS)(lemmatiser.lemma)

    @staticmethod
    @cache
    def load(folder: Path = MODEL) -> "EnglishAnalyser":
        Manifest.read(folder, {KIND: FORMAT})
        return EnglishAnalyser(WindowNetwork.read(folder), Lemmatiser.read(folder))

    def analyse(self, text: str, regions: Sequence[tuple[int, int]] | None = None) -> Tokens:
        starts: list[int] = []
        ends: list[int] = []
        forms: list[str] = []
        firsts = []
        for start, paragraph in _paragraphs(text, [(0, len(text))] if regions is None else regions):
            pieces = tokeniser.split(paragraph)
            if len(pieces) > 1:
                firsts.append(len(forms))
                offsets = list(accumulate(map(len, pieces), initial=start))
                starts += offsets[1:-1:2]
                ends += offsets[2::2]
                forms += pieces[1::2]
        if not forms:
            return Tokens([], [], [], [], [], [])

        spellings, lowered, vectors, is_stop = zip(*self._forms(forms), strict=True)
        words, lemmas = list(spellings), list(lowered)
        tags = self._tag(vectors, firsts)
        firsts += sentences.sentence_starts(
            list(compress(count(), is_stop)), words, tags, starts, ends
        )
        for index in compress(count(), map(INFLECTED.__contains__, tags)):
            lemmas[index] = self._lemma(lemmas[index], tags[index])
        return Tokens(starts, ends, words, lemmas, tags, sentences.bounded(firsts, len(words)))

    def tag(self, words: Sequence[str]) -> list[str]:
        """Tag words that are already split."""
        return self._tag([vector for _, _, vector, _ in self._forms(words)], [0])

    def _read_forms(self, forms: list[str]) -> Iterator[tuple[str, str, bytes, bool]]:
        words = list(map(folding.spelling, forms))
        vectors = self._network.vectors(list(map(word_features, words)))
        are_stops = map(sentences.may_end_sentence, words)
        return zip(words, map(str.lower, words), vectors, are_stops, strict=True)

    def _tag(self, vectors: Sequence[bytes], firsts: list[int]) -> list[str]:
        """Tag in one pass, with an edge around each paragraph so that none sees its neighbour."""
        edge, labels = self._network.edge, self._network.labels
        padded = edge.copy()
        is_token: list[bool] = []
        for first, end in zip(firsts, [*firsts[1:], len(vectors)], strict=True):
            padded += vectors[first:end]
            padded += edge
            is_token += [True] * (end - first) + [False] * len(edge)
        best = self._network.scores(padded).argmax(axis=1).tolist()
        return [labels[label] for label in compress(best, is_token)]


def _paragraphs(text: str, regions: Sequence[tuple[int, int]]) -> Iterator[tuple[int, str]]:
    """The offset and folded text of each stretch of a region between blank lines."""
    for start, end in regions:
        region = folding.fold(text[start:end])
        position = 0
        for blank in _BLANK_LINE.finditer(region):
            deadline.check()
            yield start + position, region[position : blank.start()]
            position = blank.end()
        yield start + position, region[position:]
