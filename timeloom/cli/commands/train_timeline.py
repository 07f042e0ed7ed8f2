"""`timeloom train timeline`."""

from pathlib import Path
from typing import Annotated

import typer

from timeloom.cli.app import train


@train.command()
def timeline(
    corpus: Annotated[
        Path, typer.Argument(exists=True, help="TimeML: a folder, a .tar.gz or a split.")
    ],
    out: Annotated[
        Path, typer.Option(file_okay=False, help="The model's folder, which gives it its name.")
    ],
    kind: Annotated[str, typer.Option(help="c-tlm or s-tlm.")] = "c-tlm",
    loss: Annotated[
        str, typer.Option(help="plain, cross-entropy, ranking or combined.")
    ] = "cross-entropy",
    dev: Annotated[
        Path | None,
        typer.Option(exists=True, help="TimeML for early stopping. Otherwise 9% is held out."),
    ] = None,
    glove: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Word vectors. Otherwise they download."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed and data give the same model.")] = 0,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Listed in docs/timeline-models.md."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a finished model in the folder.")
    ] = False,
) -> None:
    """Train S-TLM or C-TLM on TimeML. Repeat the command to resume an interrupted run.

    \b
    Examples:
      timeloom train timeline my-timeml --out models/mine
      timeloom train timeline my-timeml --out models/small --kind s-tlm --set dropout=0.2
    """
    from timeloom_core.errors import InvalidInput
    from timeloom_core.manifest import FILE_NAME
    from timeloom_core.timeml.corpus import read_corpus
    from timeloom_core.wire.faults import explained
    from timeloom_timeline.paper.settings import Settings

    if (out / FILE_NAME).exists() and not overwrite:
        raise InvalidInput(f"{out} already holds a model. Choose another, or give --overwrite.")
    changed = dict(change.partition("=")[::2] for change in changes or ())
    with explained():
        settings = Settings.model_validate({"kind": kind, "loss": loss, "seed": seed} | changed)

    from timeloom_timeline.paper.training import run
    from timeloom_timeline.paper.training.examples import split
    from timeloom_timeline.paper.training.vectors import encoder_vectors, glove_vectors

    training, development = split(read_corpus(corpus), read_corpus(dev) if dev else None)
    words = {word.lower() for example in training for word in example.tokens.words}
    vectors = glove_vectors(glove, words) if glove else encoder_vectors()
    try:
        manifest = run.train(out, settings, vectors, training, development, [corpus.resolve().stem])
    except OSError as error:
        raise InvalidInput(f"Cannot write to {out}: {error.strerror}.") from error
    typer.echo(
        f"Wrote {out}. Temporal awareness on the development documents: "
        f"{manifest.scores['awareness_f1']:.1f}."
    )
