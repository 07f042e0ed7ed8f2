"""Rows that say nothing that another does not, as a summary's do beside the full story."""

import numpy as np

from timeloom_core.english.lists import listed
from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.accounts import Statement
from timeloom_timeline.chronology.merging.arrays import Flags
from timeloom_timeline.chronology.merging.comparison import Comparison
from timeloom_timeline.chronology.merging.dates import lengths
from timeloom_timeline.chronology.merging.words import term_of

# The share that the other echoes of the row that says less, by how many state the date of one act.
_WITHIN = (0.8, 0.68, 0.6)
_AROUND = 0.4  # and of the row that says more
_SAME_WORD = 0.95
_ENOUGH, _NOTHING = 2.2, 0.3  # rare words
_PARAGRAPH = 8  # sentences, within which like ones are the steps of one story
VITAL = list(map(term_of, listed("facts.life")))


def is_retelling(compared: Comparison) -> Flags:
    """For rows whose dates agree, or of which one has none."""
    table, pairs, aligned = compared.contexts.table, compared.pairs, compared.aligned
    shares = aligned.shares
    has_its_act = np.choose(shares.argmax(axis=0), aligned.act) >= _SAME_WORD
    stated = compared.same_act * table.is_stated[pairs].sum(axis=0)
    is_one = shares.max(axis=0) >= np.take(_WITHIN, stated)
    is_one &= (compared.same_act | has_its_act) & (shares.min(axis=0) >= _AROUND)
    is_one &= aligned.echoed.min(axis=0) >= _ENOUGH
    is_one &= (aligned.strangers.max(axis=0) + aligned.other_numbers.min(axis=0)) < _NOTHING
    is_one &= ~compared.same_voice | (abs(np.subtract(*compared.sentences)) >= _PARAGRAPH)
    is_one &= np.equal(*table.is_asserted[pairs]) & ~np.isin(compared.hashes, VITAL).any(axis=0)
    is_one &= np.equal(*np.isin(compared.sentences, table.sentences[table.is_denial]))
    # Form letters are much alike, so two documents must name the day.
    name_the_day = (table.is_stated[pairs] & (lengths(table.dates[pairs]) <= DAY)).all(axis=0)
    return np.asarray(is_one & (name_the_day | np.equal(*table.documents[pairs])))


def is_vital(compared: Comparison) -> Flags:
    """Whether one is a day in brackets, and the other a birth or death."""
    table, pairs = compared.contexts.table, compared.pairs
    dates, is_event = table.dates[pairs], table.is_event[pairs]
    is_one_day = np.equal(*dates[..., 0]) & (lengths(dates) == DAY).all(axis=0)
    is_told = (np.isin(compared.hashes, VITAL) & is_event).any(axis=0) & ~is_event.all(axis=0)
    bare = np.where(is_event[0], pairs[1], pairs[0])
    is_bracketed = np.array([_is_bracketed(each) for each in table.statements[bare]], bool)
    return np.asarray(is_one_day & is_told & is_bracketed & np.equal(*table.documents[pairs]))


def _is_bracketed(statement: Statement) -> bool:
    before = statement.citation.text[: statement.own_words[0] - statement.citation.start]
    return before.rfind("(") > before.rfind(")")
