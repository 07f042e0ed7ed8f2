"""The pairs worth scoring: a fixed number for each statement, found through indexes."""

from collections.abc import Iterator

import numpy as np

from timeloom_core import deadline
from timeloom_timeline.chronology.merging.arrays import distinct, mixed, neighbours, ranks
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.events.spans import Ints

_BLOCK = 400  # statements that are compared by their senses at once
_NEAREST = 10
_LEAST_LIKENESS = 0.3
_RAREST = 3  # words of a sentence under which it is indexed
_DAY = 86_400


def candidates(contexts: Contexts) -> Ints:
    pairs = distinct(np.hstack([*_alike_in_subject(contexts), *_indexed(contexts)]))
    return pairs[:, np.not_equal(*contexts.table.words[pairs])]


def _alike_in_subject(contexts: Contexts) -> Iterator[Ints]:
    """Within each group of documents, or each block of a large one, the nearest by sense."""
    table, topics = contexts.table, contexts.topics
    subjects, incidents = topics.subjects[table.documents], topics.incidents[table.documents]
    order = np.lexsort((incidents, subjects))
    order = order[table.is_event[order]]
    terms = table.terms
    for group in np.split(order, np.flatnonzero(np.diff(subjects[order])) + 1):
        deadline.check()
        for rows in np.array_split(group, 1 + len(group) // _BLOCK):
            if len(rows) < 2:
                continue
            likeness = contexts.directions[rows] @ contexts.directions[rows].T
            likeness += np.float32(0.4) * (terms[rows, None] == terms[rows])
            likeness += np.float32(0.2) * (incidents[rows, None] == incidents[rows])
            np.fill_diagonal(likeness, -1)
            count = min(_NEAREST, len(rows) - 1)
            nearest = likeness.argpartition(-count)[:, -count:]
            one, rank = np.nonzero(np.take_along_axis(likeness, nearest, 1) >= _LEAST_LIKENESS)
            yield np.stack([rows[one], rows[nearest[one, rank]]])


def _indexed(contexts: Contexts) -> Iterator[Ints]:
    """Across the whole matter, those that share a day or a rare word, and something more."""
    table = contexts.table
    terms, every = table.terms, np.arange(len(table))
    yield neighbours(table.chains, every, reach=3)
    yield neighbours(mixed(terms, contexts.topics.incidents[table.documents]), every, reach=2)

    cells = contexts.wording.tocoo()
    _, firsts = np.unique(mixed(table.sentences[cells.row], cells.col), return_index=True)
    uses = np.bincount(cells.col[firsts], minlength=len(contexts.rarity))
    is_shared = uses[cells.col] > 1
    rows, words = cells.row[is_shared].astype(np.int64), cells.col[is_shared]
    is_rare = ranks(rows, contexts.rarity[words] - np.log(uses[words])) < _RAREST
    rows, words = rows[is_rare], words[is_rare]
    yield neighbours(mixed(words, terms[rows]), rows, reach=2)

    is_dated = (table.is_firm | table.is_key) & ~np.isnan(table.dates[:, 0])
    days = (np.nan_to_num(table.dates[:, 0]) // _DAY).astype(np.int64)
    yield neighbours(mixed(days, terms)[is_dated], every[is_dated], reach=2)
    is_listed = (table.is_stated | table.is_key)[rows]
    yield neighbours(
        mixed(words, days[rows])[is_listed & is_dated[rows]],
        rows[is_listed & is_dated[rows]],
        reach=3,
    )
    is_row = (table.is_firm & table.is_key)[rows]
    yield neighbours(words[is_row], rows[is_row], reach=3)
    # Of the rest, a rare word alone is too little, so the senses must agree.
    pairs = neighbours(words[is_listed], rows[is_listed], reach=3)
    yield pairs[:, np.einsum("ij,ij->i", *contexts.directions[pairs]) >= _LEAST_LIKENESS]
