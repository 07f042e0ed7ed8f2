"""What the scorer's networks are told of some pairs of statements."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.merging.arrays import (
    cosines,
    lesser_first,
    mixed,
    numbered,
)
from timeloom_timeline.chronology.merging.comparison import Comparison
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.dates import gaps, lengths
from timeloom_timeline.chronology.merging.words import Role

Columns = dict[str, NDArray[Any]]

# The features of a pair that has no quarrel over its date, or over whether it happened.
AGREEING = {
    "dates meet": 1, "dates differ": 0, "days apart": 0, "firm dates": -1, "same factuality": 1,
    "least asserted": 1, "most asserted": 1, "written apart": 0,
}  # fmt: skip
_CENTURY = 36_525 * DAY


def first_columns(compared: Comparison, standing: Columns) -> Columns:
    """What is quick to work out. `standing` holds what is known of each statement alone."""
    contexts = compared.contexts
    columns = _of_places(compared) | _of_dates(compared)
    columns |= {
        "sense": compared.sense,
        "has sense": compared.sense != 0,
        "same term": compared.same_term,
        "same act": compared.same_act,
        "gist": cosines(contexts.gists, compared.pairs),
        "meaning": cosines(contexts.meanings, contexts.table.prose.terms[compared.words]),
    }
    for name, column in standing.items():
        columns[f"least {name}"], columns[f"most {name}"] = lesser_first(column[compared.pairs])
    return columns


def further_columns(compared: Comparison) -> Columns:
    return _of_words(compared) | _of_documents(compared)


def row_columns(compared: Comparison) -> Columns:
    """What else is worth working out where both make rows."""
    table, aligned = compared.contexts.table, compared.aligned
    dates = table.dates[compared.pairs]
    sides = {name: np.log1p(amounts) for name, amounts in vars(aligned).items()} | {
        "share": aligned.shares,
        "unsaid": np.log1p((aligned.said - aligned.echoed).clip(0)),
        "event": table.is_event[compared.pairs],
        "firm": table.is_firm[compared.pairs],
        "signed": table.is_signed[compared.pairs],
        "grain": np.log1p(lengths(dates).clip(0, _CENTURY) / DAY),
    }
    columns = {
        "same date": np.equal(*dates[..., :2]).all(axis=1),
        "other acts": compared.other_acts,
    }
    for name, column in sides.items():
        columns[f"least of row {name}"], columns[f"most of row {name}"] = lesser_first(column)
    return columns


def _of_words(compared: Comparison) -> Columns:
    contexts, terms = compared.contexts, compared.contexts.table.prose.terms
    columns: Columns = {
        "same word before": np.equal(*terms[(compared.words - 1).clip(0)]),
        "same word after": np.equal(*terms[(compared.words + 1).clip(max=len(terms) - 1)]),
        "near": compared.near,
    }
    for name, means in contexts.usual.items():
        columns[f"usual {name}"] = cosines(means, contexts.usages[compared.pairs])
    columns["least doer"], columns["most doer"] = compared.doers
    columns["least object"], columns["most object"] = compared.objects
    overlaps = {"wording": compared.wording, "names": compared.names, "numbers": compared.numbers}
    for name, overlap in overlaps.items():
        columns[f"shared {name}"] = np.log1p(overlap.shared)
        columns[f"unshared {name}"] = np.log1p((overlap.sizes[0] - overlap.shared).clip(0))
        columns[f"most of {name}"], columns[f"least of {name}"] = overlap.shares
    return columns


def _of_places(compared: Comparison) -> Columns:
    table, topics = compared.contexts.table, compared.contexts.topics
    documents = table.documents[compared.pairs]
    apart = abs(np.subtract(*compared.sentences))
    same_document = np.equal(*documents)
    return {
        "same document": same_document,
        "same incident": np.equal(*topics.incidents[documents]) & ~same_document,
        "same subject": np.equal(*topics.subjects[documents]) & ~same_document,
        "same voice": compared.same_voice,
        "same sentence": apart == 0,
        "sentences apart": same_document * np.log1p(apart),
        "same chain": np.equal(*table.chains[compared.pairs]),
        "same factuality": np.equal(*table.factualities[compared.pairs]),
    }


def _of_dates(compared: Comparison) -> Columns:
    table = compared.contexts.table
    dates = table.dates.take(compared.pairs, axis=0)
    written = gaps(*table.written.take(compared.pairs, axis=0))
    return {
        "dates meet": compared.gap < 0,
        "same day": (compared.gap < 0) & (dates[..., 1] - dates[..., 0] <= DAY).all(axis=0),
        "dates differ": compared.gap >= 0,
        "days apart": np.log1p(np.nan_to_num(compared.gap).clip(0) / DAY),
        "firm dates": table.is_firm[compared.pairs].all(axis=0)
        * np.sign(np.nan_to_num(compared.gap)),
        "written together": (written < 3 * DAY) & np.not_equal(*table.documents[compared.pairs]),
        "written apart": np.log1p(np.nan_to_num(written).clip(0) / DAY),
    }


def _of_documents(compared: Comparison) -> Columns:
    topics = compared.contexts.topics
    return {
        "documents": compared.of_documents(topics.words),
        "circles": compared.of_documents(topics.circles),
        "incidents": compared.of_documents(topics.centres),
    }


def standing(contexts: Contexts) -> Columns:
    """What is known of each statement alone."""
    table, prose, topics = contexts.table, contexts.table.prose, contexts.topics
    terms, incidents = table.terms, topics.incidents[table.documents]
    roles = prose.roles[table.words]
    in_document = mixed(terms, table.documents)
    in_incident = contexts.usages
    users = np.bincount(in_incident[np.unique(in_document, return_index=True)[1]])
    return {
        "rarity": contexts.rarity[terms],
        "verb": roles == Role.VERB,
        "noun": roles == Role.NOUN,
        "plural": roles == Role.PLURAL,
        "asserted": table.is_asserted,
        "dated": table.is_stated,
        "uses": np.log(np.bincount(numbered(in_document))[numbered(in_document)]),
        "spread": users[in_incident] / (np.bincount(topics.incidents)[incidents] + 1),
    }
