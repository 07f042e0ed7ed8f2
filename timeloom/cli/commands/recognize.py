"""`timeloom recognize`."""

from typing import Annotated, Literal, get_args

import typer

from timeloom.cli import options
from timeloom.cli.app import app

Format = Literal["table", "json"]


@app.command()
@options.with_request_options
def recognize(
    given: dict[str, object],
    files: options.Files = None,
    format: Annotated[
        Format | None,
        typer.Option("--format", "-f", help="json is a line a document. [default: table]"),
    ] = None,
    output: options.Output = None,
    encoding: options.Encoding = None,
    server: options.Server = None,
) -> None:
    """Find time expressions and their calendar values.

    \b
    Examples:
      timeloom recognize examples/article.txt -r 2024-03-13
      echo "See you next Friday" | timeloom recognize -r today
      timeloom recognize mail/*.eml --format json | jq '.timexes[].value'
    """
    from timeloom.cli.documents import Rendered, format_of, inputs, write_each
    from timeloom.engines import recognizer
    from timeloom.files import Source
    from timeloom.tasks import recognize_request
    from timeloom.terminal.timexes import timex_lines

    paths = inputs(files, output)
    as_json = (format or format_of(output, get_args(Format))) == "json"
    if server:
        from timeloom.remote import Remote
    engine = Remote(server) if server else recognizer()

    def render(name: str, source: Source) -> Rendered:
        found = engine.recognize(recognize_request(source, given))
        lines = [found.model_dump_json(), ""] if as_json else [*timex_lines(name, found), "\n"]
        return Rendered("\n".join(lines), found.warnings)

    write_each(paths, encoding, given, output, render, coloured=not as_json)
