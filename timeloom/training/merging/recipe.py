"""From labelled documents to a scorer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Self

import numpy as np

from timeloom.training.labelled import read_standoff
from timeloom.training.merging.examples import (
    Costs,
    Examples,
    common_words,
    examples,
    group_key,
    lexical_columns,
    with_pairs,
)
from timeloom.training.merging.matters import (
    GENRES,
    Marked,
    as_read,
    genre,
    handfuls,
    in_parts,
    marked,
)
from timeloom.training.merging.network import fitted
from timeloom.training.merging.scores import measures, outcome
from timeloom_core.manifest import Manifest
from timeloom_timeline.chronology.merging.scorer import FORMAT, KIND, Lexicon, Scorer

ECB, GVC = "ecb-train", "gvc-dev"
_OTHERS, _ARTICLES = ("invented", "other"), "articles"
# Chosen on development data. `linkage.clusters` explains the first two. The others are the chances
# at which two rows are one: by the network for rows, and for two reports by that for events.
LINKAGE = {"least": 0.375, "doubt": 0.05, "retold": 0.7, "reported": 0.5}
# The smallest corpus counts for more. Only a matter's own records are labelled from end to end.
_NEWS, _SHOOTINGS, _RECORDS = (
    Costs(1, 1),
    Costs(14, 6),
    Costs(0.02, 0.02, stranger=8, teaches_rows=True),
)


def train_merging(corpora: Path, data: Path, out: Path, model: str | None, seed: int) -> Manifest:
    scorer = Material.of(read_corpora(corpora, data, model), seed).scorer(seed)
    development = [marked(each, model) for each in read_standoff(corpora, "ecb-dev")]
    manifest = scorer.manifest.model_copy(update={"scores": measures(outcome(development, scorer))})
    replace(scorer, manifest=manifest).save(out)
    return manifest


def read_corpora(corpora: Path, data: Path, model: str | None) -> dict[str, list[Marked]]:
    found = {name: [marked(d, model) for d in read_standoff(corpora, name)] for name in (ECB, GVC)}
    for name in (*GENRES, *_OTHERS, _ARTICLES):
        found[name] = [as_read(d, model) for d in genre(corpora, data, name, held_out=False)]
    return found


@dataclass(frozen=True)
class Material:
    data: list[str]
    lexicon: Lexicon  # which knows no pairs
    found: Examples

    @classmethod
    def of(cls, corpora: Mapping[str, Sequence[Marked]], seed: int) -> Self:
        lexicon = common_words([each for documents in corpora.values() for each in documents])
        matters = [(corpora[ECB], _NEWS), (corpora[GVC], _SHOOTINGS)]
        matters += [(few, _NEWS) for few in handfuls(corpora[ECB], Random(seed))]
        matters += [(corpora[name], _RECORDS) for name in (*GENRES, *_OTHERS)]
        matters += [(list(in_parts(corpora[name])), _RECORDS) for name in (*GENRES, *_OTHERS)]
        # Several articles may report one incident, but their labels link nothing between them.
        matters += [(corpora[_ARTICLES], _RECORDS._replace(only_within=True))]
        return cls(
            [f"{name}: {len(documents)} documents" for name, documents in corpora.items()],
            lexicon,
            Examples.joined([examples(matter, lexicon, costs) for matter, costs in matters]),
        )

    def scorer(self, seed: int, unseen: Collection[str] = ()) -> Scorer:
        """It learns nothing from the labels of the `unseen` groups."""
        found, rows = self.found, self.found.are_rows
        is_seen = ~np.isin(found.groups, list(map(group_key, unseen)))
        columns = found.first_columns | found.further_columns
        columns |= lexical_columns(self.lexicon, found, is_seen & found.are_votes)
        row_columns = {name: column[rows] for name, column in columns.items()} | found.row_columns
        weights = found.weights * (is_seen & found.are_events)
        lessons = {
            "glance": (found.first_columns, found.is_same, weights),
            "events": (columns, found.is_same, weights),
            "rows": (row_columns, found.is_same[rows], is_seen[rows] * 1.0),
        }
        networks = {kind: fitted(*lesson, seed) for kind, lesson in lessons.items()}
        settings = {"seed": seed, **LINKAGE} | {kind: list(own[0]) for kind, own in lessons.items()}
        return Scorer(
            Manifest(
                name=KIND, kind=KIND, format=FORMAT, data=self.data, settings=settings, scores={}
            ),
            with_pairs(self.lexicon, found, is_seen & found.are_votes),
            {
                f"{kind}.{name}": layer
                for kind, own in networks.items()
                for name, layer in own.items()
            },
        )
