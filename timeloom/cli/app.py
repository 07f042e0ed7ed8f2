"""The command groups. Each module of `commands` adds itself to one."""

from typing import Annotated

import typer

from timeloom import __version__
from timeloom.terminal import printable

# Not 1, so that a script can tell a job that is finished from one to resume.
SOME_FAILED = 3

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
train = typer.Typer(help="Train a model or a pattern set.", no_args_is_help=True)
app.add_typer(train, name="train")


def complain(message: str) -> None:
    typer.echo(f"timeloom: {printable(message)}", err=True)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"timeloom {__version__}")
        raise typer.Exit


@app.callback()
def _timeloom(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Documents in, one cited chronology out.

    \b
    Examples:
      timeloom demo
      timeloom chronology documents/ -o chronology.xlsx
      timeloom timeline article.txt --reference-time 2024-03-13
      echo "See you next Friday" | timeloom recognize -r today
      timeloom batch articles/ -o timelines.jsonl
      timeloom serve
    """
