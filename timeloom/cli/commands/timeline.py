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
    encoding: options.Encoding = None,
    server: options.Server = None,
) -> None:
    """Put a text's events in order, with their dates.

    \b
    Examples:
      timeloom timeline examples/article.txt -r 2024-03-13
      timeloom timeline examples/biography.txt -o curie.html
      timeloom timeline report.pdf --format json
      timeloom timeline notes.txt --server http://127.0.0.1:8002
    """
    from timeloom.cli.documents import Rendered, format_of, inputs, write_each
    from timeloom.engines import builder
    from timeloom.files import Source
    from timeloom.tasks import timeline_request
    from timeloom.terminal.table import screen_width
    from timeloom.terminal.timeline import timeline_lines
    from timeloom_core.timeml.types import AnnotatedText
    from timeloom_core.wire.timeline import Timeline
    from timeloom_timeline.exports import export
    from timeloom_timeline.exports.entries import Report

    paths = inputs(files, output)
    chosen: Format = format or format_of(output, get_args(Format))
    only_one = chosen not in ("table", "json")
    if only_one and len(paths) > 1:
        raise InvalidInput(f"--format {chosen} holds one timeline. Name one input at a time.")
    if server:
        from timeloom.remote import Remote
    engine = Remote(server) if server else builder()

    def render(name: str, document: Source) -> Rendered:
        if use_links and not (isinstance(document, AnnotatedText) and document.tlinks):
            raise InvalidInput("--use-links needs a TimeML file that has TLINKs.")
        request = timeline_request(document, given | {"model": model}, use_links=use_links)
        result = engine.build(request)
        return Rendered(content(name, result, document.text), result.warnings)

    def content(name: str, result: Timeline, text: str) -> str:
        if chosen == "json":
            return f"{result.model_dump_json()}\n"
        if chosen == "table":
            width = None if output else screen_width()
            return "\n".join([*timeline_lines(name, Report(result, text), width), "\n"])
        return export(result, text, chosen).content

    write_each(
        paths, encoding, given, output, render, coloured=chosen == "table", only_one=only_one
    )
