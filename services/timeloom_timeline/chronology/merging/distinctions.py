"""Statements that look alike and are two facts all the same. A wrong merge would hide one."""

import numpy as np

from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.merging.arrays import Flags, Reals, dots
from timeloom_timeline.chronology.merging.comparison import Comparison
from timeloom_timeline.chronology.merging.dates import gaps, lengths
from timeloom_timeline.chronology.merging.recurrence import LIST
from timeloom_timeline.chronology.merging.retellings import VITAL
from timeloom_timeline.chronology.merging.words import terms_of

_SWAPPED = 0.75  # of the other words are the same
_LONG = 8.0  # rare words in common, after which one other name is more likely a slip
_A_WORD = 0.3  # the least that one adds, in rare words
_NOTICE = 40  # words, of a row that may differ from another beyond those that are compared
_MOST = 0.5
# In records, most links of a lower chance are wrong by the labels.
_SURE, _SURE_IN_CHAIN = 0.8, 0.5
_MUTUAL = terms_of("mutual")


def are_others(compared: Comparison) -> Flags:
    """Whether the very same thing is said of other people, or of another number: "invoice 1042"."""
    frame, names, numbers = compared.frame, compared.names, compared.numbers
    is_same_frame = compared.same_term & (frame.shared >= _SWAPPED * frame.sizes[1] - 1e-3)
    is_short = compared.wording.shared < _LONG * compared.contexts.rare_word
    differ = is_same_frame & ((names.swaps & is_short) | numbers.swaps)
    differ |= _have_other_parties(compared)
    # "I signed it" names nobody, but its writer is known.
    rows = np.flatnonzero(is_same_frame & is_short & ~names.clashes)
    differ[rows] |= compared[rows].other_people
    # A history is full of births and deaths, where a news report tells of one many times.
    is_history = compared.same_voice & ~compared.contexts.is_news[compared.pairs].any(axis=0)
    rows = np.flatnonzero(is_history & np.isin(compared.hashes, VITAL).all(axis=0))
    differ[rows] |= compared[rows].other_people
    return np.asarray(differ)


def _have_other_parties(compared: Comparison) -> Flags:
    """Whether sentences so brief that their parties are plain name others, or change them round."""
    contexts, pairs = compared.contexts, compared.pairs
    are_plain = compared.are_brief & compared.are_verbs
    rows = np.flatnonzero(are_plain)
    doers, objects = contexts.parties.doers, contexts.parties.objects
    one, other = pairs[:, rows]
    # "Our engineer" may well be "Daniel Reyes".
    are_named = (dots(doers, side, contexts.around.names, side) > 0 for side in (one, other))
    differ = compared.doers[1] < 0
    differ[rows] &= np.equal(*are_named)
    differ |= compared.objects[1] < 0
    differ[rows] |= (
        (dots(doers, one, objects, other) > 0)
        & (dots(objects, one, doers, other) > 0)
        & (dots(doers, one, doers, other) == 0)
        & ~np.isin(compared.hashes[:, rows], _MUTUAL).any(axis=0)
        & compared.same_term[rows]
    )
    return np.asarray(differ & are_plain)


def are_loose(compared: Comparison, chances: Reals) -> Flags:
    """Whether a link is too weak for anything but news, which tells of one thing many times.

    A life or a lawsuit is full of like acts: each time that she "served", or they "filed".
    """
    contexts, pairs = compared.contexts, compared.pairs
    documents = contexts.table.documents[pairs]
    are_fellows = np.not_equal(*documents) & contexts.is_brief[pairs].all(axis=0)
    is_mail = contexts.table.is_signed[pairs].any(axis=0)
    are_fellows &= np.equal(*contexts.topics.incidents[documents]) | ~is_mail
    least = np.where(np.equal(*contexts.table.chains[pairs]), _SURE_IN_CHAIN, _SURE)
    is_weak = (chances < least) | (compared.gap >= 0)
    return np.asarray(is_weak & ~are_fellows & ~contexts.is_reported[pairs].all(axis=0))


def are_dated_apart(compared: Comparison) -> Flags:
    """Whether one record states two dates for them: "in February", and a year on, "in February"."""
    contexts, pairs = compared.contexts, compared.pairs
    is_one_record = compared.same_voice & ~contexts.is_reported[pairs].any(axis=0)
    return np.asarray(
        is_one_record & contexts.table.is_stated[pairs].all(axis=0) & (compared.gap >= 0)
    )


def are_two_rows(compared: Comparison) -> Flags:
    """Whether each of two rows says what the other does not, so that one would be hidden."""
    table, aligned = compared.contexts.table, compared.aligned
    has_more = np.asarray((aligned.said - aligned.echoed > _A_WORD).all(axis=0))
    # A year and a topic in common are too little.
    is_vague = ~(lengths(table.dates[compared.pairs]) <= DAY).all(axis=0)
    is_vague &= aligned.shares.max(axis=0) < _MOST
    are_two = ~compared.are_like_acts & (is_vague | (compared.other_acts & has_more))
    return np.asarray(are_two | (compared.same_voice & _are_items(compared, has_more)))


def _are_items(compared: Comparison, has_more: Flags) -> Flags:
    """Whether one writer is going down a list."""
    contexts = compared.contexts
    # A report sums itself up, but a message seldom does.
    is_long = (np.diff(contexts.table.quoted[compared.pairs])[..., 0] > _NOTICE).all(axis=0)
    in_message = contexts.table.is_signed[compared.pairs].all(axis=0)
    in_message &= compared.wording.clashes | is_long
    is_next = (abs(np.subtract(*compared.sentences)) <= LIST) & compared.are_verbs & has_more
    is_next &= compared.frame.shared + compared.names.shared > 0
    is_next |= (compared.aligned.other_numbers > 0).all(axis=0)
    is_again = np.not_equal(*contexts.cues[0, compared.sentences]) & ~(compared.gap < 0)
    return np.asarray(in_message | (is_next & compared.same_term) | is_again)


def is_routine(compared: Comparison) -> Flags:
    """Whether one sentence is written again on another day, as in a log or a weekly report."""
    table = compared.contexts.table
    is_same = compared.wording.shared >= compared.wording.sizes[1] - 1e-3
    is_later = gaps(*table.written[compared.pairs]) >= DAY
    is_same_date = table.is_firm[compared.pairs].any(axis=0) & (compared.gap < 0)
    return np.asarray(is_same & compared.same_term & is_later & ~is_same_date)
