"""`timeloom evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from timeloom.cli.app import app


@app.command()
def evaluate(
    gold: Annotated[
        Path, typer.Argument(exists=True, help="TimeML: a file, a folder, a .tar.gz or a split.")
    ],
    model: Annotated[
        str | None, typer.Option(help="A model's name or folder. The default is hybrid.")
    ] = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Give the model only the text, not the gold entities.")
    ] = False,
    system: Annotated[
        Path | None,
        typer.Option(exists=True, help="Score another system's TimeML, named like the gold files."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Score a model, or another system's TimeML, with the TempEval-3 measures.

    \b
    Examples:
      timeloom evaluate corpora/te3-platinum --model c-tlm
      timeloom evaluate corpora/te3-platinum --raw
      timeloom evaluate corpora/te3-platinum --system their-output
    """
    if system and (model or raw):
        raise typer.BadParameter("Give either --system, or --model and --raw.")

    from timeloom_core.progress import progress
    from timeloom_core.scoring.documents import by_name, score_documents
    from timeloom_core.timeml.corpus import read_corpus

    documents = read_corpus(gold)
    if system:
        scores = score_documents(by_name(documents, read_corpus(system)))
    else:
        from timeloom.evaluation import score_model
        from timeloom_core.manifest import FILE_NAME
        from timeloom_timeline.assembly.assembler import Assembler
        from timeloom_timeline.assembly.builder import TimelineBuilder
        from timeloom_timeline.assembly.catalogue import DEFAULT
        from timeloom_timex.recognizer import Recognizer

        name, models_dir = model or DEFAULT, None
        if Path(name, FILE_NAME).is_file():
            folder = Path(name).resolve()
            name, models_dir = folder.name, folder.parent
        builder = TimelineBuilder(Recognizer(), Assembler(models_dir))
        scores = score_model(builder, progress(documents, f"Running {name}"), name, raw=raw)

    figures = {
        measure: {name: round(getattr(score, name), 2) for name in ("precision", "recall", "f1")}
        for measure, score in scores.items()
        if score.gold or score.predicted
    }
    if not figures:
        raise typer.BadParameter(f"{gold} holds no annotations to score against.")
    if as_json:
        typer.echo(json.dumps(figures, indent=2))
        return
    typer.echo(f"{'':20}{'P':>7}{'R':>7}{'F1':>7}")
    for measure, row in figures.items():
        typer.echo(f"{measure:20}" + "".join(f"{figure:7.2f}" for figure in row.values()))
