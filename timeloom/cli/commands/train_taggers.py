"""`timeloom train tagger`, `events` and `lookalikes`."""

from pathlib import Path
from typing import Annotated

import typer

from timeloom.cli.app import train

Out = Annotated[Path, typer.Option(file_okay=False, help="The folder to write the model to.")]
Seed = Annotated[int, typer.Option(help="The same seed and data give the same model.")]


@train.command()
def tagger(
    treebank: Annotated[
        Path,
        typer.Argument(exists=True, file_okay=False, help="Holds *-train.conllu and *-dev.conllu."),
    ],
    out: Out,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the training file.")] = 6,
    seed: Seed = 0,
) -> None:
    """Train the built-in analyser's tagger and lemmatiser.

    \b
    Example:
      timeloom train tagger corpora/ud-english-ewt --out models/english
    """
    from timeloom_core.analysis.training.tagger import train_tagger

    _report(out, train_tagger(treebank, out, epochs, seed).scores)


@train.command()
def events(
    corpora: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Holds splits/ and te3-silver/.")
    ],
    out: Out,
    seed: Seed = 0,
) -> None:
    """Train the event tagger of the direct models.

    \b
    Example:
      timeloom train events corpora --out models/events
    """
    from timeloom_timeline.events.training import train_events

    _report(out, train_events(corpora, out, seed).scores)


@train.command()
def lookalikes(
    corpora: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Holds splits/ and unlabelled/.")
    ],
    out: Out,
    data: Annotated[Path, typer.Option(help="Holds lookalikes/ and timexes/.")] = Path("data"),
    encoder: Annotated[
        str | None, typer.Option(help="A BERT model's name or folder, for word vectors.")
    ] = None,
    seed: Seed = 0,
) -> None:
    """Train the classifier that tells times from their look-alikes.

    \b
    Example:
      timeloom train lookalikes corpora --out models/lookalikes
    """
    from timeloom.training.lookalikes.network import Settings
    from timeloom.training.lookalikes.recipe import train_lookalikes

    settings = Settings(seed, encoder or Settings.encoder)
    _report(out, train_lookalikes(corpora, data, out, settings).scores)


def _report(out: Path, scores: dict[str, float]) -> None:
    figures = ", ".join(f"{name.replace('_', ' ')} {score}" for name, score in scores.items())
    typer.echo(f"Wrote {out}. On development data: {figures}.")
