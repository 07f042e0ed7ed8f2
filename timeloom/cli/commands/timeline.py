"""`timeloom timeline`."""

from typing import Annotated, Literal, get_args

import typer

from timeloom.cli import options
from timeloom.cli.app import app
from timeloom_core.errors import InvalidInput

Format = Literal["table", "json", "timeml", "csv", "svg", "html", "timelinejs"]


@app.command()
@options.with_request_options
def timeline(
    given: dict[str, object],
    files: options.Files = None,
    format: Annotated[
        Format | None,
        typer.Option("--format", "-f", help="By default, what --output's suffix says, or table."),
    ] = None,
    output: options.Output = None,
    model: options.Model = None,
    use_links: Annotated[
        bool, typer.Option("--use-links", help="Keep a TimeML file's own TLINKs.")
    ] = False,
    encoding: options.Encoding = "utf-8",
    server: options.Server = None,
) -> None:
    """Put a text's events in order, with their dates.

    \b
    Examples:
      timeloom timeline examples/article.txt -r 2024-03-13
      timeloom timeline examples/biography.txt -o curie.html
      pdftotext report.pdf - | timeloom timeline --format json
      timeloom timeline notes.txt --server http://127.0.0.1:8002
    """
    from timeloom.cli.documents import format_of, inputs, write_each
    from timeloom.engines import builder
    from timeloom.tasks import timeline_request
    from timeloom.terminal.table import screen_width
    from timeloom.terminal.timeline import timeline_lines
    from timeloom_core.timeml.types import AnnotatedText
    from timeloom_timeline.exports import export
    from timeloom_timeline.exports.entries import Report

    paths = inputs(files, output)
    chosen: Format = format or format_of(output, get_args(Format))
    if len(paths) > 1 and chosen not in ("table", "json"):
        raise InvalidInput(f"--format {chosen} holds one timeline. Name one input at a time.")
    if server:
        from timeloom.remote import Remote
    engine = Remote(server) if server else builder()

    def render(name: str, document: AnnotatedText) -> str:
        if use_links and not document.tlinks:
            raise InvalidInput("--use-links needs a TimeML file that has TLINKs.")
        request = timeline_request(document, given | {"model": model}, use_links=use_links)
        result = engine.build(request)
        if chosen == "json":
            return f"{result.model_dump_json()}\n"
        if chosen == "table":
            width = None if output else screen_width()
            return "\n".join([*timeline_lines(name, Report(result, document.text), width), "\n"])
        return export(result, document.text, chosen).content

    write_each(paths, encoding, output, render, coloured=chosen == "table")
