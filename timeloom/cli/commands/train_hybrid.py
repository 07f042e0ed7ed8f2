"""`timeloom train hybrid`."""

from pathlib import Path
from typing import Annotated

import typer

from timeloom.cli.app import train


@train.command()
def hybrid(
    corpora: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Laid out as in docs/corpora.md.")
    ],
    data: Annotated[
        Path,
        typer.Option(exists=True, file_okay=False, help="Holds labels/ and passages/."),
    ],
    cases: Annotated[
        Path,
        typer.Option(exists=True, file_okay=False, help="Test cases, which no passage may retell."),
    ],
    checkpoints: Annotated[
        Path, typer.Option(file_okay=False, help="Progress is kept here. Use one folder a run.")
    ],
    out: Annotated[
        Path, typer.Option(file_okay=False, help="The model's folder, which gives it its name.")
    ],
    seed: int = 0,
) -> None:
    """Train the hybrid model's teacher, then its student. Repeat the command to resume.

    \b
    Example:
      timeloom train hybrid corpora --data data --cases tests/cases --checkpoints run --out mine
    """
    from timeloom.training.hybrid.recipe import Recipe, Settings

    recipe = Recipe(corpora, data, cases, checkpoints, Settings(seed=seed), report=typer.echo)
    recipe.train(out)
    typer.echo(f"Wrote {out}.")
