"""Each candidate pair's score: the learned one, and the rules that outrank it."""

from typing import NamedTuple

import numpy as np

from timeloom_core import deadline
from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.merging.arrays import Flags, Reals, dots, ranks
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.dates import gaps
from timeloom_timeline.chronology.merging.disputes import Disputes
from timeloom_timeline.chronology.merging.features import AGREEING, Comparison, standing
from timeloom_timeline.chronology.merging.scorer import Scorer, word_keys
from timeloom_timeline.chronology.merging.words import terms_of
from timeloom_timeline.events.spans import Ints

_PAIRS_AT_ONCE = 16_384
# Enough to keep two clusters apart, against several pairs that would join them.
_VETO = -2.0
_SWAPPED = 0.75  # of the other words are the same
_LONG = 8.0  # rare words in common, after which one other name is more likely a slip
_MUTUAL = terms_of("mutual")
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
        chances *= ~_are_two_rows(compared)
        are_others = _are_others(compared)

        rows = np.flatnonzero(disputes.disagree(compared) & ~are_others)
        blind = {name: column[rows] for name, column in columns.items()}
        blind |= {name: np.full(len(rows), value) for name, value in AGREEING.items()}
        disputed = np.zeros(len(chances), np.float32)
        disputed[rows] = disputes.likeness(
            Comparison(contexts, some[:, rows]), scorer.chances(blind)
        )
        parts.append(
            (
                np.where(are_others | _is_routine(compared), _VETO, chances),
                _restated(compared) * ~are_others,
                disputed,
            )
        )
    return Verdicts(*map(np.concatenate, zip(*parts, strict=True)))


def scores(found: Verdicts, pairs: Ints) -> Reals:
    """A bare date joins only the statement that is most like it."""
    is_best = ranks(pairs.ravel(), np.tile(found.restated, 2)).reshape(2, -1).max(axis=0) < 2
    return np.where(is_best & (found.restated > 0), found.restated, found.chances)


def _are_others(compared: Comparison) -> Flags:
    """Whether the very same thing is said of other people, or of another number: "invoice 1042"."""
    frame, names, numbers = compared.frame, compared.names, compared.numbers
    is_same_frame = compared.same_term & (frame.shared >= _SWAPPED * frame.sizes[1] - 1e-3)
    is_short = compared.wording.shared < _LONG * compared.contexts.rare_word
    are_others = is_same_frame & ((names.swaps & is_short) | numbers.swaps)
    are_others |= _have_other_parties(compared)
    # "I signed it" names nobody, but its writer is known.
    rows = np.flatnonzero(is_same_frame & is_short & ~names.clashes)
    are_others[rows] |= Comparison(compared.contexts, compared.pairs[:, rows]).other_people
    return np.asarray(are_others)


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


def _are_two_rows(compared: Comparison) -> Flags:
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


def _is_routine(compared: Comparison) -> Flags:
    """Whether one sentence is written again on another day, as in a log or a weekly report."""
    table = compared.contexts.table
    is_same = compared.wording.shared >= compared.wording.sizes[1] - 1e-3
    is_later = gaps(*table.written[compared.pairs]) >= DAY
    is_same_date = table.is_firm[compared.pairs].any(axis=0) & (compared.gap < 0)
    return np.asarray(is_same & compared.same_term & is_later & ~is_same_date)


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
