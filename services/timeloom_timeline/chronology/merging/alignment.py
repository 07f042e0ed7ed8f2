"""How much of each of two rows the other says, in the same words or in words of like meaning."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from timeloom_timeline.chronology.merging.arrays import Flags, Reals, are_among, widened
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.words import Role
from timeloom_timeline.events.spans import Ints

_WORDS = 20  # full words of a row, around its own
_AT_ONCE = 512
# Between these cosines, two words go from unrelated to interchangeable.
_UNLIKE, _ALIKE = 0.25, 0.7


@dataclass(frozen=True)
class Alignment:
    """Each has a row for either side of the pairs. Amounts are counted in rare words."""

    said: Reals
    echoed: Reals  # of that, by the other
    act: Reals  # how nearly the other has its own word, from 0 to 1
    names: Reals  # that the other has too
    other_names: Reals  # that it has not
    strangers: Reals  # that the other's whole document has not
    other_numbers: Reals

    @classmethod
    def of(cls, contexts: Contexts, pairs: Ints) -> Self:
        parts = np.array_split(pairs, 1 + pairs.shape[1] // _AT_ONCE, axis=1)
        return cls(*np.concatenate([_aligned(contexts, some) for some in parts], axis=-1))

    @property
    def shares(self) -> Reals:
        return np.asarray(self.echoed / self.said.clip(1e-6))


def _aligned(contexts: Contexts, pairs: Ints) -> Reals:
    table, prose = contexts.table, contexts.table.prose
    words, is_word = _quoted(contexts, pairs)
    terms, roles = prose.terms[words], prose.roles[words]
    is_name, is_number = roles == Role.NAME, roles == Role.NUMBER
    meanings = widened(contexts.meanings[terms]) * (is_word & ~is_number)[..., None]
    likeness = (meanings[0] @ meanings[1].transpose(0, 2, 1) - _UNLIKE) / (_ALIKE - _UNLIKE)
    likeness = likeness.clip(0, 1) * ~_both(is_name)
    likeness[(terms[0][:, :, None] == terms[1][:, None]) & _both(is_word)] = 1
    echoes = np.stack([likeness.max(axis=2), likeness.max(axis=1)])

    weights = contexts.rarity[terms] * is_word / contexts.rare_word
    lacking = weights * (1 - echoes)
    named = table.documents[pairs[::-1], None].astype(np.int64) << 32 | terms
    is_known = is_name.copy()
    is_known[is_name] = are_among(prose.named, named[is_name])
    # A document names its subject once, and then says "she".
    said = np.where(is_name & is_known, weights - lacking / 2, weights)
    sums = (
        said,
        weights * echoes,
        echoes * (words == table.words[pairs][..., None]) * is_word,
        said * echoes * is_name,
        lacking * is_name,
        lacking * (is_name & ~is_known),
        lacking * is_number,
    )
    return np.array([each.sum(axis=-1) for each in sums], np.float32)


def _quoted(contexts: Contexts, rows: Ints) -> tuple[Ints, Flags]:
    """A fixed number of places in the prose for each row, and which of them it quotes."""
    table, full = contexts.table, contexts.table.prose.full
    firsts, ends = full.searchsorted(table.quoted[rows]).transpose(2, 0, 1)
    firsts = np.minimum(full.searchsorted(table.words[rows]) - _WORDS // 2, ends - _WORDS).clip(
        firsts
    )
    places = firsts[..., None] + np.arange(_WORDS)
    words = full.take(places, mode="clip") if len(full) else np.zeros_like(places)
    return words, places < ends[..., None]


def _both(flags: Flags) -> Flags:
    return np.asarray(flags[0][:, :, None] & flags[1][:, None])
