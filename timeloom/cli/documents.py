"""The loop of `recognize` and `timeline`: read each input, and write what comes of it."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import typer

from timeloom.cli.app import complain
from timeloom.files import Source, read_bytes, read_sources, write_whole
from timeloom.tasks import Options
from timeloom_core.documents.files import first_of
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput, OverLimit

Format = TypeVar("Format", bound=str)

STANDARD_INPUT = Path("-")

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FORMAT_OF_SUFFIX = {
    "": "table", ".txt": "table", ".json": "json", ".jsonl": "json", ".tml": "timeml",
    ".xml": "timeml", ".csv": "csv", ".svg": "svg", ".html": "html", ".htm": "html",
    ".xlsx": "xlsx", ".docx": "docx", ".ics": "ics",
}  # fmt: skip


def inputs(files: Sequence[Path] | None, output: Path | None) -> Sequence[Path]:
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        raise InvalidInput("Name a file, or pipe text in. --help has examples.")
    files = files or [STANDARD_INPUT]
    for file in files:
        if file.is_dir():
            raise InvalidInput(f"{file} is a folder. `timeloom batch` and `chronology` read those.")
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


class Rendered(NamedTuple):
    content: str
    warnings: Sequence[str]


def write_each(
    files: Sequence[Path],
    encoding: str | None,
    given: Options,
    output: Path | None,
    render: Callable[[str, Source], Rendered],
    *,
    coloured: bool,
    only_one: bool = False,
) -> None:
    """A file or document that cannot be used is reported, and stops none of the others."""
    failed = []

    @contextmanager
    def reported(name: str) -> Iterator[None]:
        try:
            yield
        except (InvalidInput, OverLimit) as error:
            complain(f"{name}: {error}")
            failed.append(name)

    def results() -> Iterator[str]:
        for file in files:
            with reported(_name(file)):
                for name, source in _sources(file, encoding, given, len(files) > 1, only_one):
                    with reported(name):
                        content, warnings = render(name, source)
                        yield content
                        for warning in warnings:
                            complain(f"{name}: {warning}")

    if output is None:
        for result in results():
            # `echo` drops the colours of text that no terminal will see. Bytes pass as they are.
            typer.echo(result if coloured else result.encode(), nl=False)
    elif content := "".join(results()):
        write_whole(output, (without_colour(content) if coloured else content).encode())
    if failed:
        raise typer.Exit(1)


def without_colour(text: str) -> str:
    return _COLOUR.sub("", text)


def _name(file: Path) -> str:
    return "standard input" if file == STANDARD_INPUT else typer.format_filename(file)


def _sources(
    file: Path, encoding: str | None, given: Options, among_others: bool, only_one: bool
) -> Iterator[tuple[str, Source]]:
    """Each with the name that it is shown under. That is its id too, if it needs telling apart."""
    name, written = _name(file), given.get("reference_time")
    data = sys.stdin.buffer.read() if file == STANDARD_INPUT else read_bytes(file)
    sources = read_sources(data, name, encoding, str(written) if written else None)
    if only_one and (documents := [s for s in sources if isinstance(s, Document)]):
        sources = [first_of(documents, "--format json or table has them all.")]
    for source in sources:
        shown, own = (source.id, None) if isinstance(source, Document) else (name, source.id)
        id = shown if among_others or len(sources) > 1 else own
        yield shown or name, source.model_copy(update={"id": id})
