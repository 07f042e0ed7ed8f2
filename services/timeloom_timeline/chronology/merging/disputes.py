"""Statements that disagree and are one event all the same, as against a thing done twice."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.merging.arrays import Flags, Reals
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.dates import date_words, gaps
from timeloom_timeline.chronology.merging.features import Comparison
from timeloom_timeline.chronology.merging.table import Table
from timeloom_timeline.chronology.merging.words import terms_of
from timeloom_timeline.events.spans import Ints

_ONCE, _ROUTINE, _AGAIN = map(terms_of, ("once", "routine", "again"))
# How many rare words the two must share, by how readily such a thing is done twice.
_WORDS_FOR_ONCE, _WORDS_FOR_MOST, _WORDS_FOR_ROUTINE, _WORDS_FOR_DENIAL = 1.2, 2.2, 4.0, 1.0
# So many are no coincidence, whatever else suggests a second time.
_WORDS_FOR_CERTAIN = 7.0
_CONTAINED = 0.65  # of the shorter's words are in the longer
_LEAST_CHANCE = 0.4
_AS_GOOD = 0.1


class Disputes:
    def __init__(self, contexts: Contexts) -> None:
        self._contexts = contexts
        self._table = contexts.table

    def disagree(self, compared: Comparison) -> Flags:
        """Whether they do, and are alike enough to be worth a closer look."""
        is_alike = compared.wording.shares[0] >= _CONTAINED
        is_alike &= np.not_equal(*self._table.prose.sentences[compared.words])
        return np.asarray(is_alike & (self._differ_in_date(compared) | self._is_denial(compared)))

    def likeness(self, compared: Comparison, chances: Reals) -> Reals:
        """Or 0, if they may be two events. `chances` are the scorer's, were they to agree."""
        wording, names = compared.wording, compared.names
        words = wording.shared / self._contexts.rare_word
        is_one = compared.same_term | (chances >= _LEAST_CHANCE)
        is_one |= ~self._table.is_event[compared.pairs].all(axis=0) & (compared.near >= _CONTAINED)
        is_one &= ~compared.numbers.clashes & ~(names.clashes & (names.shares[0] < _CONTAINED))
        is_one &= np.equal(*self._repetitions[self._table.prose.sentences[compared.words]])
        is_one &= np.where(
            self._is_denial(compared),
            (words >= _WORDS_FOR_DENIAL) & self._is_denied_afterwards(compared.pairs),
            self._is_one_time(compared, words),
        )
        return np.asarray(
            is_one * (wording.shares.sum(axis=0) + compared.near + compared.same_term) / 4
        )

    @cached_property
    def _repetitions(self) -> Ints:
        """For each sentence, how many words such as "again" it has."""
        prose = self._table.prose
        is_again = np.isin(prose.vocabulary, _AGAIN)[prose.terms]
        return np.bincount(prose.sentences[is_again], minlength=prose.sentences[-1] + 1)

    def _differ_in_date(self, compared: Comparison) -> Flags:
        """A plan that slipped contradicts nothing, and nor does a denial of another day."""
        table, pairs = self._table, compared.pairs
        is_same_claim = np.equal(*table.are("planned")[pairs]) & ~table.are("negated")[pairs].any(0)
        return np.asarray((compared.gap >= 0) & table.is_firm[pairs].all(axis=0) & is_same_claim)

    def _is_denial(self, compared: Comparison) -> Flags:
        table, pairs = self._table, compared.pairs
        is_opposed = table.are("asserted")[pairs].any(0) & table.is_denial[pairs].any(0)
        is_other_day = (compared.gap >= 0) & table.is_stated[pairs].all(axis=0)
        return np.asarray(is_opposed & ~is_other_day & table.is_event[pairs].all(axis=0))

    def _is_denied_afterwards(self, pairs: Ints) -> Flags:
        """To have not yet paid in March is to deny no payment in April."""
        table = self._table
        denial, assertion = np.where(table.is_denial[pairs[0]], pairs, pairs[::-1])
        done = np.where(
            table.is_firm[assertion], table.dates[assertion, 0], table.written[assertion, 0]
        )
        is_dated_alike = table.is_stated[pairs].all(axis=0)
        is_early = (table.written[denial, 1] <= done) & ~is_dated_alike
        return np.asarray(~is_early & np.not_equal(*table.voices[pairs]))

    def _is_one_time(self, compared: Comparison, words: Reals) -> Flags:
        table, pairs = self._table, compared.pairs
        hashes = table.prose.vocabulary[table.prose.terms[compared.words]]
        is_once, is_routine = (np.isin(hashes, terms).any(axis=0) for terms in (_ONCE, _ROUTINE))
        is_once &= ~is_routine
        needed = np.select(
            [is_once, is_routine], [_WORDS_FOR_ONCE, _WORDS_FOR_ROUTINE], _WORDS_FOR_MOST
        )

        early, late = np.where(np.less(*table.dates[pairs, 0]), pairs, pairs[::-1])
        is_news = np.where(
            table.are("planned")[early],
            table.dates[early, 1] <= table.written[late, 0],
            (table.written[early, 1] <= table.dates[late, 0]) & (gaps(*table.written[pairs]) >= 0),
        )
        days = (table.dates[late, 0] - table.dates[early, 0]) / DAY
        is_regular = is_routine & ((days % 7 == 0) | ((days >= 28) & (days <= 31)))
        is_guessed = ~table.is_stated[pairs].all(axis=0)
        is_doubtful = (is_news & ~is_once) | is_regular | is_guessed
        needed = np.where(is_doubtful, _WORDS_FOR_CERTAIN, needed)
        # One writer who gives two dates most often means two events.
        is_one_voice = np.equal(*table.voices[pairs])
        needed = np.where(
            is_one_voice & ~is_once, np.maximum(2 * needed, _WORDS_FOR_CERTAIN), needed
        )
        # "Yesterday", written on two days, is a form letter.
        said = [[date_words(each) for each in side] for side in table.statements[pairs]]
        is_reworded = np.array([one != other for one, other in zip(*said, strict=True)], bool)
        return np.asarray((words >= needed) & is_reworded)


def disputed_clusters(table: Table, homes: Ints, pairs: Ints, likeness: Reals) -> Ints:
    """Pairs of clusters, each the other's one clear rival. A third date makes them a series."""
    rivals: dict[int, dict[int, float]] = defaultdict(dict)
    is_open = (likeness > 0) & np.not_equal(*homes[pairs])
    for one, other, score in zip(
        *homes[pairs[:, is_open]].tolist(), likeness[is_open], strict=True
    ):
        rivals[one][other] = rivals[other][one] = max(score, rivals[one].get(other, 0))
    dates = np.full((len(table), 4), np.nan)
    dates[homes[table.is_firm]] = table.dates[table.is_firm]

    def closest(home: int) -> Iterator[int]:
        best = max(rivals[home].values())
        near = sorted((-s, other) for other, s in rivals[home].items() if s >= best - _AS_GOOD)
        others = [other for _, other in near]
        if not (gaps(dates[others], dates[others[0]]) >= 0).any():
            yield others[0]

    chosen = {home: other for home in rivals for other in closest(home)}
    mutual = [(home, other) for home, other in chosen.items() if chosen.get(other) == home]
    return np.array(mutual, np.int64).reshape(-1, 2).T
