"""Users' files, in and out."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from timeloom import engines
from timeloom_core.documents.files import written_at
from timeloom_core.documents.readers import read_file
from timeloom_core.documents.readers.formats import format_of
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput, TimeloomError
from timeloom_core.plain_text import decoded
from timeloom_core.timeml.types import AnnotatedText

Source: TypeAlias = Document | AnnotatedText


def read_bytes(path: Path) -> bytes:
    try:
        engines.file_limits().hold(path.stat().st_size, "bytes", "max_file_bytes")
        return path.read_bytes()
    except OSError as error:
        raise InvalidInput(f"{error.strerror}.") from error


def read_sources(
    data: bytes,
    name: str | None,
    encoding: str | None,
    reference_time: str | None = None,
    *,
    suffix: str = "",
    outranks: bool = True,
) -> Sequence[Source]:
    """A file's documents, dated as `written_at` does it. TimeML keeps its annotations."""
    if format_of(data, name) != "timeml":
        limits = engines.file_limits()
        documents = read_file(data, name, suffix=suffix, encoding=encoding, limits=limits)
        return written_at(documents, reference_time, outranks=outranks)

    from timeloom_core.timeml.reader import read_timeml

    annotated = read_timeml(decoded(data, encoding))
    if reference_time and (outranks or not annotated.reference_time):
        return [annotated.model_copy(update={"reference_time": reference_time})]
    return [annotated]


def write_whole(path: Path, content: bytes) -> None:
    """All of it or, leaving the earlier file as it was, none."""
    with writing(path):
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
        target = path.resolve()
        draft = target.with_name(f".timeloom-{os.urandom(6).hex()}")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    target.open("ab").close()  # a file that is read-only is not to be replaced
                    shutil.copymode(target, draft)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """The system's own error for a full disk names no file."""
    try:
        yield
    except OSError as error:
        raise TimeloomError(f"Cannot write {path}: {error.strerror}.") from error
