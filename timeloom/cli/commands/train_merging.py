"""`timeloom train merging`."""

from pathlib import Path
from typing import Annotated

import typer

from timeloom.cli.app import train


@train.command()
def merging(
    corpora: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Laid out as in docs/corpora.md.")
    ],
    data: Annotated[Path, typer.Option(exists=True, file_okay=False, help="Holds labels/.")],
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder to write the scorer to.")],
    model: Annotated[
        str | None, typer.Option(help="The timeline model that reads the documents.")
    ] = None,
    seed: int = 0,
) -> None:
    """Train the scorer that merges a chronology's mentions. Do so after training the hybrid.

    \b
    Example:
      timeloom train merging corpora --data data --out models/merging
    """
    from timeloom.training.merging.recipe import train_merging

    scores = train_merging(corpora, data, out, model, seed).scores
    typer.echo(f"Wrote {out}. CoNLL F1 on ECB+ development data: {scores['conll_f1']}.")
