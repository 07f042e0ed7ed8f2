"""The loop of `recognize` and `timeline`: read each input, and write what comes of it."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import typer

from timeloom.cli.app import complain
from timeloom.files import read_bytes, read_document
from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.timeml.types import Document

STANDARD_INPUT = Path("-")


def inputs(files: Sequence[Path] | None, output: Path | None) -> Sequence[Path]:
    if not files and sys.stdin.isatty():
        raise InvalidInput("Name a file, or pipe text in. --help has examples.")
    for file in files or ():
        if file.is_dir():
            raise InvalidInput(f"{file} is a folder. `timeloom batch` reads folders.")
        if output and output.exists() and file.exists() and output.samefile(file):
            raise InvalidInput(f"{output} is also an input. Choose another --output.")
    return files or [STANDARD_INPUT]


def write_each(
    files: Sequence[Path],
    encoding: str,
    output: Path | None,
    render: Callable[[str, Document], str],
    *,
    coloured: bool,
) -> None:
    """A file that cannot be used is reported, and stops none of the others."""
    failed = []

    def results() -> Iterator[str]:
        for file in files:
            piped = file == STANDARD_INPUT
            name = "standard input" if piped else typer.format_filename(file)
            try:
                data = sys.stdin.buffer.read() if piped else read_bytes(file)
                document = read_document(data, encoding)
                if len(files) > 1:
                    document = document.model_copy(update={"id": name[-256:]})
                yield render(name, document)
            except (InvalidInput, OverLimit) as error:
                complain(f"{name}: {error}")
                failed.append(file)

    def write(result: str, file: IO[Any] | None = None) -> None:
        # `echo` drops the colours of text that no terminal will see. Bytes pass as they are.
        typer.echo(result if coloured else result.encode(), file, nl=False)

    if output is None:
        for result in results():
            write(result)
    elif content := "".join(results()):
        with output.open("w", encoding="utf-8") as file:
            write(content, file)
    if failed:
        raise typer.Exit(1)
