"""The learned chance that a proposed row is worth listing."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from scipy.special import expit

from timeloom_core.manifest import Manifest
from timeloom_timeline.chronology.reading.cues import Cues

KIND, FORMAT = "rows", 1
SHIPPED = Path(__file__).parents[2] / "models" / KIND


@dataclass(frozen=True)
class RowScorer:
    """A logistic regression, whose weights stand by name in the manifest."""

    manifest: Manifest

    @classmethod
    @cache
    def load(cls, folder: Path = SHIPPED) -> Self:
        return cls(Manifest.read(folder, {KIND: FORMAT}))

    def chance(self, cues: Cues) -> float:
        weights = self.manifest.settings["weights"]
        return float(expit(sum(weights.get(name, 0) * value for name, value in cues.items())))

    def margin(self, cues: Cues) -> float:
        """By how much a row is likelier to be worth listing than its kind need be."""
        least = next(bar for cue, bar in self.manifest.settings["least"] if cue in cues)
        return self.chance(cues) - float(least)
