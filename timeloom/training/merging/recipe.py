"""From labelled documents to a scorer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from timeloom.training.labelled import read_standoff
from timeloom.training.merging.examples import (
    Costs,
    Examples,
    common_words,
    examples,
    lexical_columns,
    with_pairs,
)
from timeloom.training.merging.matters import GENRES, Marked, genre, handfuls, in_parts, marked
from timeloom.training.merging.scores import measures, outcome
from timeloom_core.manifest import Manifest
from timeloom_timeline.chronology.merging.scorer import FORMAT, KIND, Scorer

ECB, GVC = "ecb-train", "gvc-dev"
# Chosen on development data. `linkage.clusters` says what they mean.
LINKAGE = {"least": 0.35, "doubt": 0.05}
# In a matter's own records a wrong merge hides a fact. The smallest corpus counts for more.
_NEWS, _SHOOTINGS, _RECORDS = Costs(1, 1), Costs(7, 3), Costs(0.4, 1)

_MEMBERS, _UNITS = 4, 40
_STEPS, _BATCH = 2500, 512
_RATE, _DECAY = 1e-2, 0.04
# The hybrid has seen most of these documents, so its opinions look better here than they are.
# Some pairs lose them altogether, as they do under a model that has none.
_OPINIONS = ("sense", "has sense", "same chain")
_BLIND, _SENSE_NOISE = 0.25, 0.1


def train_merging(corpora: Path, data: Path, out: Path, model: str | None, seed: int) -> Manifest:
    scorer = train(read_corpora(corpora, data, model), seed)
    development = [marked(each, model) for each in read_standoff(corpora, "ecb-dev")]
    manifest = scorer.manifest.model_copy(update={"scores": measures(outcome(development, scorer))})
    replace(scorer, manifest=manifest).save(out)
    return manifest


def read_corpora(corpora: Path, data: Path, model: str | None) -> dict[str, list[Marked]]:
    documents = {name: read_standoff(corpora, name) for name in (ECB, GVC)}
    documents |= {name: genre(corpora, data, name, held_out=False) for name in GENRES}
    return {name: [marked(each, model) for each in own] for name, own in documents.items()}


def train(corpora: Mapping[str, Sequence[Marked]], seed: int) -> Scorer:
    lexicon = common_words([each for documents in corpora.values() for each in documents])
    matters = [(corpora[ECB], _NEWS), (corpora[GVC], _SHOOTINGS)]
    matters += [(few, _NEWS) for few in handfuls(corpora[ECB], Random(seed))]
    matters += [(corpora[name], _RECORDS) for name in GENRES]
    matters += [(list(in_parts(corpora[name])), _RECORDS) for name in GENRES]
    found = Examples.joined([examples(matter, lexicon, costs) for matter, costs in matters])
    columns = found.columns | lexical_columns(lexicon, found)
    manifest = Manifest(
        name=KIND,
        kind=KIND,
        format=FORMAT,
        data=[f"{name}: {len(documents)} documents" for name, documents in corpora.items()],
        settings={"seed": seed, **LINKAGE, "features": list(columns)},
        scores={},
    )
    inputs = np.array(list(columns.values()), np.float32).T
    layers = _fitted(inputs, list(columns), found, seed)
    return Scorer(manifest, with_pairs(lexicon, found, found.is_related), layers)


def _fitted(
    raw: NDArray[np.float32], names: list[str], found: Examples, seed: int
) -> dict[str, NDArray[np.float32]]:
    """Several small networks, trained side by side and then averaged into one."""
    torch.manual_seed(seed)
    inputs, truths = torch.tensor(raw), torch.tensor(found.is_same).float()
    mean, spread = inputs.mean(0), inputs.std(0).clamp(min=0.2)
    hidden = (torch.randn(_MEMBERS, len(names), _UNITS) * 0.1).requires_grad_()
    output = (torch.randn(_MEMBERS, _UNITS, 1) * 0.1).requires_grad_()
    hidden_bias, output_bias = (
        torch.zeros(_MEMBERS, 1, n, requires_grad=True) for n in (_UNITS, 1)
    )
    optimiser = torch.optim.AdamW([hidden, output, hidden_bias], _RATE, weight_decay=_DECAY)
    optimiser.add_param_group({"params": [output_bias], "weight_decay": 0})
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=_STEPS)
    is_opinion = torch.tensor([name in _OPINIONS for name in names])
    sense, has_sense = map(names.index, _OPINIONS[:2])
    draws = torch.multinomial(torch.tensor(found.weights), _STEPS * _MEMBERS * _BATCH, True)
    for rows in draws.view(_STEPS, _MEMBERS, _BATCH):
        batch = inputs[rows]
        batch[..., sense] += _SENSE_NOISE * torch.randn(rows.shape) * batch[..., has_sense]
        batch *= ~(is_opinion & (torch.rand(*rows.shape, 1) < _BLIND))
        units = ((batch - mean) / spread @ hidden + hidden_bias).relu()
        scores = (units @ output + output_bias)[..., 0]
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(scores, truths[rows]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    scaled = hidden.transpose(0, 1).flatten(1) / spread[:, None]
    layers = {
        "hidden": scaled,
        "hidden_bias": hidden_bias.flatten() - mean @ scaled,
        "output": output.flatten() / _MEMBERS,
        "output_bias": output_bias.mean()[None],
    }
    return {name: layer.detach().contiguous().numpy() for name, layer in layers.items()}
