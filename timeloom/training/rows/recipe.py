"""From judged documents to a scorer of rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit, log_expit

from timeloom import engines
from timeloom.training.rows.verdicts import Judged, read_judged
from timeloom_core.documents.types import Document
from timeloom_core.manifest import Manifest
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.assembly.assembler import Assembly
from timeloom_timeline.chronology.reading.candidates import event_candidates
from timeloom_timeline.chronology.reading.cues import WORD, Cues, cues_of
from timeloom_timeline.chronology.reading.passages import Passages
from timeloom_timeline.chronology.reading.proposals import Proposals
from timeloom_timeline.chronology.reading.scorer import FORMAT, KIND, RowScorer

# The least chance that makes a row, by the first of these cues that it has. They were chosen with
# `benchmarks/facts.py --sweep`: a date is wanted more than its lack, and news more fully than mail.
LEAST = (
    ("owed", 0),
    ("deadline", 0.15),
    ("report", 0.12),
    ("brief", 0.2),
    ("timed entry", 0.35),
    ("stated before", 0.65),
    ("further date in words", 0.7),
    ("further date", 0.45),
    ("first in mail", 0.25),
    ("stated", 0.4),
    ("citation", 0.8),
    ("mail", 0.6),
    ("paper", 0.6),
    ("any", 0.5),
)
_DECAY, _WORD_DECAY = 3, 12
_FEWEST = 10  # documents with a word, for it to have a weight


class Example(NamedTuple):
    text: str
    cues: Cues
    is_listed: bool


def train_rows(corpora: Path, data: Path, out: Path, model: str | None) -> Manifest:
    documents = read_judged(corpora, data)
    scorer = train([list(examples(j, assembled(j.document, model)[1])) for j in documents])
    scorer.manifest.write(out)
    return scorer.manifest


def assembled(document: Document, model: str | None) -> tuple[TimelineRequest, Assembly]:
    fields = document.model_dump(include={"id", "text", "title", "reference_time", "segments"})
    request = TimelineRequest(**fields, model=model)
    return request, engines.builder().work_out(request)


def examples(judged: Judged, assembly: Assembly) -> Iterator[Example]:
    draft = assembly.draft
    passages = Passages(draft)
    proposals = Proposals(draft, passages, list(event_candidates(assembly, None)))
    for proposal, cues in zip(proposals.rows, cues_of(draft, proposals), strict=True):
        if not proposal.is_of_a_life:
            span, date = passages.span(proposal.passage), proposal.date
            is_listed = judged.is_listed(*span, date.timex if date else None)
            yield Example(f"{proposal.row.label} {passages.quoted(*span)}", cues, is_listed)


def train(documents: Sequence[Sequence[Example]]) -> RowScorer:
    # A sentence counts once, however often it was quoted.
    rows = list({each.text: each for own in documents for each in own}.values())
    uses = Counter(name for own in documents for name in {n for each in own for n in each.cues})
    names = sorted(name for name in uses if uses[name] >= _FEWEST or not name.startswith(WORD))
    manifest = Manifest(
        name=KIND,
        kind=KIND,
        format=FORMAT,
        data=[f"model-labelled: {len(rows)} proposed rows of {len(documents)} documents"],
        settings={"least": LEAST, "weights": _fitted(rows, names)},
        scores={},
    )
    return RowScorer(manifest)


def _fitted(rows: Sequence[Example], names: list[str]) -> dict[str, float]:
    """A logistic regression's weights, by the name of their cue."""
    inputs = csr_array([[row.cues.get(name, 0.0) for name in names] for row in rows])
    signs = np.array([1 if row.is_listed else -1 for row in rows])
    decays = np.array([_WORD_DECAY if name.startswith(WORD) else _DECAY for name in names])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        margins = signs * (inputs @ weights)
        slopes = decays * weights - inputs.T @ (signs * expit(-margins))
        return decays @ weights**2 / 2 - log_expit(margins).sum(), slopes

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x.round(2)
    return {name: weight for name, weight in zip(names, weights.tolist(), strict=True) if weight}
