"""Each candidate pair's score: the learned one, and the rules that outrank it."""

from typing import NamedTuple

import numpy as np

from timeloom_core import deadline
from timeloom_timeline.chronology.merging.arrays import Reals, ranks
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.disputes import Disputes
from timeloom_timeline.chronology.merging.distinctions import (
    are_others,
    are_two_items,
    are_two_rows,
    is_routine,
)
from timeloom_timeline.chronology.merging.features import AGREEING, Comparison, standing
from timeloom_timeline.chronology.merging.scorer import Scorer, word_keys
from timeloom_timeline.events.spans import Ints

_PAIRS_AT_ONCE = 16_384
# Enough to keep two clusters apart, against several pairs that would join them.
_VETO = -2.0
_RESTATED, _RESTATED_WORDS = 0.55, 1.2


class Verdicts(NamedTuple):
    """A value for each pair."""

    chances: Reals  # that they are one event, and agree
    restated: Reals  # how alike, if one is a date with no event and the other has that date
    disputed: Reals  # how alike, if they disagree and yet seem to be one event


def verdicts(contexts: Contexts, pairs: Ints, scorer: Scorer) -> Verdicts:
    table, alone, disputes = contexts.table, standing(contexts), Disputes(contexts)
    keys, parts = word_keys(table), []
    for some in np.array_split(pairs, 1 + pairs.shape[1] // _PAIRS_AT_ONCE, axis=1):
        deadline.check()
        compared = Comparison(contexts, some)
        columns = compared.columns(alone) | scorer.lexicon.columns(keys[:, some])
        chances = scorer.chances(columns) * table.is_event[some].all(axis=0)
        chances *= ~are_two_rows(compared)
        differ = are_others(compared)
        are_apart = differ | are_two_items(compared)

        rows = np.flatnonzero(disputes.disagree(compared) & ~differ)
        blind = {name: column[rows] for name, column in columns.items()}
        blind |= {name: np.full(len(rows), value) for name, value in AGREEING.items()}
        disputed = np.zeros(len(chances), np.float32)
        disputed[rows] = disputes.likeness(
            Comparison(contexts, some[:, rows]), scorer.chances(blind)
        )
        parts.append(
            (
                np.where(are_apart | is_routine(compared), _VETO, chances),
                _restated(compared) * ~are_apart,
                disputed,
            )
        )
    return Verdicts(*map(np.concatenate, zip(*parts, strict=True)))


def scores(found: Verdicts, pairs: Ints) -> Reals:
    """A bare date joins only the statement that is most like it."""
    is_best = ranks(pairs.ravel(), np.tile(found.restated, 2)).reshape(2, -1).max(axis=0) < 2
    return np.where(is_best & (found.restated > 0), found.restated, found.chances)


def _restated(compared: Comparison) -> Reals:
    table, pairs, wording = compared.contexts.table, compared.pairs, compared.wording
    is_same_date = np.equal(*table.dates[pairs, :2]).all(axis=1)
    return np.asarray(
        wording.shares[0]
        * (wording.shares[0] >= _RESTATED)
        * (wording.shared >= _RESTATED_WORDS * compared.contexts.rare_word)
        * (is_same_date & table.is_key[pairs].all(axis=0) & ~table.is_event[pairs].all(axis=0))
        * np.not_equal(*compared.sentences)
        * ~compared.numbers.clashes
    )
