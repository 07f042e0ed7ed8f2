"""Table 4 of Leeuwenberg and Moens (2018), beside the published figures.

    python benchmarks/reproduce.py CORPORA WORK

Models and results are kept in WORK, so a run that was cut short goes on where it stopped.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import mean, stdev
from typing import get_args

from timeloom.evaluation import score_model
from timeloom_core.algebra import COMMON
from timeloom_core.manifest import FILE_NAME
from timeloom_core.scoring.awareness import score_awareness
from timeloom_core.scoring.counts import Score
from timeloom_core.scoring.documents import AWARENESS, by_name
from timeloom_core.timeml.corpus import read_corpus, read_split
from timeloom_core.timeml.types import AnnotatedText
from timeloom_timeline.assembly.assembler import Assembler
from timeloom_timeline.assembly.builder import TimelineBuilder
from timeloom_timeline.paper.settings import Kind, Loss, Settings
from timeloom_timeline.paper.training.examples import Example, split
from timeloom_timeline.paper.training.run import train
from timeloom_timeline.paper.training.vectors import encoder_vectors
from timeloom_timeline.solver import adam, exact
from timeloom_timeline.solver.decode import holds, link_losses
from timeloom_timeline.solver.links import Floats, Links
from timeloom_timeline.solver.numbering import entity_rows, numbered, relabelled
from timeloom_timex.recognizer import Recognizer

Figures = dict[str, float]

SEEDS = (0, 1, 2)
LOSSES = dict(zip(get_args(Loss), ("Lτ", "Lτce", "Lτh", "L*"), strict=True))
# Each is given one document at a time, as the service is and as the paper's procedure was.
SOLVERS: dict[str, Callable[[int, Links], Floats]] = {
    "Adam": lambda entities, links: adam.fit([(entities, links)])[0],
    "exact": lambda entities, links: exact.solve(entities, links).intervals,
}
TITLES = {"te3": "TE3‡", "td": "TD‡"}
# Training, development and test. Development documents are taken out of the training set.
SPLITS = {
    "te3": ("te3-merged-train", "hybrid-dev", "te3-test"),
    "td": ("timebank-dense-train", "timebank-dense-dev", "timebank-dense-test"),
}
# F1 under each loss.
PUBLISHED = {
    "te3": {
        "tl2rtl": (52.3, 52.8, 51.9, 52.3),
        "s-tlm": (50.2, 50.1, 51.6, 51.0),
        "c-tlm": (56.1, 54.9, 55.6, 54.1),
    },
    "td": {
        "tl2rtl": (60.1, 60.9, 59.2, 62.3),
        "s-tlm": (58.6, 53.5, 55.7, 55.9),
        "c-tlm": (58.4, 54.7, 55.1, 54.1),
    },
}


@dataclass
class Experiment:
    name: str
    corpora: Path
    work: Path

    def kept(self, method: Callable[..., Figures], *arguments: object) -> Figures:
        """The method's result, computed only if an earlier run has not left it on disk."""
        path = self.work / f"{'-'.join(map(str, (self.name, method.__name__, *arguments)))}.json"
        if not path.exists():
            path.write_text(json.dumps(method(*arguments)))
        result: Figures = json.loads(path.read_text())
        return result

    def direct(self, kind: Kind, loss: Loss, seed: int) -> Figures:
        """Train a model, then score it as the service would run it."""
        training, development, test = SPLITS[self.name]
        folder = self.work / f"{self.name}-{kind}-{loss}-{seed}"
        if not (folder / FILE_NAME).exists():
            settings = Settings(kind=kind, loss=loss, seed=seed)
            train(folder, settings, encoder_vectors(), *self._examples, [training])
        builder = TimelineBuilder(Recognizer(), Assembler(self.work))
        on_development, on_test = (
            score_model(builder, read_split(self.corpora, name), folder.name)[AWARENESS]
            for name in (development, test)
        )
        return figures(on_test) | {"dev": on_development.f1}

    def indirect(self, loss: Loss) -> Figures:
        return figures(self._score(adam.fit(self._problems, loss)))

    def race(self, solver: str) -> Figures:
        problems = self._problems
        SOLVERS[solver](*min(problems, key=lambda problem: problem[0]))  # Warm up.
        started = time.process_time()
        lines = [SOLVERS[solver](*problem) for problem in problems]
        seconds = time.process_time() - started
        solved = [(line, links) for line, (_, links) in zip(lines, problems, strict=True)]
        return figures(self._score(lines)) | {
            "seconds": seconds,
            "loss": sum(float(link_losses(*pair).sum()) for pair in solved),
            "held": 100 * mean(held for pair in solved for held in holds(*pair).tolist()),
        }

    @cached_property
    def _examples(self) -> tuple[list[Example], list[Example]]:
        training, development, _ = SPLITS[self.name]
        return split(read_split(self.corpora, training), read_split(self.corpora, development))

    @cached_property
    def _ning(self) -> list[tuple[AnnotatedText, AnnotatedText]]:
        """Gold documents, each with the links that Ning et al. (2017) predicted for it."""
        folders = (self.corpora / "ning2017" / f"{self.name}-{s}" for s in ("gold", "predicted"))
        return by_name(*map(read_corpus, folders))

    @cached_property
    def _problems(self) -> list[tuple[int, Links]]:
        problems = []
        for _, predicted in self._ning:
            rows = entity_rows(predicted)
            problems.append((len(rows), numbered(predicted.tlinks, rows, {r: r for r in COMMON})))
        return problems

    def _score(self, lines: Sequence[Floats]) -> Score:
        pairs = []
        for (gold, predicted), intervals in zip(self._ning, lines, strict=True):
            rows = entity_rows(predicted)
            # The predictions have no second instances of events, so those lie with the first.
            first_at = {event.start: rows[event.id] for event in predicted.events}
            rows |= {e.id: first_at[e.start] for e in gold.events if e.id not in rows}
            pairs.append((gold.tlinks, relabelled(gold.tlinks, rows, intervals)))
        return score_awareness(pairs)


