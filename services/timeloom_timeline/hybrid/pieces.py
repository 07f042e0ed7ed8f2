"""Words as the encoder reads them: word pieces, in windows that end where sentences do."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from timeloom_core.tokens import Tokens

WINDOW_PIECES = 190
# Only a word's first piece is read, and a long URL must not fill a window.
_WORD_CHARACTERS = 24
# A long run without white space is encoded data, not prose. Only its beginning is read.
_RUN_CHARACTERS = 200
_WORDS_AT_A_TIME = 4096


@dataclass(frozen=True, slots=True)
class Window:
    pieces: NDArray[np.int64]  # with the encoder's start and end marks
    word_pieces: NDArray[np.int64]  # where in `pieces` each word begins

    @property
    def unread(self) -> NDArray[np.bool_]:
        """Which words have no piece of their own."""
        return np.asarray(np.diff(self.word_pieces, append=len(self.pieces) - 1) == 0)


def windows(tokens: Tokens, tokenizer: Tokenizer, size: int = WINDOW_PIECES) -> Iterator[Window]:
    opening, closing = tokenizer.encode("").ids
    pieces, firsts = _pieces(tokens, tokenizer)
    sentence_ends = [*tokens.sentence_starts[1:], len(tokens)]
    word = 0
    while word < len(tokens):
        fitting = max(word + 1, int(np.searchsorted(firsts, firsts[word] + size, "right")) - 1)
        whole = bisect_right(sentence_ends, fitting)
        end = sentence_ends[whole - 1] if whole and sentence_ends[whole - 1] > word else fitting
        yield Window(
            np.concatenate(([opening], pieces[firsts[word] : firsts[end]], [closing])),
            firsts[word:end] - firsts[word] + 1,
        )
        word = end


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
    pieces: list[int] = []
    counts = np.zeros(len(words) + 1, dtype=np.int64)
    for first in range(0, len(words), _WORDS_AT_A_TIME):
        encoding = tokenizer.encode(
            words[first : first + _WORDS_AT_A_TIME], is_pretokenized=True, add_special_tokens=False
        )
        pieces += encoding.ids
        np.add.at(counts, np.array(encoding.word_ids, dtype=np.int64) + first + 1, 1)
    return np.array(pieces, dtype=np.int64), counts.cumsum()
