"""`timeloom batch`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from timeloom.cli import options
from timeloom.cli.app import SOME_FAILED, app, complain
from timeloom_core.errors import InvalidInput
from timeloom_core.wording import counted, some_of


@app.command()
@options.with_request_options
def batch(
    given: dict[str, object],
    source: Annotated[
        Path, typer.Argument(help="A folder, or a .mbox, .jsonl, .csv or .tsv file.")
    ],
    output: options.Output = None,
    task: Annotated[
        Literal["timeline", "recognize"], typer.Option(help="What to make of each text.")
    ] = "timeline",
    text_column: Annotated[str, typer.Option(metavar="NAME", help="Or JSON field.")] = "text",
    id_column: Annotated[str | None, typer.Option(metavar="NAME", help="[default: id]")] = None,
    date_column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="When each was written. [default: date, reference_time]"),
    ] = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    model: options.Model = None,
    encoding: options.Encoding = None,
) -> None:
    """Process a whole corpus, on all cores, into JSON Lines.

    A bad record is reported and stops nothing; the exit status is then 3. With --output, the same
    command resumes a job that was stopped. --reference-time is for records with no date.

    \b
    Examples:
      timeloom batch examples/ -o timelines.jsonl
      timeloom batch mail.csv --text-column body --date-column sent -o out.jsonl
      timeloom batch news.jsonl --task recognize --scheduler tcp://127.0.0.1:8786 -o out.jsonl
    """
    from timeloom.corpus.job import Job
    from timeloom.corpus.records import Columns, Corpus
    from timeloom.corpus.run import run
    from timeloom.corpus.workers import cluster_workers, local_workers
    from timeloom.engines import own_models_digest

    if task == "recognize" and model:
        raise InvalidInput("--model is for --task timeline.")
    patterns = str(given.get("patterns", ""))
    models = own_models_digest(patterns, model, timeline=task == "timeline")
    job = Job(task, given | {"model": model} if model else given, encoding, models)
    corpus = Corpus(source, Columns(text_column, id_column, date_column), encoding, output)
    pool = cluster_workers(scheduler) if scheduler else local_workers(workers)
    tally = run(job, corpus, pool)
    if others := corpus.other_files():
        complain(f"Passed over {counted(len(others), 'file')} of other kinds: {some_of(others)}.")
    typer.echo(tally.summary(), err=True)
    if tally.failed:
        raise typer.Exit(SOME_FAILED)
