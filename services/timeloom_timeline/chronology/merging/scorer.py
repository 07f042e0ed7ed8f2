"""The learned chance that two statements tell of one event."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file
from scipy.special import expit

from timeloom_core.errors import ModelError
from timeloom_core.manifest import Manifest
from timeloom_timeline.chronology.merging.arrays import (
    Reals,
    looked_up,
    mixed,
    pair_keys,
)
from timeloom_timeline.chronology.merging.contexts import PRIOR_DOCUMENTS, Contexts
from timeloom_timeline.chronology.merging.features import Columns
from timeloom_timeline.chronology.merging.table import Prose, Table
from timeloom_timeline.chronology.merging.words import Role, terms_of
from timeloom_timeline.events.spans import Ints

KIND, FORMAT = "merging", 2
SHIPPED = Path(__file__).parents[2] / "models" / KIND
LAYERS = ("hidden", "hidden_bias", "output", "output_bias")
_WEIGHTS = "weights.safetensors"
_PASSIVE, _REFLEXIVE = terms_of("passive"), terms_of("reflexive")


@dataclass(frozen=True)
class Lexicon:
    """What training showed of words, by their hashes."""

    terms: Ints
    shares: Reals  # of the documents that hold each
    known: Ints
    meanings: NDArray[np.int8]  # of those, as directions
    pairs: Ints
    tallies: Reals  # in how many incidents each pair was met, and in how many it was one event
    kin: Ints  # some terms, and under each the one that it most often shared an event with

    def contexts(self, table: Table) -> Contexts:
        meanings = looked_up(self.known, self.meanings, table.prose.vocabulary)
        return Contexts(table, self._rarity(table.prose), np.ascontiguousarray(meanings))

    def _rarity(self, prose: Prose) -> Reals:
        """Inverse document frequency, which holds for a matter of two documents too."""
        counts = prose.document_counts()
        expected = PRIOR_DOCUMENTS * looked_up(self.terms, self.shares, prose.vocabulary)
        total = (prose.places[-1] >> 32) + 2 + PRIOR_DOCUMENTS
        return np.asarray(np.log(total / (counts + expected)), np.float32)

    def columns(self, keys: Ints) -> Columns:
        """`keys` are by kind of key, side of the pair, and pair."""
        columns: Columns = {}
        for kind, sides in zip(("term", "use"), keys, strict=True):
            met, joined = looked_up(self.pairs, self.tallies, pair_keys(sides)).T
            selves = [looked_up(self.pairs, self.tallies, mixed(side, side)).T for side in sides]
            rates = [(own[1] + 0.5) / (own[0] + 1) for own in selves]
            columns |= {
                f"{kind}s met": np.log1p(met),
                f"{kind}s joined": np.log1p(joined),
                f"{kind}s' rate": joined / (met + 1),
                f"least {kind} rate": np.minimum(*rates),
                f"most {kind} rate": np.maximum(*rates),
            }
        # A word that was seldom seen may behave as its kin do.
        kin = looked_up(self.kin[0], self.kin[1], keys[0].ravel()).reshape(2, -1)
        met, joined = looked_up(self.pairs, self.tallies, pair_keys(np.where(kin, kin, keys[0]))).T
        columns["same use"] = np.equal(*keys[1])
        return columns | {"kin met": np.log1p(met), "kin's rate": joined / (met + 1)}


def word_keys(table: Table) -> Ints:
    """Each statement's term, then its use: "was shot" and "shot himself" are seldom one event."""
    prose, words = table.prose, table.words
    near = (words + np.array([[-1], [1]])).clip(0, len(prose.terms) - 1)
    is_small = (prose.roles[near] == Role.FUNCTION) & (prose.sentences[near] == table.sentences)
    before, after = prose.vocabulary[prose.terms[near]] * is_small
    roles = prose.roles[words]
    is_verb = roles == Role.VERB
    use = mixed(
        table.hashes, roles, is_verb & np.isin(before, _PASSIVE), np.isin(after, _REFLEXIVE)
    )
    return np.stack([table.hashes, use])


@dataclass(frozen=True)
class Scorer:
    """Three networks, each one layer of rectified units over named features.

    One takes a `glance` at every pair, one judges the likelier as `events`, and one judges `rows`.
    """

    manifest: Manifest
    lexicon: Lexicon
    layers: dict[str, NDArray[np.float32]]

    @classmethod
    @cache
    def load(cls, folder: Path = SHIPPED) -> Self:
        manifest = Manifest.read(folder, {KIND: FORMAT})
        try:
            arrays = load_file(folder / _WEIGHTS)
        except (OSError, SafetensorError) as error:
            raise ModelError(f"{folder / _WEIGHTS} is missing or corrupt. Restore it.") from error
        lexicon = Lexicon(*map(arrays.pop, (field.name for field in fields(Lexicon))))
        return cls(manifest, lexicon, arrays)

    def save(self, folder: Path) -> None:
        self.manifest.write(folder)
        save_file(vars(self.lexicon) | self.layers, folder / _WEIGHTS)

    def chances(self, network: str, columns: Columns) -> Reals:
        inputs = np.array([columns[name] for name in self.manifest.settings[network]], np.float32)
        hidden, bias, output, offset = (self.layers[f"{network}.{name}"] for name in LAYERS)
        units = inputs.T @ hidden
        units += bias
        return np.asarray(expit(np.maximum(units, 0, out=units) @ output + offset))
