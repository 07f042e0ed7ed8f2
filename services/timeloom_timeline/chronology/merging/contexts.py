"""What stands around each statement, as bags of weighted words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from timeloom_timeline.chronology.merging.arrays import Bags, Flags, Reals, bags, runs, unit
from timeloom_timeline.chronology.merging.parties import Parties
from timeloom_timeline.chronology.merging.table import Table
from timeloom_timeline.chronology.merging.topics import Topics
from timeloom_timeline.chronology.merging.words import Role

# English at large counts as this many documents beside a matter's own.
PRIOR_DOCUMENTS = 100
_FEW = 2
_REACH = 30  # words to each side, within the sentence
_NEAR = 5.0  # words, over which a neighbour's weight falls by a factor of e


@dataclass(frozen=True)
class Contexts:
    """Each bag has a row for each of the table's."""

    table: Table
    rarity: Reals  # of each term

    @cached_property
    def rare_word(self) -> float:
        """The rarity of a word that few documents have: the unit in which overlap is counted."""
        documents = (self.table.prose.places[-1] >> 32) + 1
        return float(np.log((documents + PRIOR_DOCUMENTS) / _FEW))

    @cached_property
    def topics(self) -> Topics:
        return Topics.of(self.table.prose, self.rarity)

    @cached_property
    def parties(self) -> Parties:
        return Parties.of(self.table)

    @cached_property
    def _around(self) -> tuple[np.ndarray, ...]:
        """For each full word near a statement: its row, term, distance and role."""
        table, prose = self.table, self.table.prose
        firsts, ends = prose.edges(table.sentences)
        full = np.flatnonzero(prose.roles != Role.FUNCTION)
        reach = firsts.clip(table.words - _REACH), ends.clip(max=table.words + _REACH + 1)
        rows, places = runs(*full.searchsorted(reach))
        words = full[places]
        distances = (words - table.words[rows]).astype(np.int8)
        return (
            rows.astype(np.int32),
            prose.terms[words].astype(np.int32),
            distances,
            prose.roles[words],
        )

    def _bags(self, is_counted: Flags, *, fading: bool = False) -> Bags:
        rows, terms, distances = (column[is_counted] for column in self._around[:3])
        weights = self.rarity[terms] * (np.exp(-abs(distances) / _NEAR) if fading else 1)
        return bags(rows, terms, weights, (len(self.table), len(self.rarity)))

    @cached_property
    def wording(self) -> Bags:
        """The sentence, but for its dates and the statement's own word; each term once."""
        _, _, distances, roles = self._around
        return self._once(self._bags((roles > Role.TIME) & (distances != 0)))

    @cached_property
    def frame(self) -> Bags:
        """The same without its names and numbers."""
        _, _, distances, roles = self._around
        return self._once(self._bags((roles > Role.TIME) & (roles < Role.NAME) & (distances != 0)))

    @cached_property
    def names(self) -> Bags:
        _, _, distances, roles = self._around
        return self._once(self._bags((roles == Role.NAME) & (distances != 0)))

    @cached_property
    def numbers(self) -> Bags:
        return self._once(self._bags(self._around[3] == Role.NUMBER))

    @cached_property
    def times(self) -> Bags:
        return unit(self._bags(self._around[3] == Role.TIME))

    @cached_property
    def near(self) -> Bags:
        return unit(self._bags(self._around[2] != 0, fading=True))

    @cached_property
    def before(self) -> Bags:
        return unit(self._bags(self._around[2] < 0, fading=True))

    @cached_property
    def after(self) -> Bags:
        return unit(self._bags(self._around[2] > 0, fading=True))

    @cached_property
    def directions(self) -> Reals:
        """The senses at unit length, or zero."""
        senses = self.table.senses.astype(np.float32)
        senses /= np.linalg.norm(senses, axis=1, keepdims=True).clip(1)
        return senses

    def _once(self, matrix: Bags) -> Bags:
        """Weighted so that a product sums the rarities of the terms in common."""
        matrix.data = np.sqrt(self.rarity[matrix.indices], dtype=np.float32)
        return matrix
