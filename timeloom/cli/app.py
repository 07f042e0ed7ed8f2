"""The command groups. Each module of `commands` adds itself to one."""

import typer

app = typer.Typer(
    help="Text in, timeline out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
train = typer.Typer(help="Train a model or a pattern set.", no_args_is_help=True)
app.add_typer(train, name="train")
