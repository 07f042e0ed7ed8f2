"""Turning a date's score into how often such dates are right (Platt's scaling)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, logit

from timeloom import engines
from timeloom.training.labelled import Labelled
from timeloom.training.measures import dating, unsupported
from timeloom_core.manifest import Manifest
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.assembly.assembler import Assembler
from timeloom_timeline.assembly.builder import TimelineBuilder
from timeloom_timeline.dating.resolver import Calibration

# A date that no reader could confirm may be right or wrong, so it counts as half a mistake.
_UNSUPPORTED = 0.5
_SUREST = 0.995  # scores are rounded to two places


def calibrate(folder: Path, manifest: Manifest, documents: Sequence[Labelled]) -> Manifest:
    """Fit it to what the exported model, as yet uncalibrated, gives through the serving code."""
    manifest.write(folder)
    builder = TimelineBuilder(engines.recognizer(), Assembler(folder.parent))

    timelines = {
        document.id: builder.build(TimelineRequest(**dict(document.request()), model=folder.name))
        for document in documents
    }
    _, valued = dating(lambda document: timelines[document.id], documents)
    guessed = [when for d in documents for when in unsupported(d, timelines[d.id])]
    scores, signs, weights = np.array(
        [(score, 1 if is_right else -1, 1) for score, is_right in valued]
        + [(when.confidence, -1, _UNSUPPORTED) for when in guessed]
    ).T
    odds = logit(scores.clip(1 - _SUREST, _SUREST))
    fitted = minimize(lambda w: -weights @ log_expit(signs * (w[0] * odds + w[1])), Calibration())
    settings = manifest.settings | {"calibration": fitted.x.round(3).tolist()}
    return manifest.model_copy(update={"settings": settings})
