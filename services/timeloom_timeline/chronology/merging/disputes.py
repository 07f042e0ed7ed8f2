"""Statements that disagree and are one event all the same, as against a thing done twice."""

from functools import cached_property

import numpy as np

from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.merging.arrays import Flags, Reals, runs
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.dates import date_words, gaps, lengths
from timeloom_timeline.chronology.merging.features import Comparison
from timeloom_timeline.chronology.merging.words import terms_of
from timeloom_timeline.events.spans import Ints

_ONCE, _ROUTINE, _AGAIN, _AHEAD = map(terms_of, ("once", "routine", "again", "ahead"))
# How many rare words the two must share, by how readily such a thing is done twice.
_WORDS_FOR_ONCE, _WORDS_FOR_MOST, _WORDS_FOR_ROUTINE = 1.2, 1.8, 3.2
# So many are no coincidence, whatever else suggests a second time.
_WORDS_FOR_CERTAIN = 6.0
# Shares of the shorter's words that are in the longer: with a like word for the event, and without.
_CONTAINED, _RETOLD = 0.55, 0.72
_COVERED, _VERBATIM = 0.35, 0.95  # of the longer's words are in the shorter
# Documents with this many terms are unrelated below one cosine, and versions above another.
_ENOUGH_TERMS, _RELATED, _VERSIONS = 40, 0.12, 0.7
_LEAST_CHANCE = 0.3
_PERIODS = (7, 14, 21, 28, 29, 30, 31, 90, 91, 92, 365, 366)  # in days
_MOST_DATES = 12  # of one sentence


