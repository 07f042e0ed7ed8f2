"""Statements that disagree and are one event all the same, as against a thing done twice."""

from functools import cached_property

import numpy as np

from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.merging.arrays import Flags, Reals, runs
from timeloom_timeline.chronology.merging.comparison import Comparison
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.dates import date_words, gaps, lengths
from timeloom_timeline.chronology.merging.recurrence import (
    CONTAINED,
    FOR_CERTAIN,
    FOR_ONCE,
    FOR_ROUTINE,
    VERBATIM,
    are_far_apart,
    is_plain,
    words_needed,
    words_to_retell,
)
from timeloom_timeline.chronology.merging.words import Role, are_known_acts, terms_of
from timeloom_timeline.events.spans import Ints

_VAGUE = terms_of("vague")
_RETOLD = 0.72  # of the shorter's words are in the longer
_ALL = 0.9  # as in "sold it to Holm" and "Holm bought it"
_COVERED = 0.35  # of the longer's are in the shorter
# Shares that the other echoes in meaning: of the shorter, if their acts are alike and if not.
_REWORDED, _ECHOED = (0.55, 0.6), 0.25
_GRAINS = 32  # a day to a month, or a month to a year
_YEAR = 366 * DAY
_OTHER_VERB, _AMPLE = 2.2, 4.0  # rare words in common
_NOTHING = 0.3
_RELATED = 0.12  # the least cosine of two documents on one matter
_LEAST_CHANCE = 0.3
_MOST_DATES = 12  # of one sentence


