"""Turning a date's score into how often such dates are right (Platt's scaling)."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, logit

from timeloom import engines
from timeloom.training.labelled import Labelled
from timeloom.training.measures import dating
from timeloom_core.manifest import Manifest
from timeloom_core.wire.timeline import Timeline, TimelineRequest
from timeloom_timeline.assembly.assembler import Assembler
from timeloom_timeline.assembly.builder import TimelineBuilder
from timeloom_timeline.dating.resolver import Calibration

_SUREST = 0.995  # scores are rounded to two places


def calibrate(folder: Path, manifest: Manifest, documents: Iterable[Labelled]) -> Manifest:
    """Fit it to what the exported model, as yet uncalibrated, gives through the serving code."""
    manifest.write(folder)
    builder = TimelineBuilder(engines.recognizer(), Assembler(folder.parent))

    def build(document: Labelled) -> Timeline:
        return builder.build(TimelineRequest(**dict(document.request()), model=folder.name))

    scores, is_right = np.array(dating(build, documents)[1]).T
    odds, signs = logit(scores.clip(1 - _SUREST, _SUREST)), 2 * is_right - 1
    fitted = minimize(lambda w: -log_expit(signs * (w[0] * odds + w[1])).mean(), Calibration())
    settings = manifest.settings | {"calibration": fitted.x.round(3).tolist()}
    return manifest.model_copy(update={"settings": settings})
