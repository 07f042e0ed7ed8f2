"""From examples to a model's folder."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from timeloom_core.manifest import Manifest
from timeloom_core.scoring.awareness import score_awareness
from timeloom_timeline.paper.direct import FORMATS
from timeloom_timeline.paper.settings import Settings
from timeloom_timeline.paper.training import checkpoint
from timeloom_timeline.paper.training.examples import Example
from timeloom_timeline.paper.training.export import export
from timeloom_timeline.paper.training.trainer import Trainer
from timeloom_timeline.paper.training.vectors import WordVectors
from timeloom_timeline.solver.numbering import entity_rows, relabelled


def train(
    folder: Path,
    settings: Settings,
    vectors: WordVectors,
    training: Sequence[Example],
    development: Sequence[Example],
    data: Sequence[str],
) -> Manifest:
    """Train a model into a folder, going on from the checkpoint there if a run was cut short.

    `data` names the corpora, for the manifest.
    """
    trainer = Trainer(settings, vectors, training, development)
    documents = [example.document for example in (*training, *development)]
    digest = hashlib.sha256(vectors.table.numpy().tobytes())
    for part in (settings, trainer.vocabulary, *documents):
        digest.update(part.model_dump_json().encode())
    folder.mkdir(parents=True, exist_ok=True)
    saved = checkpoint.Checkpoint(folder / checkpoint.FILE_NAME, digest.hexdigest())
    saved.resume(trainer)

    # The bar's end moves away whenever the score improves, which `progress` cannot show.
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task("Training")
        while trainer.standing.epoch < trainer.last_epoch:
            trainer.run_epoch()
            saved.save(trainer)
            epoch, accuracy = trainer.standing.epoch, trainer.standing.accuracy
            description = f"Epoch {epoch}, best accuracy {accuracy:.1f}"
            bar.update(task, description=description, completed=epoch, total=trainer.last_epoch)

    standing = trainer.standing
    manifest = Manifest(
        name=folder.resolve().name,
        kind=settings.kind,
        format=FORMATS[settings.kind],
        data=[*data, vectors.source],
        settings=settings.model_dump(exclude={"kind"})
        | standing.model_dump(include={"best_epoch", "decoding_margin"})
        | {"trimmed_by": round(float(trainer.best.trim), 6)},
        scores={
            "accuracy": round(standing.accuracy, 2),
            "awareness_f1": round(_awareness(trainer, development), 2),
        },
    )
    export(trainer.best, trainer.vocabulary, trainer.inputs(training[0]), folder)
    manifest.write(folder)
    saved.path.unlink()
    return manifest


def _awareness(trainer: Trainer, examples: Sequence[Example]) -> float:
    margin = trainer.standing.decoding_margin
    pairs = []
    for example in examples:
        gold = example.document.tlinks
        intervals = trainer.best(*trainer.inputs(example)).detach().numpy()
        pairs.append((gold, relabelled(gold, entity_rows(example.document), intervals, margin)))
    return score_awareness(pairs).f1
