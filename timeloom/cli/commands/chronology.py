"""`timeloom chronology`."""

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import typer

from timeloom.cli import options
from timeloom.cli.app import app
from timeloom_core.collector import collect_seldom, loading_for_good

Format = Literal["table", "json", "xlsx", "docx", "csv", "html", "timelinejs", "ics"]


def _filter(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=f"Only facts {help}.")


@app.command()
@options.with_request_options
def chronology(
    given: dict[str, object],
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, folders or chronology files.")
    ],
    output: options.Output = None,
    format: Annotated[
        Format | None,
        typer.Option("--format", "-f", help="By default, what --output's suffix says, or table."),
    ] = None,
    detail: Annotated[
        Literal["key", "all"] | None,
        typer.Option(help="What a person would list, or every event. [default: key]"),
    ] = None,
    corrections: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A JSON list, or a chronology file's.")
    ] = None,
    include_text: Annotated[
        bool, typer.Option("--include-text", help="Put the documents' text in a .json output.")
    ] = False,
    since: Annotated[str | None, _filter("DATE", "in or after this year, month or day")] = None,
    until: Annotated[str | None, _filter("DATE", "in or before it")] = None,
    person: Annotated[str | None, _filter("NAME", "that involve this person or body")] = None,
    tag: Annotated[str | None, _filter("NAME", "with this tag")] = None,
    document: Annotated[str | None, _filter("ID", "that cite this document")] = None,
    words: Annotated[str | None, _filter("TEXT", "that have all these words")] = None,
    min_confidence: Annotated[float | None, _filter("0..1", "whose date is this sure")] = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Keep no text beside the output. It cannot resume.")
    ] = False,
    model: options.Model = None,
    encoding: options.Encoding = None,
) -> None:
    """Make one cited table of facts from many documents.

    With --output, a second run reads only what is new, changed or not yet reached, and a .json
    output keeps its corrections. A bad file is named and stops no other; the exit status is then 3.

    \b
    Examples:
      timeloom chronology examples/matter
      timeloom chronology examples/matter -o matter.json
      timeloom chronology matter.json --since 2024-03 -o march.xlsx
      timeloom chronology matter.json reply.eml -o matter.json
    """
    collect_seldom()
    with loading_for_good():
        from timeloom.cli.documents import format_of
        from timeloom.cli.matters import Order, carry_out
        from timeloom.corpus.job import Job
        from timeloom.engines import own_models_digest
        from timeloom_core.wire.chronology import Filters
        from timeloom_core.wire.faults import explained

    with explained():
        filters = Filters(
            since=since,
            until=until,
            person=person,
            tag=tag,
            document=document,
            words=words,
            min_confidence=min_confidence,
        )
    if output and output.name.lower().endswith(".timelinejs.json"):
        format = format or "timelinejs"
    models = own_models_digest(str(given.get("patterns", "")), model, timeline=True)
    order = Order(
        paths,
        output,
        format or format_of(output, get_args(Format)),
        Job("timeline", given | {"model": model} if model else given, encoding, models),
        detail=detail,
        corrections=corrections,
        filters=None if filters == Filters() else filters,
        include_text=include_text,
        workers=workers,
        scheduler=scheduler,
        use_cache=not no_cache,
    )
    carry_out(order)
