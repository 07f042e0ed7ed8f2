"""The network's answers as terms of the programme, and as the links that a reply lists."""

import numpy as np

from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.hybrid.labels import Start
from timeloom_timeline.hybrid.layout import Layout
from timeloom_timeline.hybrid.network import Prediction, Probabilities
from timeloom_timeline.ordering.placement import PREDICTED_GAP
from timeloom_timeline.solver.links import Links
from timeloom_timeline.solver.programme import Rows, link_rows

# All chosen on development data.
CONFIDENCE = 3.0  # a link weighs its probability to this power
INFERRED = 0.35  # ... times this, plus the probability that the text states it
LEAST_WEIGHT = 0.04  # lighter terms cost time and change nothing
START = 2.0  # the weight of a sure order of two events' starts
DIRECT = 0.02  # the weight of the direct positions
STATED = 0.16  # the least chance of a link that is listed


def weighted_links(draft: Draft, prediction: Prediction) -> Links:
    """Each pair's likeliest relation. It weighs more if it is sure, and if the text states it."""
    weights = prediction.relation.max(axis=1) ** CONFIDENCE * (INFERRED + prediction.salient[:, 1])
    links = _likeliest(draft, prediction, weights)
    return links[links.weights > LEAST_WEIGHT]


def stated_links(draft: Draft, prediction: Prediction) -> Links:
    """The links that an annotator would probably write, with just that relation."""
    chances = prediction.relation.max(axis=1) * prediction.salient[:, 1]
    links = _likeliest(draft, prediction, chances)
    return links[links.weights > STATED]


def _likeliest(draft: Draft, prediction: Prediction, weights: Probabilities) -> Links:
    first, second = prediction.pairs.T
    # To a row of a message or letter, row 0 stood for the day on which that was written.
    first = np.where(first == 0, draft.writing_rows[second], first)
    kept = weights.astype(float) * ((first >= 0) & (first != second))
    return Links(first.clip(0), second, prediction.relation.argmax(axis=1), kept)


def predicted_rows(draft: Draft, layout: Layout, prediction: Prediction) -> Rows:
    return Rows.joined(
        link_rows(weighted_links(draft, prediction), PREDICTED_GAP),
        _start_rows(layout, prediction),
        _direct_rows(prediction),
    )


def _start_rows(layout: Layout, prediction: Prediction) -> Rows:
    first, second = prediction.pairs.T
    lead = prediction.start[:, Start.EARLIER] - prediction.start[:, Start.LATER]
    weights = START * np.abs(lead) ** CONFIDENCE
    earlier, later = np.where(lead > 0, [first, second], [second, first])
    rows = Rows.of(2 * earlier, 2 * later, PREDICTED_GAP, weights)
    return rows.where(layout.is_event[first] & layout.is_event[second] & (weights > LEAST_WEIGHT))


def _direct_rows(prediction: Prediction) -> Rows:
    """A weak pull toward each entity's direct duration, and its distance from the one before."""
    points = prediction.intervals.ravel()
    starts = np.arange(2, len(points), 2)
    these = np.concatenate([starts + 1, starts, starts])
    those = np.concatenate([starts, starts - 2, np.zeros_like(starts)])
    weights = DIRECT * np.repeat([1.0, 1.0, 0.5], len(starts))
    distances = points[these] - points[those]
    return Rows.joined(
        Rows.of(these, those, -distances, weights), Rows.of(those, these, distances, weights)
    )