class Disputes:
    def __init__(self, contexts: Contexts) -> None:
        self._contexts = contexts
        self._table = contexts.table

    def disagree(self, compared: Comparison) -> Flags:
        differ = (compared.gap >= 0) & self._table.is_firm[compared.pairs].all(axis=0)
        return np.asarray((differ | self._is_denial(compared)) & np.not_equal(*compared.sentences))

    def are_alike(self, compared: Comparison) -> Flags:
        """Enough to be worth a closer look."""
        are_stated = compared.are_rows & self._table.is_stated[compared.pairs].all(axis=0)
        are_stated &= np.isfinite(words_to_retell(compared))
        return np.asarray(
            (compared.wording.shares[0] >= CONTAINED) | is_plain(compared) | are_stated
        )

    def likeness(self, compared: Comparison, chances: Reals) -> Reals:
        """Or 0, if they may be two events. `chances` are the scorer's, were they to agree."""
        wording, names, contexts = compared.wording, compared.names, self._contexts
        own = compared.same_act * contexts.rarity[self._table.prose.terms[compared.words[0]]]
        words = (wording.shared + own / 2) / contexts.rare_word
        is_retold, is_whole = wording.shares[0] >= _RETOLD, wording.shares[0] >= VERBATIM
        may_be_reworded = ~compared.other_acts & ~are_far_apart(compared)
        is_like = compared.same_act | ((chances >= _LEAST_CHANCE) & may_be_reworded)
        # In two tellings of one sentence, the date may have gone to different words of it.
        is_same_row = is_retold & self._table.is_key[compared.pairs].all(0) & ~compared.same_voice
        is_same_row &= self._has_the_others_word(compared) | (
            may_be_reworded & (words + is_whole >= FOR_ROUTINE)
        )
        are_two = self._are_two(compared)
        is_one = np.where(
            self._is_denial(compared),
            is_like & is_retold & (words >= FOR_ONCE) & self._is_denied_later(compared),
            (is_like | is_same_row) & (words >= words_needed(compared)) & ~are_two,
        )
        is_one &= ~compared.numbers.clashes & ~(names.clashes & (names.shares[0] < _RETOLD))
        is_one &= (words >= FOR_ROUTINE) | ~compared.other_people
        is_one &= (words >= FOR_CERTAIN) | ~(compared.whole_documents < _RELATED)
        is_covered = wording.shares[1] + is_whole / 10 >= _COVERED
        is_one &= (words >= FOR_ROUTINE) | is_covered | (is_plain(compared) & (words >= FOR_ONCE))
        is_one &= (wording.shares[0] >= CONTAINED) | is_plain(compared)
        is_one |= self._is_reworded(compared) & ~self._is_denial(compared) & ~are_two
        closeness = compared.aligned.shares.sum(axis=0) + compared.near + compared.same_term
        return np.asarray(is_one * closeness / np.where(are_far_apart(compared), 6, 4))

    def _is_reworded(self, compared: Comparison) -> Flags:
        """Whether one row says little, in whatever words, that another writer's row does not."""
        aligned, pairs = compared.aligned, compared.pairs

        def of_shorter(sides: Reals) -> Reals:
            return np.asarray(np.choose(aligned.said.argmin(axis=0), sides))

        share, echoed = of_shorter(aligned.shares), aligned.echoed.min(axis=0)
        are_due = self._table.is_deadline[pairs].all(axis=0)  # whatever verb asks for it
        is_like = compared.are_like_acts | are_due
        is_one = (share >= np.where(is_like, *_REWORDED)) & (aligned.shares.min(axis=0) >= _ECHOED)
        is_one &= echoed >= words_to_retell(compared)
        is_ample = echoed >= _AMPLE
        is_one &= of_shorter(aligned.strangers) < _NOTHING
        is_one &= is_ample | (aligned.other_numbers.min(axis=0) < _NOTHING)
        is_vague = np.isin(compared.hashes, _VAGUE).any(axis=0)
        are_known = are_known_acts(compared.hashes).all(axis=0)
        is_sure = is_ample | are_due | (share >= _ALL)
        is_one &= ~compared.other_acts | is_vague | (is_like & (is_sure | ~are_known))
        is_one &= is_like | is_vague | ~compared.are_verbs | (echoed >= _OTHER_VERB)
        is_one &= compared.are_rows & self._table.is_stated[pairs].all(axis=0)
        # A year beside a day is more often part of a name, such as "the 2016 Olympiad".
        spans = lengths(self._table.dates[pairs]).clip(DAY)
        is_one &= spans.max(axis=0) <= np.minimum(_GRAINS * spans.min(axis=0), _YEAR)
        # Two titles in a list of works share words, and tell of no deed.
        has_verb = self._table.prose.roles[compared.words] == Role.VERB
        is_one &= (has_verb | self._table.is_planned[pairs]).any(axis=0)
        # Two long documents have many rows that are somewhat alike, so these must be more so.
        is_full = (share >= _RETOLD) & (echoed >= FOR_ROUTINE) & ~compared.other_people
        is_full &= aligned.other_names.min(axis=0) < _NOTHING
        is_mutual = is_like & (aligned.shares.min(axis=0) >= _RETOLD)
        is_mutual &= aligned.strangers.max(axis=0) < _NOTHING
        is_close = (is_full | is_mutual) & self._table.is_event[pairs].any(axis=0)
        is_close &= compared.whole_documents >= _RELATED
        return np.asarray(is_one & (is_close | np.isnan(compared.whole_documents)))

    def _has_the_others_word(self, compared: Comparison) -> Flags:
        table, pairs = self._table, compared.pairs
        terms = table.prose.terms[compared.words[::-1]]
        holds = (
            self._contexts.around.wording[pairs.ravel(), terms.ravel()]
            if pairs.size
            else np.zeros(0)
        )
        return np.asarray((holds.reshape(2, -1) > 0).any(0) | ~table.is_event[pairs].all(axis=0))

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
        is_opposed = table.is_asserted[pairs].any(0) & table.is_denial[pairs].any(0)
        is_other_day = (compared.gap >= 0) & table.is_firm[pairs].all(axis=0)
        return np.asarray(is_opposed & ~is_other_day & table.is_event[pairs].all(axis=0))

    def _is_denied_later(self, compared: Comparison) -> Flags:
        """To have not yet paid in March is to deny no payment in April."""
        table, pairs = self._table, compared.pairs
        denial, claim = np.where(table.is_denial[pairs[0]], pairs, pairs[::-1])
        done = np.where(table.is_firm[claim], table.dates[claim, 0], table.written[claim, 0])
        is_early = (table.written[denial, 1] <= done) & ~table.is_stated[pairs].all(axis=0)
        return np.asarray(~is_early & ~compared.same_voice)

    def _are_two(self, compared: Comparison) -> Flags:
        """Whether their words show that two dates are two events'."""
        table, pairs = self._table, compared.pairs
        again, ahead = self._contexts.cues[:, compared.in_date_order(compared.sentences)]
        has_slipped = table.is_planned[pairs].any(0) & table.is_asserted[pairs].any(0)
        # A plan that slipped contradicts nothing, and nor does a denial of another day.
        are_two = (has_slipped & np.not_equal(*ahead)) | np.not_equal(*table.is_denial[pairs])
        # "Yesterday", written on two days, is a form letter.
        said = [[date_words(each) for each in side] for side in table.statements[pairs]]
        are_two |= np.array([one == other != "" for one, other in zip(*said, strict=True)], bool)
        return np.asarray(are_two | np.less(*again) | self._share_a_date(compared))
