"""The pairs worth scoring: a fixed number for each statement, found through indexes."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from timeloom_core import deadline
from timeloom_timeline.chronology.merging.arrays import (
    Flags,
    Reals,
    cosines,
    distinct,
    mixed,
    neighbours,
    once_each,
    parts_of,
    ranks,
    some_pairs,
    widened,
)
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.events.spans import Ints

_BLOCK = 400  # statements that are compared by their senses at once
_NEAREST = 10
_LEAST_LIKENESS = 0.3
_NEAREST_ROWS, _LEAST_GIST = 4, 0.35
_RAREST, _RAREST_IN_A_ROW = 3, 6  # words of a sentence under which it is indexed
_DAY = 86_400


def candidates(contexts: Contexts) -> Ints:
    pairs = distinct(chain(_alike_in_subject(contexts), _indexed(contexts)))
    return some_pairs(pairs, np.flatnonzero(np.not_equal(*contexts.table.words[pairs])))


def _alike_in_subject(contexts: Contexts) -> Iterator[Ints]:
    """The nearest events by sense, and the nearest rows by their words' meaning."""
    table = contexts.table
    terms, incidents = table.terms, contexts.topics.incidents[table.documents]
    for rows in _blocks(contexts, table.is_event):
        senses = widened(contexts.table.senses[rows])
        likeness = senses @ senses.T
        likeness += np.float32(0.4) * (terms[rows, None] == terms[rows])
        likeness += np.float32(0.2) * (incidents[rows, None] == incidents[rows])
        yield rows[_nearest(likeness, _NEAREST, _LEAST_LIKENESS)]
    for rows in _blocks(contexts, table.is_key):
        gists, days = widened(contexts.gists[rows]), table.dates[rows, 0] // _DAY
        likeness = gists @ gists.T + 0.3 * ((days[:, None] == days) & table.is_stated[rows])
        yield rows[_nearest(likeness, _NEAREST_ROWS, _LEAST_GIST)]


def _blocks(contexts: Contexts, is_wanted: Flags) -> Iterator[Ints]:
    """The statements of each group of documents, or of each part of a large one."""
    topics, documents = contexts.topics, contexts.table.documents
    subjects = topics.subjects[documents]
    order = np.lexsort((topics.incidents[documents], subjects))
    order = order[is_wanted[order]]
    for group in np.split(order, np.flatnonzero(np.diff(subjects[order])) + 1):
        deadline.check()
        if len(group) > 1:
            yield from np.array_split(group, 1 + len(group) // _BLOCK)


def _nearest(likeness: Reals, count: int, least: float) -> Ints:
    np.fill_diagonal(likeness, -1)
    count = min(count, len(likeness) - 1)
    nearest = likeness.argpartition(-count)[:, -count:]
    one, rank = np.nonzero(np.take_along_axis(likeness, nearest, 1) >= least)
    return np.stack([one, nearest[one, rank]])


def _rare_words(contexts: Contexts) -> Ints:
    """Statements, each over one of its rarest words that another sentence has too."""
    wording, sentences = contexts.around.wording, contexts.table.sentences
    uses = np.zeros(len(contexts.rarity), np.int64)
    for part in parts_of(len(sentences)):
        cells = wording[part].tocoo()
        used = once_each(sentences[part.start + cells.row].astype(np.int64) << 32 | cells.col)
        np.add.at(uses, used & 0xFFFFFFFF, 1)
    found, is_dated_row = [], contexts.table.is_firm & contexts.table.is_key
    for part in parts_of(len(sentences)):
        cells = wording[part].tocoo()
        rows, words = np.stack([part.start + cells.row, cells.col])[:, uses[cells.col] > 1]
        most = np.where(is_dated_row[rows], _RAREST_IN_A_ROW, _RAREST)
        is_rare = ranks(rows, contexts.rarity[words] - np.log(uses[words])) < most
        found.append(np.stack([rows, words], dtype=np.int64)[:, is_rare])
    return np.hstack(found)


def _indexed(contexts: Contexts) -> Iterator[Ints]:
    """Across the whole matter, those that share a day or a rare word, and something more."""
    table = contexts.table
    terms, every = table.terms, np.arange(len(table))
    yield neighbours(table.chains, every, reach=3)
    yield neighbours(contexts.usages, every, reach=2)

    rows, words = _rare_words(contexts)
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
    # A misremembered date lies near the right one.
    firm = np.flatnonzero((table.is_firm & table.is_key)[rows])
    firm = firm[days[rows[firm]].argsort(kind="stable")]
    yield neighbours(words[firm], rows[firm], reach=3)
    # Of the rest, a rare word alone is too little, so the senses must agree.
    pairs = neighbours(words[is_listed], rows[is_listed], reach=3)
    yield pairs[:, cosines(contexts.table.senses, pairs) >= _LEAST_LIKENESS]