class Disputes:
    def __init__(self, contexts: Contexts) -> None:
        self._contexts = contexts
        self._table = contexts.table

    def disagree(self, compared: Comparison) -> Flags:
        """Whether they do, and are alike enough to be worth a closer look."""
        is_alike = compared.wording.shares[0] >= _CONTAINED
        is_alike &= np.not_equal(*compared.sentences)
        differ = (compared.gap >= 0) & self._table.is_firm[compared.pairs].all(axis=0)
        return np.asarray(is_alike & (differ | self._is_denial(compared)))

    def likeness(self, compared: Comparison, chances: Reals) -> Reals:
        """Or 0, if they may be two events. `chances` are the scorer's, were they to agree."""
        wording, names = compared.wording, compared.names
        contexts = self._contexts
        own = compared.same_term * contexts.rarity[self._table.prose.terms[compared.words[0]]]
        words = (wording.shared + own / 2) / contexts.rare_word
        is_whole = wording.shares[0] >= _VERBATIM
        is_retold = wording.shares[0] >= _RETOLD
        is_like = compared.same_term | (chances >= _LEAST_CHANCE)
        # In two tellings of one sentence, the date may have gone to different words of it.
        is_same_row = is_retold & self._table.is_key[compared.pairs].all(axis=0)
        is_same_row &= (self._has_the_others_word(compared) | (words + is_whole >= _WORDS_FOR_ROUTINE))
        is_same_row &= np.not_equal(*self._table.prose.voices[compared.words])
        is_one = np.where(
            self._is_denial(compared),
            is_like & is_retold & (words >= _WORDS_FOR_ONCE) & self._is_denied_later(compared),
            (is_like | is_same_row) & self._is_one_time(compared, words),
        )
        is_one &= ~compared.numbers.clashes & ~(names.clashes & (names.shares[0] < _RETOLD))
        is_one &= (words >= _WORDS_FOR_CERTAIN) | ~self._are_strangers(compared)
        is_one &= (words >= _WORDS_FOR_ROUTINE) | (wording.shares[1] + is_whole / 10 >= _COVERED)
        closeness = wording.shares.sum(axis=0) + compared.near + compared.same_term
        return np.asarray(is_one * closeness / 4)

    def _are_long(self, compared: Comparison) -> Flags:
        """Whether two documents each say enough to be compared."""
        documents = self._table.documents[compared.pairs]
        sizes = np.diff(self._contexts.topics.words.indptr)[documents]
        return np.asarray((sizes >= _ENOUGH_TERMS).all(axis=0) & np.not_equal(*documents))

    def _are_strangers(self, compared: Comparison) -> Flags:
        return self._are_long(compared) & (compared.documents < _RELATED)

    def _has_the_others_word(self, compared: Comparison) -> Flags:
        table, pairs = self._table, compared.pairs
        terms = table.prose.terms[compared.words[::-1]]
        holds = self._contexts.wording[pairs.ravel(), terms.ravel()] if pairs.size else np.zeros(0)
        return np.asarray((holds.reshape(2, -1) > 0).any(0) | ~table.is_event[pairs].all(axis=0))

    @cached_property
    def _cues(self) -> Ints:
        """For each sentence, how many words it has such as "again", and such as "will"."""
        prose = self._table.prose
        found = (np.isin(prose.vocabulary, terms)[prose.terms] for terms in (_AGAIN, _AHEAD))
        count = prose.sentences[-1] + 1
        return np.array([np.bincount(prose.sentences[own], minlength=count) for own in found])

    @cached_property
    def _dated(self) -> tuple[Ints, Ints]:
        """The firmly dated statements, in the order of their sentences; and those sentences."""
        rows = np.flatnonzero(self._table.is_firm)
        rows = rows[self._table.sentences[rows].argsort(kind="stable")]
        return rows, self._table.sentences[rows]

    def _share_a_date(self, compared: Comparison) -> Flags:
        """Whether one's date is elsewhere in the other's sentence, so that they are crossed."""
        rows, sentences = self._dated
        asked, dates = compared.sentences[::-1].ravel(), self._table.dates
        firsts, ends = sentences.searchsorted(asked), sentences.searchsorted(asked + 1)
        owners, places = runs(firsts, ends.clip(max=firsts + _MOST_DATES))
        own, found = dates[compared.pairs.ravel()[owners]], dates[rows[places]]
        meets = (gaps(own, found) < 0) & (lengths(found) <= lengths(own))
        return np.asarray(np.bincount(owners, meets, len(asked)).reshape(2, -1).any(axis=0))

    def _is_denial(self, compared: Comparison) -> Flags:
        table, pairs = self._table, compared.pairs
        is_opposed = table.are("asserted")[pairs].any(0) & table.is_denial[pairs].any(0)
        is_other_day = (compared.gap >= 0) & table.is_firm[pairs].all(axis=0)
        return np.asarray(is_opposed & ~is_other_day & table.is_event[pairs].all(axis=0))

    def _is_denied_later(self, compared: Comparison) -> Flags:
        """To have not yet paid in March is to deny no payment in April."""
        table, pairs = self._table, compared.pairs
        denial, claim = np.where(table.is_denial[pairs[0]], pairs, pairs[::-1])
        done = np.where(table.is_firm[claim], table.dates[claim, 0], table.written[claim, 0])
        is_early = (table.written[denial, 1] <= done) & ~table.is_stated[pairs].all(axis=0)
        return np.asarray(~is_early & np.not_equal(*table.prose.voices[compared.words]))

    def _is_one_time(self, compared: Comparison, words: Reals) -> Flags:
        table, pairs = self._table, compared.pairs
        is_in_order = ~np.greater(*table.dates[pairs, 0])
        early, late = np.where(is_in_order, pairs, pairs[::-1])
        again, ahead = self._cues[:, np.where(is_in_order, compared.sentences, compared.sentences[::-1])]
        has_slipped = table.are("planned")[pairs].any(0) & table.are("asserted")[pairs].any(0)
        # A plan that slipped contradicts nothing, and nor does a denial of another day.
        is_other = has_slipped & np.not_equal(*(ahead > 0))
        is_other |= np.not_equal(*table.is_denial[pairs]) | np.less(*again)
        # "Yesterday", written on two days, is a form letter.
        said = [[date_words(each) for each in side] for side in table.statements[pairs]]
        is_other |= np.array([one == other != "" for one, other in zip(*said, strict=True)], bool)
        needed = self._words_needed(compared, early, late)
        return np.asarray((words >= needed) & ~is_other & ~self._share_a_date(compared))

    def _words_needed(self, compared: Comparison, early: Ints, late: Ints) -> Reals:
        table, pairs = self._table, compared.pairs
        hashes = table.prose.vocabulary[table.prose.terms[compared.words]]
        is_once, is_routine = (np.isin(hashes, terms).any(axis=0) for terms in (_ONCE, _ROUTINE))
        days = (table.dates[late, 0] - table.dates[early, 0]) / DAY
        is_regular = is_routine & np.isin(days, _PERIODS)
        # One was over before the other was written of, or written of before the other began.
        is_news = np.where(
            table.are("planned")[early],
            table.dates[early, 1] <= table.written[late, 0],
            table.written[early, 1] <= table.dates[late, 0],
        ) & (gaps(*table.written[pairs]) >= 0)
        # One writer who gives two dates most often means two events.
        is_one_voice = np.equal(*table.prose.voices[compared.words])
        is_logged = (lengths(table.dates[pairs]) < DAY).all(axis=0)
        is_verbatim = compared.same_term & (compared.wording.shares[1] >= _VERBATIM)
        is_once &= ~is_routine
        is_redrafted = is_verbatim & self._are_long(compared) & (compared.documents >= _VERSIONS)
        is_redrafted &= ~(gaps(*table.written[pairs]) >= 0) & ~is_regular
        return np.select(
            [
                is_one_voice & ((compared.wording.shares[1] < _CONTAINED) | is_logged),
                is_redrafted | (is_verbatim & is_once & ~is_one_voice & table.is_stated[pairs].all(0)),
                ~table.is_stated[pairs].all(axis=0) | is_regular | ((is_news | is_one_voice) & ~is_once),
                is_routine | is_one_voice,
                is_once | is_verbatim,
            ],
            [np.inf, _WORDS_FOR_ONCE / 2, _WORDS_FOR_CERTAIN, _WORDS_FOR_ROUTINE, _WORDS_FOR_ONCE],
            _WORDS_FOR_MOST,
        )
