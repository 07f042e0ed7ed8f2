"""The candidate pairs of labelled matters, and what they show of words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from timeloom.training.merging.matters import Marked
from timeloom.training.merging.meanings import meanings
from timeloom_timeline.chronology.merging import Survey
from timeloom_timeline.chronology.merging.arrays import (
    Flags,
    Reals,
    mixed,
    numbered,
    pair_keys,
    ranks,
)
from timeloom_timeline.chronology.merging.candidates import candidates
from timeloom_timeline.chronology.merging.comparison import Comparison
from timeloom_timeline.chronology.merging.features import (
    Columns,
    first_columns,
    further_columns,
    row_columns,
    standing,
)
from timeloom_timeline.chronology.merging.scorer import Lexicon, word_keys
from timeloom_timeline.chronology.merging.words import unpacked_words
from timeloom_timeline.events.spans import Ints

_LEAST_GROUPS = 4  # that use a word, for it to be English at large and not one topic's
_FOLDS = 8


class Costs(NamedTuple):
    repeat: float
    wrong_merge: float
    stranger: float = 1  # a factor for a wrong merge between groups
    teaches_rows: bool = False
    only_within: bool = False  # a document

    def of(self, is_same: Flags) -> Reals:
        return np.where(is_same, float(self.repeat), self.wrong_merge)


class Examples(NamedTuple):
    """A value for each pair."""

    first_columns: Columns
    further_columns: Columns
    keys: Ints  # of its two words
    groups: Ints  # the first's
    is_related: Flags  # both are of one group
    is_same: Flags
    are_events: Flags
    are_votes: Flags  # on whether their words tell of one event
    are_rows: Flags  # to learn from
    weights: Reals
    row_columns: Columns  # only for those pairs

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        def join(own: Sequence[Any]) -> Any:
            if isinstance(own[0], dict):
                return {name: join([each[name] for each in own]) for name in own[0]}
            return np.concatenate(own, -1)

        return cls(*map(join, zip(*parts, strict=True)))


def group_key(name: str) -> int:
    return crc32(name.encode())


def examples(matter: Sequence[Marked], lexicon: Lexicon, costs: Costs) -> Examples:
    contexts = Survey.of([each.account for each in matter], lexicon).contexts
    table = contexts.table
    clusters = np.array(
        [
            matter[number].clusters.get(each.own_words[0], "")
            for number, each in zip(table.documents, table.statements, strict=True)
        ]
    )
    pairs = candidates(contexts)
    are_rows = Comparison(contexts, pairs).are_rows & costs.teaches_rows
    is_asked = (clusters != "")[pairs].all(axis=0) & (are_rows | table.is_event[pairs].all(axis=0))
    is_asked &= np.equal(*table.documents[pairs]) | (not costs.only_within)
    pairs, are_rows = pairs[:, is_asked], are_rows[is_asked]
    groups = np.array([group_key(each.group) for each in matter])[table.documents[pairs]]
    is_same = np.equal(*numbered(clusters)[pairs])
    compared = Comparison(contexts, pairs)
    return Examples(
        first_columns(compared, standing(contexts)),
        further_columns(compared),
        word_keys(table)[:, pairs],
        groups[0],
        np.equal(*groups),
        is_same,
        compared.are_events,
        compared.are_events & (not costs.teaches_rows),
        are_rows,
        costs.of(is_same) * np.where(np.equal(*groups), 1, costs.stranger),
        row_columns(compared[np.flatnonzero(are_rows)]),
    )


def common_words(documents: Sequence[Marked]) -> Lexicon:
    """A lexicon that knows no pairs yet."""
    uses: Counter[int] = Counter()
    groups = defaultdict(set)
    for each in documents:
        for term in set(unpacked_words(each.account.words)["term"].tolist()):
            uses[term] += 1
            groups[term].add(each.group)
    terms = sorted(term for term in uses if len(groups[term]) >= _LEAST_GROUPS)
    shares = np.array([uses[term] / len(documents) for term in terms], np.float32)
    return Lexicon(
        np.array(terms),
        shares,
        *meanings(each.account for each in documents),
        np.zeros(0, np.int64),
        np.zeros((0, 2), np.float32),
        np.zeros((2, 0), np.int64),
    )


def with_pairs(lexicon: Lexicon, found: Examples, rows: Flags) -> Lexicon:
    """Each group has one vote on a pair of words, however often it uses them."""
    rows = rows & found.is_related
    keys = np.hstack([pair_keys(sides) for sides in found.keys[..., rows]])
    groups, is_same = (np.tile(c[rows], len(found.keys)) for c in (found.groups, found.is_same))
    _, firsts, votes = np.unique(mixed(keys, groups), return_index=True, return_inverse=True)
    shares = np.bincount(votes, is_same) / np.bincount(votes)
    pairs, own = np.unique(keys[firsts], return_inverse=True)
    tallies = np.stack([np.bincount(own), np.bincount(own, shares)], axis=1).astype(np.float32)
    examples_of = np.zeros(len(pairs), np.int64)
    examples_of[own] = firsts
    is_term = examples_of < rows.sum()
    kin = _kin(found.keys[0][:, rows][:, examples_of[is_term]], tallies[is_term])
    is_telling = (tallies[:, 0] > 1) | (tallies[:, 1] > 0)
    return replace(lexicon, pairs=pairs[is_telling], tallies=tallies[is_telling], kin=kin)


def _kin(terms: Ints, tallies: Reals) -> Ints:
    """For each term of some pairs, the partner with which it was most often one event."""
    own, other = terms.ravel(), terms[::-1].ravel()
    met, joined = np.tile(tallies.T, 2)
    merit = joined**2 / (met + 1) + 1e-3 * np.bincount(numbered(own), joined)[numbered(other)]
    best = np.flatnonzero((ranks(own, merit) == 0) & (joined > 0) & (own != other))
    return np.ascontiguousarray(np.stack([own, other])[:, best[own[best].argsort()]])


def lexical_columns(lexicon: Lexicon, found: Examples, rows: Flags) -> Columns:
    """Each pair's come from other groups than its own, as those of a new matter will."""
    columns: Columns = defaultdict(lambda: np.zeros(len(found.groups), np.float32))
    for fold in range(_FOLDS):
        is_own = found.groups % _FOLDS == fold
        others = with_pairs(lexicon, found, rows & ~is_own)
        for name, column in others.columns(found.keys[..., is_own]).items():
            columns[name][is_own] = column
    return dict(columns)
