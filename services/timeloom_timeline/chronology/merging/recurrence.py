"""How many rare words two statements must share for two dates to be one event's."""

import numpy as np

from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.merging.arrays import Flags, Reals
from timeloom_timeline.chronology.merging.comparison import Comparison
from timeloom_timeline.chronology.merging.dates import gaps, lengths
from timeloom_timeline.chronology.merging.table import Table
from timeloom_timeline.chronology.merging.words import terms_of
from timeloom_timeline.events.spans import Ints

# By how readily such a thing is done twice. The last is no coincidence, whatever else suggests it.
FOR_ONCE, FOR_MOST, FOR_ROUTINE, FOR_CERTAIN = 1.2, 1.8, 3.2, 6.0
_FOR_OTHER_ACT, _FOR_REGULAR = 1.4, 4.5
# Shares of one's words that are in the other.
CONTAINED, VERBATIM = 0.55, 0.95

_ONCE, _ROUTINE, _ONCE_EACH = map(terms_of, ("once", "routine", "once_each"))
# How far a misremembered date strays: in time, or else in its own months or years.
_SOON, _FAR, _STEPS = 20 * DAY, 400 * DAY, 3.1
LIST = 3  # sentences, within which like ones are items of a list
_VERSIONS = 0.7  # the cosine of two drafts of one document


def words_needed(compared: Comparison) -> Reals:
    table, pairs = compared.contexts.table, compared.pairs
    hashes = compared.hashes
    is_routine = np.isin(hashes, _ROUTINE).any(axis=0)
    is_once = np.isin(hashes, _ONCE).any(axis=0) & ~is_routine
    is_regular = _is_regular(compared)
    is_stated = table.is_stated[pairs].all(axis=0)
    are_bare = ~table.is_event[pairs].any(axis=0)
    is_logged = (lengths(table.dates[pairs]) < DAY).all(axis=0)
    is_verbatim = compared.same_term & (compared.wording.shares[1] >= VERBATIM)
    are_written_apart = gaps(*table.written[pairs]) >= 0
    is_news = are_written_apart & _is_news(table, *compared.in_date_order(pairs))
    is_redrafted = (compared.whole_documents >= _VERSIONS) & ~are_written_apart & ~is_regular
    # One writer who gives two dates most often means two events.
    one_voice = compared.same_voice
    cases = [
        (one_voice & ((compared.wording.shares[1] < CONTAINED) | is_logged), np.inf),
        (
            (is_regular | (gaps(table.dates[pairs], table.written[pairs]) < 0).all(axis=0))
            & is_news,
            np.inf,
        ),
        (one_voice & (abs(np.subtract(*compared.sentences)) <= LIST), np.inf),
        (one_voice & are_far_apart(compared), np.inf),
        (are_bare & np.equal(*table.documents[pairs]), np.inf),
        (are_bare & compared.are_brief, FOR_MOST),
        (is_plain(compared) & ~is_news, FOR_ONCE / 2),
        (is_verbatim & (is_redrafted | (is_once & is_stated & ~one_voice)), FOR_ONCE / 2),
        (is_regular & is_stated & ~one_voice & ~compared.are_brief, _FOR_REGULAR),
        (~is_stated | is_regular | ((is_news | one_voice) & ~is_once), FOR_CERTAIN),
        (is_routine & (compared.frame.shared == 0), FOR_CERTAIN),
        (is_routine | one_voice | (are_far_apart(compared) & ~is_once), FOR_ROUTINE),
        (is_once | is_verbatim, FOR_ONCE),
    ]
    return np.select([case for case, _ in cases], [words for _, words in cases], FOR_MOST)


def words_to_retell(compared: Comparison) -> Reals:
    """As `words_needed`, for two rows whose words only mean the same."""
    table, pairs = compared.contexts.table, compared.pairs
    is_news = (gaps(*table.written[pairs]) >= 0) & _is_news(table, *compared.in_date_order(pairs))
    is_habit = np.isin(compared.hashes, _ROUTINE).all(axis=0)
    cases = [
        (compared.same_voice | is_news | are_far_apart(compared), np.inf),
        (is_habit & (_is_regular(compared) | compared.are_brief), FOR_CERTAIN),
        (is_habit, FOR_ROUTINE),
        (compared.same_act, FOR_ONCE),
    ]
    return np.select([case for case, _ in cases], [words for _, words in cases], _FOR_OTHER_ACT)


def _is_regular(compared: Comparison) -> Flags:
    weeks = abs(np.subtract(*compared.contexts.table.dates[compared.pairs, 0])) / (7 * DAY)
    return np.asarray(
        np.isin(compared.hashes, _ROUTINE).any(axis=0) & ((weeks == 1) | (weeks >= 2))
    )


def is_plain(compared: Comparison) -> Flags:
    """Whether two writers say that the same parties did the same, too soon to be a second time."""
    table, pairs = compared.contexts.table, compared.pairs
    hashes, dates = compared.hashes, table.dates[pairs]
    is_this_one = np.isin(hashes, _ONCE_EACH) & ~compared.contexts.parties.is_indefinite[pairs]
    is_this_one &= abs(np.subtract(*dates[..., 0])) <= _SOON
    is_habit = (np.isin(hashes, _ROUTINE) & ~is_this_one).any(axis=0)
    are_days = (table.is_stated[pairs] & (lengths(dates) >= DAY)).all(axis=0)
    is_same = compared.same_act & compared.same_parties & ~compared.same_voice
    return np.asarray(is_same & are_days & _are_within(dates, _SOON) & ~is_habit)


def are_far_apart(compared: Comparison) -> Flags:
    return ~_are_within(compared.contexts.table.dates[compared.pairs], _FAR)


def _are_within(dates: Reals, seconds: float) -> Flags:
    apart = abs(np.subtract(*dates[..., 0]))
    return np.asarray(~(apart > np.maximum(seconds, _STEPS * lengths(dates).max(axis=0))))


def _is_news(table: Table, early: Ints, late: Ints) -> Flags:
    """Whether one plan was over before the other was made, or one deed told before the other."""
    was_over = table.dates[early, 1] <= table.written[late, 0]
    was_told = table.written[early, 1] <= table.dates[late, 0]
    return np.asarray(np.where(table.is_planned[early], was_over, was_told))
