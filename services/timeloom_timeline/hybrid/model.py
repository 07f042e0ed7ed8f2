"""The default model: its network's answers, dated and put in order."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from timeloom_core.manifest import Manifest
from timeloom_core.stages import stage
from timeloom_core.tokens import Tokens
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.dating.resolver import Calibration
from timeloom_timeline.drafting.draft import Draft, Placement
from timeloom_timeline.drafting.protocol import Study
from timeloom_timeline.hybrid.claims import findings
from timeloom_timeline.hybrid.layout import Layout
from timeloom_timeline.hybrid.links import predicted_rows, stated_links
from timeloom_timeline.hybrid.network import Encoding, HybridNetwork
from timeloom_timeline.ordering.placement import Proposal, place
from timeloom_timeline.solver.links import Links


@dataclass(frozen=True)
class HybridModel:
    network: HybridNetwork

    @classmethod
    def load(cls, folder: Path, threads: int = 1) -> Self:
        return cls(HybridNetwork.load(folder, threads))

    @property
    def manifest(self) -> Manifest:
        return self.network.manifest

    def study(self, request: TimelineRequest, tokens: Tokens) -> Study:
        with stage("encode"):
            encoding = self.network.read(tokens)
        return Study(encoding.sightings(), partial(self._place, encoding))

    def _place(self, encoding: Encoding, draft: Draft, given: Links) -> Placement:
        layout = Layout.of(draft)
        prediction = self.network.link(encoding, layout)
        proposal = Proposal(
            findings(self.network, draft, layout, prediction),
            predicted_rows(draft, layout, prediction),
            prediction.pairs,
            stated_links(draft, prediction),
            Calibration(*self.manifest.settings.get("calibration", ())),
        )
        return place(draft, proposal, given)
