"""Learns a pattern set, and chooses its ρ by cross-validation."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from timeloom_core.errors import InvalidInput
from timeloom_core.manifest import FILE_NAME, Manifest
from timeloom_core.progress import progress
from timeloom_core.scoring.counts import Score
from timeloom_core.scoring.entities import score_entities
from timeloom_core.timeml.types import Entity
from timeloom_core.tokens import Analyser
from timeloom_timex.ptime import candidates
from timeloom_timex.ptime.annotations import read_annotations
from timeloom_timex.ptime.candidates import Example, Role
from timeloom_timex.ptime.extractor import Extractor
from timeloom_timex.ptime.index import RuleIndex
from timeloom_timex.ptime.pattern_set import (
    FORMAT,
    KIND,
    Learned,
    PatternSet,
    SetSettings,
    read_manifest,
)
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.tokens import Typer

FOLDS = 5
RHOS = (1.0, 0.99, 0.98, 0.97, 0.96, 0.95, 0.94, 0.93, 0.92, 0.91, 0.9, 0.88, 0.86, 0.84, 0.8)

Scores = dict[str, Score]
Sources = Mapping[Role, Sequence[Path]]


def train_set(
    sources: Sources, folder: Path, types: str, analyser: Analyser, rho: float | None = None
) -> Manifest:
    """Write a set to `folder`. Nothing in training is random."""
    if (folder / FILE_NAME).exists():
        read_manifest(folder)  # refuses to replace a model of another kind
    table = TypeTable.load(types)
    typer = Typer(RuleIndex(table), analyser)
    examples = read_examples(sources, typer)
    learned = learn(examples, table)
    scores = {}
    if rho is None:
        validated = cross_validate(examples, typer)
        rho = best_rho(validated)
        scores = {f"{name}_f1": round(part.f1, 2) for name, part in validated[rho].items()}
    manifest = Manifest(
        name=folder.resolve().name,
        kind=KIND,
        format=FORMAT,
        data=[path.resolve().stem for paths in sources.values() for path in paths],
        settings=SetSettings(rho=rho, analyser=analyser.name).model_dump(),
        scores=scores,
    )
    try:
        learned.write(folder)
        manifest.write(folder)
    except OSError as error:
        raise InvalidInput(f"Cannot write to {folder}: {error.strerror}.") from error
    return manifest


def read_examples(sources: Sources, typer: Typer) -> list[Example]:
    return [
        Example.of(document, typer, role)
        for role, paths in sources.items()
        for path in paths
        for document in progress(read_annotations(path), f"Typing {path.name}")
    ]


def learn(examples: Sequence[Example], table: TypeTable) -> Learned:
    found = candidates.generate(examples, table)
    if not found:
        raise InvalidInput("The training data marks no time expression, so nothing can be learned.")
    frequencies: Counter[str] = Counter()
    for example in examples:
        frequencies.update(example.typed.types)
    expressions = candidates.expressions(examples, found)
    return Learned(
        candidates={" ".join(each.pattern): (each.cost, each.example) for each in found},
        expressions={" ".join(pattern): expressions[pattern] for pattern in sorted(expressions)},
        frequencies={t: frequencies[t] for t in sorted({t for c in found for t in c.pattern})},
        table=table,
    )


def score(extractor: Extractor, examples: Iterable[Example]) -> Scores:
    """Strict and relaxed extent scores."""
    return score_entities(
        (
            example.document.timexes,
            [
                Entity(id="", start=mention.start, end=mention.end, text="")
                for mention in extractor.match(example.text, example.typed)
            ],
        )
        for example in examples
    )


def cross_validate(
    examples: Sequence[Example], typer: Typer, rhos: Sequence[float] = RHOS
) -> dict[float, Scores]:
    """The scores of each ρ on held-out documents, summed over the folds."""
    always = [example for example in examples if example.role is not Role.MAIN]
    main = [example for example in examples if example.role is Role.MAIN]
    annotated = sum(bool(example.spans) for example in main)
    if annotated < FOLDS:
        raise InvalidInput(
            f"Choosing rho takes {FOLDS} documents with time expressions; there are {annotated}. "
            "Add documents, or give --rho."
        )
    ordered = sorted(main, key=lambda example: not example.spans)
    totals = {rho: {"strict": Score(), "relaxed": Score()} for rho in rhos}
    for fold in progress(range(FOLDS), "Cross-validating"):
        rest = [example for index, example in enumerate(ordered) if index % FOLDS != fold]
        patterns = PatternSet(learn(rest + always, typer.rule_index.table), typer, rhos[0])
        for rho in rhos:
            for name, part in score(patterns.extractor(rho), ordered[fold::FOLDS]).items():
                totals[rho][name] += part
    return totals


def best_rho(scores: dict[float, Scores]) -> float:
    return max(scores, key=lambda rho: scores[rho]["strict"].f1 + scores[rho]["relaxed"].f1)