def figures(score: Score) -> Figures:
    return {"precision": score.precision, "recall": score.recall, "f1": score.f1}


def table_4(experiment: Experiment) -> Iterator[list[str]]:
    yield [TITLES[experiment.name], "Dev F1", "P", "R", "F1", "Paper's F1"]
    for model, published in PUBLISHED[experiment.name].items():
        for (loss, symbol), paper in zip(LOSSES.items(), published, strict=True):
            if model == "tl2rtl":
                runs = [experiment.kept(experiment.indirect, loss)]
            else:
                seeds = SEEDS if loss == "plain" else SEEDS[:1]
                runs = [experiment.kept(experiment.direct, model, loss, seed) for seed in seeds]
            means = {name: f"{mean(run[name] for run in runs):.1f}" for name in runs[0]}
            spread = f" ± {stdev(run['f1'] for run in runs):.1f}" if len(runs) > 1 else ""
            measured = (
                means.get("dev", ""),
                means["precision"],
                means["recall"],
                means["f1"] + spread,
            )
            yield [f"{model.upper()} ({symbol})", *measured, str(paper)]


def solver_table(experiments: Sequence[Experiment]) -> Iterator[list[str]]:
    yield ["Ning's links", "Solver", "CPU seconds", "Lτ", "Links held, %", "F1"]
    formats = {"seconds": ".3f", "loss": ".2f", "held": ".1f", "f1": ".1f"}
    for experiment in experiments:
        for solver in SOLVERS:
            run = experiment.kept(experiment.race, solver)
            cells = [format(run[name], spec) for name, spec in formats.items()]
            yield [TITLES[experiment.name], solver, *cells]


def main(corpora: Path, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    experiments = [Experiment(name, corpora, work) for name in SPLITS]
    for header, *rows in (*map(table_4, experiments), solver_table(experiments)):
        for row in (header, ["---"] * len(header), *rows):
            print(f"| {' | '.join(row)} |")
        print(flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
