"""Statements that look alike and are two facts all the same. A wrong merge would hide one."""

import numpy as np

from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.merging.arrays import Flags, dots
from timeloom_timeline.chronology.merging.dates import gaps
from timeloom_timeline.chronology.merging.features import Comparison
from timeloom_timeline.chronology.merging.words import terms_of

_SWAPPED = 0.75  # of the other words are the same
_LONG = 8.0  # rare words in common, after which one other name is more likely a slip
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
    differ[rows] |= Comparison(compared.contexts, compared.pairs[:, rows]).other_people
    return np.asarray(differ)


def _have_other_parties(compared: Comparison) -> Flags:
    """Whether sentences so brief that their parties are plain name others, or change them round."""
    contexts, pairs = compared.contexts, compared.pairs
    are_plain = compared.are_brief & compared.are_verbs
    rows = np.flatnonzero(are_plain)
    doers, objects = contexts.parties.doers, contexts.parties.objects
    one, other = pairs[:, rows]
    differ = (compared.doers[1] < 0) | (compared.objects[1] < 0)
    differ[rows] |= (
        (dots(doers, one, objects, other) > 0)
        & (dots(objects, one, doers, other) > 0)
        & (dots(doers, one, doers, other) == 0)
        & ~np.isin(compared.hashes[:, rows], _MUTUAL).any(axis=0)
        & compared.same_term[rows]
    )
    return np.asarray(differ & are_plain)


def are_two_rows(compared: Comparison) -> Flags:
    """Whether each makes a row, and says what the other does not, so that one would be hidden."""
    table, pairs = compared.contexts.table, compared.pairs
    are_rows = table.is_key[pairs].all(axis=0)
    # One writer who changes the parties is going down a list.
    is_next = (compared.doers[1] < 0) | (compared.objects[1] < 0) | compared.names.clashes
    is_next &= compared.wording.shares[0] < _SWAPPED
    is_next |= np.equal(*compared.sentences)
    is_listed = is_next & compared.same_voice & compared.are_verbs
    # Within a document the scorer trusts the hybrid, which links like words in any context.
    is_unrelated = np.equal(*table.documents[pairs]) & (compared.wording.shared == 0)
    is_unrelated &= (compared.doers[0] < 0) | (compared.objects[0] < 0)
    return np.asarray(are_rows & (compared.other_acts | is_listed | is_unrelated))


def are_two_items(compared: Comparison) -> Flags:
    """A report sums itself up, but a message seldom does: its like rows are items of a list."""
    table, pairs = compared.contexts.table, compared.pairs
    are_rows = (table.is_key & table.is_signed)[pairs].all(axis=0) & compared.same_voice
    return np.asarray(are_rows & compared.wording.clashes)


def is_routine(compared: Comparison) -> Flags:
    """Whether one sentence is written again on another day, as in a log or a weekly report."""
    table = compared.contexts.table
    is_same = compared.wording.shared >= compared.wording.sizes[1] - 1e-3
    is_later = gaps(*table.written[compared.pairs]) >= DAY
    is_same_date = table.is_firm[compared.pairs].any(axis=0) & (compared.gap < 0)
    return np.asarray(is_same & compared.same_term & is_later & ~is_same_date)
