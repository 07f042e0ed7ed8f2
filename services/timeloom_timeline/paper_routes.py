"""The paper's two routes to a time-line: directly from the text, and from links by TL2RTL."""

import numpy as np

from timeloom_core.algebra import DISTINCT
from timeloom_core.timeml.types import Document
from timeloom_timeline.dating.claims import linked_claims, whens
from timeloom_timeline.direct.model import DirectModel
from timeloom_timeline.draft import Draft, Placement
from timeloom_timeline.hybrid.links import stated_links, weighted_links
from timeloom_timeline.hybrid.model import Prediction
from timeloom_timeline.hybrid.windowed import WINDOW_ENTITIES, minimise_in_windows
from timeloom_timeline.solver.decode import holds, read_codes
from timeloom_timeline.solver.exact import solve
from timeloom_timeline.solver.links import Links
from timeloom_timeline.solver.programme import Rows, duration_rows, link_rows


def place_directly(draft: Draft, model: DirectModel) -> Placement:
    """These models give no dates. Their links join each entity to the next in the text."""
    document = Document.model_construct(
        text=draft.text,
        reference_time=draft.reference_time,
        timexes=list(draft.timexes.values()),
        events=list(draft.events.values()),
    )
    intervals = np.empty((len(draft.ids), 2))
    intervals[[0, *draft.timexes, *draft.events]] = model.place(document, draft.tokens)
    sources = np.arange(1, len(intervals))
    codes = read_codes(intervals, sources, sources - 1, model.margin)
    links = Links(sources, sources - 1, codes, np.ones(len(codes)))
    # A model's own margin can be wide. A listed link should be plain to see on the time-line.
    return Placement(intervals, {"predicted": links[holds(intervals, links)]}, margin=model.margin)


def place_by_given_links(draft: Draft, links: Links) -> Placement:
    intervals, broken = solve(len(draft.ids), links)
    dated = whens(linked_claims(links[~broken], draft.events, draft.dates))
    return Placement(intervals, {}, dated, relations=DISTINCT)


def place_by_predicted_links(draft: Draft, prediction: Prediction) -> Placement:
    """No dates: this route knows no calendar, so its order could contradict them."""
    entities = len(draft.ids)
    rows = Rows.joined(duration_rows(entities), link_rows(weighted_links(prediction)))
    # So many predicted links would tie a whole book into one programme.
    windows = np.arange(entities).repeat(2) // WINDOW_ENTITIES
    points = minimise_in_windows(rows, np.full(2 * entities, np.nan), windows)
    return Placement((points - points[0]).reshape(-1, 2), {"predicted": stated_links(prediction)})
