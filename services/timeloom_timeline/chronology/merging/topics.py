"""Which documents tell of the same incident."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import eye_array, vstack

from timeloom_timeline.chronology.merging.arrays import (
    Bags,
    Reals,
    bags,
    distinct,
    dots,
    neighbours,
    numbered,
    parts_of,
    ranks,
    runs,
    unit,
)
from timeloom_timeline.chronology.merging.linkage import clusters
from timeloom_timeline.chronology.merging.table import Prose
from timeloom_timeline.chronology.merging.words import Role
from timeloom_timeline.events.spans import Ints

_TERMS, _INDEXED, _REACH, _CLOSEST = 64, 10, 6, 40
_LEAD = 60  # words; a document's opening says most of what it is about
# The mean cosines within an incident, and within a looser group of them.
_INCIDENT, _SUBJECT = 0.18, 0.07
_DOUBT = 0.6
_CIRCLE, _OWN = 8, 0.4
_NAMES = 0.6  # a name weighs this much more than another word


@dataclass(frozen=True)
class Topics:
    """A row for each document."""

    words: Bags
    circles: Bags  # the documents most like it
    incidents: Ints
    subjects: Ints
    centres: Bags  # of its incident

    @classmethod
    def of(cls, prose: Prose, rarity: Reals) -> Self:
        count = int(prose.places[-1] >> 32) + 1
        as_name = np.bincount(prose.terms[prose.roles == Role.NAME], minlength=len(rarity))
        weights = rarity * (1 + _NAMES * as_name / np.bincount(prose.terms))
        edges = prose.places.searchsorted(np.arange(count + 1) << 32)

        def weighed(firsts: Ints, ends: Ints) -> Bags:
            documents, words = runs(firsts, ends)
            uses = (1 + (words - firsts[documents] < _LEAD)) * (prose.roles[words] != Role.FUNCTION)
            counts = bags(documents, prose.terms[words], uses, (len(firsts), len(rarity)))
            counts.eliminate_zeros()
            counts.data = (1 + np.log(counts.data)) * weights[counts.indices]
            return unit(_heaviest(counts, _TERMS))

        words = vstack([weighed(edges[:-1][p], edges[1:][p]) for p in parts_of(count, 512)], "csr")
        indexed = _heaviest(words, _INDEXED).tocoo()
        pairs = distinct([neighbours(indexed.col, indexed.row.astype(np.int64), _REACH)])
        cosines = dots(words, pairs[0], words, pairs[1])
        is_close = ranks(pairs.ravel(), np.tile(cosines, 2)).reshape(2, -1).min(axis=0) < _CLOSEST
        pairs, cosines = pairs[:, is_close], cosines[is_close]
        incidents, subjects = (
            numbered(clusters(count, pairs, cosines, least, _DOUBT))
            for least in (_INCIDENT, _SUBJECT)
        )
        members = bags(incidents, np.arange(count), np.ones(count), (count, count))
        graph = bags(pairs.ravel(), pairs[::-1].ravel(), np.tile(cosines, 2), (count, count))
        return cls(
            words=words,
            circles=unit(_heaviest(graph, _CIRCLE) + _OWN * eye_array(count, format="csr")),
            incidents=incidents,
            subjects=subjects,
            centres=unit(_heaviest(members @ words, _TERMS))[incidents],
        )


def _heaviest(matrix: Bags, count: int) -> Bags:
    cells = matrix.tocoo()
    kept = ranks(cells.row, cells.data) < count
    return bags(cells.row[kept], cells.col[kept], cells.data[kept], matrix.shape)
