"""Words as the encoder reads them: word pieces, in windows that end where sentences do."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from timeloom_core.memo import Memo
from timeloom_core.tokens import Tokens

# Only a word's first piece is read, and a long URL must not fill a window.
_WORD_CHARACTERS = 24
# A long run without white space is encoded data, not prose. Only its beginning is read.
_RUN_CHARACTERS = 200
# Lower case, a capital or all capitals; each within a sentence, or opening one.
SHAPES = 6


class Framing(NamedTuple):
    pieces: int = 190  # in a window
    # Whether the opening sentences are each read alone, so that words put before them change none.
    is_steady: bool = True


@dataclass(frozen=True, slots=True)
class Window:
    pieces: NDArray[np.int64]  # with the encoder's start and end marks
    word_pieces: NDArray[np.int64]  # where in `pieces` each word begins
    shapes: NDArray[np.int64]  # of the word that each piece begins, since the encoder sees no case

    @property
    def unread(self) -> NDArray[np.bool_]:
        """Which words have no piece of their own."""
        return np.asarray(np.diff(self.word_pieces, append=len(self.pieces) - 1) == 0)


def windows(tokens: Tokens, tokenizer: Tokenizer, framing: Framing) -> Iterator[Window]:
    opening, closing = tokenizer.encode("").ids
    pieces, firsts = _pieces(tokens, tokenizer)
    shapes = np.array([word[0].isupper() + word[1:].isupper() for word in tokens.words], np.int64)
    shapes[tokens.sentence_starts] += SHAPES // 2
    for word, end in pairwise(_cuts(tokens, firsts, framing)):
        own = np.concatenate(([opening], pieces[firsts[word] : firsts[end]], [closing]))
        word_pieces = firsts[word:end] - firsts[word] + 1
        by_piece = np.zeros(len(own), np.int64)
        by_piece[word_pieces] = shapes[word:end]
        yield Window(own, word_pieces, by_piece)


def _cuts(tokens: Tokens, firsts: NDArray[np.int64], framing: Framing) -> list[int]:
    """Windows are filled from the end, so what is put before a text can disturb only the first."""
    starts, cuts = tokens.sentence_starts, [len(tokens)]
    while (end := cuts[-1]) > 0:
        fitting = min(end - 1, int(firsts.searchsorted(firsts[end] - framing.pieces)))
        whole = starts[bisect_left(starts, fitting) : bisect_left(starts, end)] or [fitting]
        cuts += reversed(whole) if framing.is_steady and not fitting else whole[:1]
    return cuts[::-1]


def _pieces(tokens: Tokens, tokenizer: Tokenizer) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every piece, and the index of each word's first piece, followed by the total."""
    starts = np.array(tokens.starts)
    spaced = starts != [-1, *tokens.ends[:-1]]
    in_reach = starts - np.maximum.accumulate(starts * spaced) < _RUN_CHARACTERS
    # Byte-level vocabularies tell a word after a space from one that is glued on.
    words = [
        " " * is_spaced + word[:_WORD_CHARACTERS] if is_read else ""
        for word, is_spaced, is_read in zip(
            tokens.words, spaced.tolist(), in_reach.tolist(), strict=True
        )
    ]
    each = list(map(_spelling(tokenizer).__getitem__, words))
    pieces = np.fromiter(chain.from_iterable(each), np.int64)
    return pieces, np.cumsum([0, *map(len, each)])


@cache
def _spelling(tokenizer: Tokenizer) -> Memo[list[int]]:
    """A word's pieces depend on it alone."""
    return Memo(
        lambda word: tokenizer.encode([word], is_pretokenized=True, add_special_tokens=False).ids
    )
