"""A document's prose, hashed once when it is read, so that merging needs no tagger."""

from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations
from typing import TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from timeloom_core.english.lists import keys, listed, word_set
from timeloom_timeline.chronology.merging.arrays import Flags, pair_keys
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.events.spans import Ints

Words: TypeAlias = NDArray[np.void]

WORD = np.dtype([("start", "<u4"), ("term", "<u4"), ("role", "u1"), ("opens", "u1")])
_STEM = 6  # letters: enough to tie "resigned" to "resignation"
_EMPTY = word_set("merging.words.empty")
_ORDINALS = word_set("numbers.ordinal.digit")


class Role(IntEnum):
    FUNCTION = 0
    TIME = 1
    # The rest say what a sentence is about.
    VERB = 2
    NOUN = 3
    PLURAL = 4
    QUALITY = 5
    NAME = 6
    NUMBER = 7


class Opens(IntEnum):
    NOTHING = 0
    SENTENCE = 1
    VOICE = 2  # a message or a letter, or the whole document


_BY_TAG = {"VB": Role.VERB, "NN": Role.NOUN, "JJ": Role.QUALITY, "CD": Role.NUMBER}


def packed_words(draft: Draft) -> bytes:
    tokens = draft.tokens
    words = np.zeros(len(tokens), WORD)
    words["start"] = tokens.starts
    words["term"] = list(map(term_of, tokens.lemmas))
    words["role"] = list(map(_role, tokens.lemmas, tokens.tags))
    for row in draft.timexes:
        own = words["role"][draft.first_words[row] : draft.last_words[row] + 1]
        own[own != Role.FUNCTION] = Role.TIME
    sentences = np.searchsorted(tokens.sentence_starts, np.arange(len(tokens)), "right")
    is_word = words["term"] != 0
    words, sentences = words[is_word], sentences[is_word]
    voice = None
    for index in np.flatnonzero(np.diff(sentences, prepend=-1)).tolist():
        voice, last = draft.outline.voice(int(words["start"][index])), voice
        words["opens"][index] = Opens.SENTENCE if voice is last else Opens.VOICE
    return bytes(words.data)


def unpacked_words(packed: bytes) -> Words:
    return np.frombuffer(packed, WORD, len(packed) // WORD.itemsize)


def terms_of(name: str) -> list[int]:
    return [term_of(lemma) for lemma in listed(f"merging.words.{name}")]


def are_synonyms(hashes: Ints) -> Flags:
    return np.isin(pair_keys(hashes), _synonyms())


def are_known_acts(hashes: Ints) -> Flags:
    """Whether each is listed, and exact, so that a word not listed beside it means another act."""
    known = [*map(term_of, listed("merging.acts")), *terms_of("once"), *terms_of("routine")]
    return np.isin(hashes, known) & ~np.isin(hashes, terms_of("vague"))


@cache
def _synonyms() -> Ints:
    acts = (map(term_of, listed(f"merging.acts.{act}")) for act in keys("merging.acts"))
    return pair_keys(np.array([pair for terms in acts for pair in combinations(terms, 2)]).T)


@lru_cache(maxsize=1 << 16)
def term_of(lemma: str) -> int:
    """0 for punctuation."""
    letters = "".join(filter(str.isalnum, lemma))
    return crc32((letters[:_STEM] if letters.isalpha() else letters).encode())


@lru_cache(maxsize=1 << 16)
def _role(lemma: str, tag: str) -> Role:
    if lemma in _EMPTY:
        return Role.FUNCTION
    if any(map(str.isdigit, lemma)) or lemma in _ORDINALS:
        return Role.NUMBER
    if tag.startswith("NNP"):
        return Role.NAME
    if tag == "NNS":
        return Role.PLURAL
    return _BY_TAG.get(tag[:2], Role.FUNCTION)
