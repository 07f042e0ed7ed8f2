"""The loop of `recognize` and `timeline`: read each input, and write what comes of it."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar

import typer

from timeloom.cli.app import complain
from timeloom.files import read_bytes, read_document
from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.timeml.types import AnnotatedText

Format = TypeVar("Format", bound=str)

STANDARD_INPUT = Path("-")

_FORMAT_OF_SUFFIX = {
    "": "table", ".txt": "table", ".json": "json", ".jsonl": "json", ".tml": "timeml",
    ".xml": "timeml", ".csv": "csv", ".svg": "svg", ".html": "html", ".htm": "html",
}  # fmt: skip


def inputs(files: Sequence[Path] | None, output: Path | None) -> Sequence[Path]:
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        raise InvalidInput("Name a file, or pipe text in. --help has examples.")
    files = files or [STANDARD_INPUT]
    for file in files:
        if file.is_dir():
            raise InvalidInput(f"{file} is a folder. `timeloom batch` reads folders.")
        if output and _is_same(file, output):
            raise InvalidInput(f"{output} is also an input. Choose another --output.")
    return files


def _is_same(file: Path, output: Path) -> bool:
    with suppress(OSError):
        read = os.fstat(sys.stdin.fileno()) if file == STANDARD_INPUT else file.stat()
        return output.is_file() and os.path.samestat(read, output.stat())
    return False


def format_of(output: Path | None, choices: Sequence[Format]) -> Format:
    """The format that the output's suffix asks for."""
    suffix = output.suffix.lower() if output else ""
    for choice in choices:
        if choice == _FORMAT_OF_SUFFIX.get(suffix):
            return choice
    raise InvalidInput(f"This writes no {suffix} files. Choose a --format: {', '.join(choices)}.")


def write_each(
    files: Sequence[Path],
    encoding: str,
    output: Path | None,
    render: Callable[[str, AnnotatedText], str],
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
