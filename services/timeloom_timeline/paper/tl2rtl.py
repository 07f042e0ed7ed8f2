"""TL2RTL: a time-line from links, the caller's or predicted ones."""

from dataclasses import dataclass

import numpy as np

from timeloom_core.algebra import DISTINCT
from timeloom_core.manifest import Manifest
from timeloom_core.stages import stage
from timeloom_core.tokens import Tokens
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.dating.claims import linked_claims
from timeloom_timeline.dating.resolver import resolved, whens
from timeloom_timeline.drafting.draft import Draft, Placement
from timeloom_timeline.drafting.protocol import Study
from timeloom_timeline.hybrid.layout import Layout
from timeloom_timeline.hybrid.links import stated_links, weighted_links
from timeloom_timeline.hybrid.network import HybridNetwork, Prediction
from timeloom_timeline.ordering.windowed import WINDOW_ENTITIES, minimise_in_windows
from timeloom_timeline.solver.links import Links
from timeloom_timeline.solver.programme import Rows, duration_rows, link_rows


@dataclass(frozen=True)
class Tl2rtl:
    """It has no weights of its own: it borrows a hybrid network's events and links."""

    network: HybridNetwork

    @property
    def manifest(self) -> Manifest:
        return self.network.manifest

    def study(self, request: TimelineRequest, tokens: Tokens) -> Study:
        if request.tlinks is not None and request.events is not None:
            return Study(None, _by_given_links)
        with stage("encode"):
            encoding = self.network.read(tokens)
        if request.tlinks is not None:
            return Study(encoding.sightings(), _by_given_links)

        def place(draft: Draft, _: Links) -> Placement:
            layout = Layout.of(draft)
            return _by_predicted_links(draft, self.network.link(encoding, layout))

        return Study(encoding.sightings(), place)


def _by_given_links(draft: Draft, links: Links) -> Placement:
    # It loads SciPy, which would be a sixth of every other model's start.
    from timeloom_timeline.solver.exact import solve

    intervals, broken = solve(len(draft.ids), links)
    dated = whens(resolved(linked_claims(links[~broken], draft.events, draft.dates)))
    return Placement(intervals, {}, dated, relations=DISTINCT)


def _by_predicted_links(draft: Draft, prediction: Prediction) -> Placement:
    """No dates: this route knows no calendar, so its order could contradict them."""
    entities = len(draft.ids)
    rows = Rows.joined(duration_rows(entities), link_rows(weighted_links(draft, prediction)))
    # So many predicted links would tie a whole book into one programme.
    windows = np.arange(entities).repeat(2) // WINDOW_ENTITIES
    points = minimise_in_windows(rows, np.full(2 * entities, np.nan), windows)
    return Placement(
        (points - points[0]).reshape(-1, 2), {"predicted": stated_links(draft, prediction)}
    )
