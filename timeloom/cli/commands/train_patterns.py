"""`timeloom train patterns`."""

from pathlib import Path
from typing import Annotated

import typer

from timeloom.cli.app import train


@train.command(
    "patterns",
    epilog="Example: timeloom train patterns notes.jsonl --out sets/notes",
)
def train_patterns(
    data: Annotated[
        list[Path],
        typer.Argument(help="TimeML, .jsonl spans or .marked sentences: files or folders."),
    ],
    out: Annotated[Path, typer.Option(help="The set's folder. Its name becomes the set's name.")],
    extra: Annotated[
        list[Path] | None, typer.Option(help="More data, which fills gaps but never outvotes DATA.")
    ] = None,
    loose: Annotated[
        list[Path] | None,
        typer.Option(help="More data, marked by other conventions: its extents are not learned."),
    ] = None,
    types: Annotated[
        str, typer.Option(help="A token-type file, or english, narrative, social, poster.")
    ] = "english",
    rho: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="The set's own rho. By default, cross-validation's best."),
    ] = None,
    analyser: Annotated[
        str, typer.Option(help="english, or stanza: and a language code, such as stanza:de.")
    ] = "english",
    stanza_dir: Annotated[
        Path | None, typer.Option(envvar="TIMELOOM_STANZA_DIR", help="Where Stanza's models are.")
    ] = None,
) -> None:
    """Learn a pattern set from texts whose time expressions are marked."""
    from timeloom_timex.ptime.candidates import Role
    from timeloom_timex.ptime.library import load_analyser
    from timeloom_timex.ptime.training import train_set

    sources = {Role.MAIN: data, Role.EXTRA: extra or [], Role.LOOSE: loose or []}
    manifest = train_set(sources, out, types, load_analyser(analyser, stanza_dir), rho)
    scores = "".join(f", {name} {value}" for name, value in manifest.scores.items())
    typer.echo(f"Wrote {out}: rho {manifest.settings['rho']}{scores}")
