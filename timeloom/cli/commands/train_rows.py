"""`timeloom train rows`."""

from pathlib import Path
from typing import Annotated

import typer

from timeloom.cli.app import train


@train.command()
def rows(
    corpora: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Laid out as in docs/corpora.md.")
    ],
    data: Annotated[
        Path, typer.Option(exists=True, file_okay=False, help="Holds labels/ and verdicts/.")
    ],
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder to write the scorer to.")],
    model: Annotated[
        str | None, typer.Option(help="The timeline model that reads the documents.")
    ] = None,
) -> None:
    """Train the scorer that chooses a chronology's rows. Do so after training the hybrid.

    \b
    Example:
      timeloom train rows corpora --data data --out models/rows
    """
    from timeloom.training.rows.recipe import train_rows

    typer.echo(f"Wrote {out}, from data that is {train_rows(corpora, data, out, model).data[0]}.")
