"""What stands around each statement, as bags of weighted words and as directions."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.merging.arrays import (
    Bags,
    Flags,
    Reals,
    bags,
    directions,
    mixed,
    neighbours,
    numbered,
    parts_of,
    runs,
    unit,
)
from timeloom_timeline.chronology.merging.dates import gaps
from timeloom_timeline.chronology.merging.parties import Parties
from timeloom_timeline.chronology.merging.table import Table
from timeloom_timeline.chronology.merging.topics import Topics
from timeloom_timeline.chronology.merging.words import Role, terms_of
from timeloom_timeline.events.spans import Ints

# English at large counts as this many documents beside a matter's own.
PRIOR_DOCUMENTS = 100
_NEWS = 14 * DAY
_ONE_SUBJECT = 1000  # words
_FEW = 2
_REACH = 30  # words to each side, within the sentence
_NEAR = 5.0  # words, over which a neighbour's weight falls by a factor of e


class Around(NamedTuple):
    """A row for each statement. A product of two sums the rarities of their terms in common."""

    wording: Bags  # the sentence, but for its dates and the statement's own word
    frame: Bags  # the same without its names and numbers
    names: Bags
    numbers: Bags
    near: Bags  # at unit length, the nearest words weighing most


@dataclass(frozen=True)
class Contexts:
    table: Table
    rarity: Reals  # of each term
    meanings: NDArray[np.int8]  # of each term, as a direction

    @cached_property
    def rare_word(self) -> float:
        """The rarity of a word that few documents have: the unit in which overlap is counted."""
        documents = (self.table.prose.places[-1] >> 32) + 1
        return float(np.log((documents + PRIOR_DOCUMENTS) / _FEW))

    @cached_property
    def topics(self) -> Topics:
        return Topics.of(self.table.prose, self.rarity)

    @cached_property
    def is_news(self) -> Flags:
        """Whether each is in one of several reports of an incident, written within days."""
        table = self.table
        rows = np.flatnonzero(~table.is_signed & ~np.isnan(table.written[:, 0]))
        rows = rows[np.unique(table.documents[rows], return_index=True)[1]]
        rows = rows[table.written[rows, 0].argsort(kind="stable")]
        pairs = neighbours(self.topics.incidents[table.documents[rows]], rows, reach=1)
        pairs = pairs[:, gaps(*table.written[pairs]) < _NEWS]
        return np.isin(table.documents, table.documents[pairs]) & ~table.is_signed

    @cached_property
    def is_brief(self) -> Flags:
        """Whether each is in news, or in a document so short that it has one subject."""
        lengths = np.bincount(self.table.prose.places >> 32)
        return np.asarray(self.is_news | (lengths < _ONE_SUBJECT)[self.table.documents])

    @cached_property
    def is_reported(self) -> Flags:
        """Whether each is in such a document that seems to be news: it has a date, or fellows."""
        table, incidents = self.table, self.topics.incidents
        has_fellows = (np.bincount(incidents)[incidents] > 1)[table.documents]
        is_dated = ~np.isnan(table.written[:, 0])
        return np.asarray((has_fellows | is_dated) & self.is_brief & ~table.is_signed)

    @cached_property
    def parties(self) -> Parties:
        return Parties.of(self.table)

    @cached_property
    def around(self) -> Around:
        parts = [self._around(part) for part in parts_of(len(self.table))]
        return Around(*(vstack(each, "csr") for each in zip(*parts, strict=True)))

    @cached_property
    def cues(self) -> Flags:
        """For each sentence, whether it has a word such as "again", and one such as "will"."""
        prose = self.table.prose
        found = np.zeros((2, prose.sentences[-1] + 1), bool)
        is_next = np.isin(prose.vocabulary, terms_of("pointing"))[prose.terms]
        is_pointer = is_next & (prose.roles == Role.TIME)
        for own, name in zip(found, ("again", "ahead"), strict=True):
            is_cue = np.isin(prose.vocabulary, terms_of(name))[prose.terms]
            own[prose.sentences[is_cue & ~is_pointer]] = True
        return found

    @cached_property
    def gists(self) -> NDArray[np.int8]:
        """The meaning of the words near each statement."""
        return _sums(self.around.near, self.meanings)

    @cached_property
    def usages(self) -> Ints:
        """Equal for the statements of one incident that have one word."""
        return numbered(mixed(self.table.terms, self.topics.incidents[self.table.documents]))

    @cached_property
    def usual(self) -> dict[str, NDArray[np.int8]]:
        """The mean of each usage, which is steadier than any one statement's."""
        count = len(self.table)
        members = bags(
            self.usages, np.arange(count), np.ones(count), (self.usages.max() + 1, count)
        )
        return {
            "sense": _sums(members, self.table.senses),
            "gist": _sums(members, self.gists),
        }

    def _around(self, part: slice) -> Around:
        prose, own = self.table.prose, self.table.words[part]
        firsts, ends = prose.edges(prose.sentences[own])
        rows, words = runs(firsts.clip(own - _REACH), ends.clip(max=own + _REACH + 1))
        terms, roles, distances = prose.terms[words], prose.roles[words], abs(words - own[rows])
        weights = self.rarity[terms] * np.exp(-distances / _NEAR)

        def bag(is_counted: Flags) -> Bags:
            cells = rows[is_counted], terms[is_counted], weights[is_counted]
            return bags(*cells, (len(own), len(self.rarity)))

        is_other = (roles > Role.TIME) & (distances > 0)
        plain = is_other, is_other & (roles < Role.NAME), is_other & (roles == Role.NAME)
        found = [bag(is_counted) for is_counted in (*plain, roles == Role.NUMBER)]
        for each in found:
            each.data = np.sqrt(self.rarity[each.indices])
        return Around._make([*found, unit(bag((roles != Role.FUNCTION) & (distances > 0)))])


def _sums(weights: Bags, vectors: NDArray[np.int8]) -> NDArray[np.int8]:
    """The direction of each row's weighted sum."""
    found = np.empty((weights.shape[0], vectors.shape[1]), np.int8)
    for part in parts_of(len(found)):
        some = weights[part]
        used, columns = np.unique(some.indices, return_inverse=True)
        narrow = csr_array((some.data, columns, some.indptr), (some.shape[0], len(used)))
        found[part] = directions(narrow @ vectors[used])
    return found
