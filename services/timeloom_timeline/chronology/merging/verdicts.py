"""Each candidate pair's score: the learned one, and the rules that outrank it."""

from typing import NamedTuple

import numpy as np

from timeloom_timeline.chronology.merging.arrays import Flags, Reals, parts_of, some_pairs
from timeloom_timeline.chronology.merging.comparison import Comparison
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.disputes import Disputes
from timeloom_timeline.chronology.merging.distinctions import (
    are_dated_apart,
    are_loose,
    are_others,
    are_two_rows,
    is_routine,
)
from timeloom_timeline.chronology.merging.features import (
    AGREEING,
    Columns,
    first_columns,
    further_columns,
    row_columns,
    standing,
)
from timeloom_timeline.chronology.merging.retellings import is_retelling, is_vital
from timeloom_timeline.chronology.merging.scorer import Scorer, word_keys
from timeloom_timeline.events.spans import Ints

_ONE_MATTER = 0.15  # the least cosine of two documents
_NOT_ABSURD = 0.2
_WORTH_A_LOOK = 0.15
_AKIN = 0.8  # rare words in common
# Enough to keep two clusters apart, against several pairs that would join them.
_VETO = -2.0
_LOOSE = 0.35  # of a chance, which is then too little to join two statements alone


class Verdicts(NamedTuple):
    """A value for each pair."""

    chances: Reals  # that they are one event, and agree
    retold: Flags  # both make rows, and one row will do
    disputed: Reals  # how alike, if they disagree and yet seem to be one event


class Judge:
    def __init__(self, contexts: Contexts, scorer: Scorer) -> None:
        self._contexts, self._scorer = contexts, scorer
        self._standing, self._keys = standing(contexts), word_keys(contexts.table)
        self._disputes = Disputes(contexts)

    def verdicts(self, pairs: Ints) -> Verdicts:
        """Most pairs are settled at a glance."""
        found = Verdicts(
            *(np.zeros(pairs.shape[1], kind) for kind in (np.float32, bool, np.float32))
        )
        is_open = np.zeros(pairs.shape[1], bool)
        for part in parts_of(len(is_open)):
            compared = Comparison(self._contexts, pairs[:, part])
            columns = first_columns(compared, self._standing)
            found.chances[part] = self._scorer.chances("glance", columns) * compared.are_events
            is_open[part] = found.chances[part] >= _WORTH_A_LOOK
            # Nor may a glance settle two rows, or a dispute, with something in common.
            some = np.flatnonzero(compared.are_rows | self._disputes.disagree(compared))
            is_akin = compared[some].wording.shared >= _AKIN * self._contexts.rare_word
            is_open[part][some] |= is_akin | (compared.same_act | columns["same day"])[some]
        rest = np.flatnonzero(is_open)
        for some in (rest[part] for part in parts_of(len(rest))):
            closer = self._looked_at(Comparison(self._contexts, some_pairs(pairs, some)))
            for column, own in zip(found, closer, strict=True):
                column[some] = own
        return found

    def _looked_at(self, compared: Comparison) -> Verdicts:
        scorer, disputes = self._scorer, self._disputes
        columns = first_columns(compared, self._standing) | further_columns(compared)
        columns |= scorer.lexicon.columns(self._keys[:, compared.pairs])

        def columns_of(chosen: Ints) -> Columns:
            return {name: column[chosen] for name, column in columns.items()}

        chances = scorer.chances("events", columns) * compared.are_events
        disagree = disputes.disagree(compared)
        rows = np.flatnonzero(compared.are_rows & ~disagree)
        retold = np.zeros(len(chances), bool)
        chances[rows], retold[rows] = self._of_rows(compared[rows], columns_of(rows), chances[rows])
        chances[~retold & are_loose(compared, chances)] *= _LOOSE
        differ = are_others(compared)

        rivals = np.flatnonzero(disagree & disputes.are_alike(compared) & ~differ)
        blind = columns_of(rivals) | {name: np.full(len(rivals), n) for name, n in AGREEING.items()}
        disputed = np.zeros(len(chances), np.float32)
        disputed[rivals] = disputes.likeness(compared[rivals], scorer.chances("events", blind))
        are_apart = differ | is_routine(compared)
        return Verdicts(np.where(are_apart, _VETO, chances), retold & ~are_apart, disputed)

    def _of_rows(
        self, compared: Comparison, columns: Columns, as_events: Reals
    ) -> tuple[Reals, Flags]:
        """Two reports of one matter often tell the same. One writer, or mail, seldom does."""
        table, settings = self._contexts.table, self._scorer.manifest.settings
        chances = self._scorer.chances("rows", columns | row_columns(compared))
        chances[is_vital(compared) | is_retelling(compared)] = 1
        are_reports = ~columns["same document"] & ~table.is_signed[compared.pairs].any(axis=0)
        are_reports &= ~(compared.whole_documents < _ONE_MATTER)
        is_one_deed = compared.same_act & columns["same day"] & (columns["firm dates"] < 0)
        are_reports = (are_reports | (is_one_deed & ~compared.same_voice)) & (
            chances >= _NOT_ABSURD
        )
        retold = (chances >= settings["retold"]) | (
            are_reports & (as_events >= settings["reported"])
        )
        # A news report says its main thing in the headline, the lead and the body.
        are_news = self._contexts.is_news[compared.pairs].all(axis=0)
        are_two = are_two_rows(compared)
        retold = (retold | (are_news & (as_events >= settings["least"]))) & ~are_two
        retold &= ~are_dated_apart(compared)
        is_listed = are_two & compared.same_voice & ~are_news
        return np.maximum(as_events, chances * retold) * ~is_listed, retold
