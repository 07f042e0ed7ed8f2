"""What the paths on the command line hold: documents, chronologies, or earlier exports."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from timeloom.corpus.chronology.cache import Cache
from timeloom.matter import File, files_of
from timeloom_core.errors import InvalidInput
from timeloom_core.wire.chronology import Chronology, Source
from timeloom_timeline.handover.signatures import OPENING, is_chronology_file, is_export
from timeloom_timeline.handover.stored import read_chronology

Stored = TypeVar("Stored")


class Saved(NamedTuple):
    path: Path
    chronology: Chronology

    def sources(self) -> Iterator[Source]:
        """Each with its text, if the file or the cache beside it has that."""
        documents = self.chronology.documents
        is_whole = all(source.text is not None for source in documents)
        cached = {} if is_whole else {s.id: s for s in Cache.beside(self.path).sources()}
        for fact in self.chronology.facts if cached else ():
            # The file may since have been replaced by another of its name.
            for cited in fact.citations:
                text = cached[cited.document].text if cited.document in cached else None
                if text and any(text[q.start : q.end] != q.text for q in cited.evidence):
                    del cached[cited.document]
        return (s if s.text is not None else cached.get(s.id, s) for s in documents)


@dataclass(frozen=True)
class Inputs:
    files: list[File] = field(default_factory=list)
    saved: list[Saved] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, paths: Sequence[Path], output: Path | None, corrections: Path | None) -> Self:
        for path in paths:
            path.stat()  # a slip of the keyboard must not replace a chronology with a lesser one
        inputs = cls()
        for file in files_of(sorted(paths)):
            opening = _opening(file.path)
            is_chronology = is_chronology_file(opening)
            if file.is_named and (is_chronology or file.path.suffix.lower() == ".json"):
                inputs.saved.append(Saved(file.path, opened(file.path, read_chronology)))
            elif file.is_named and _is_same(file.path, output):
                raise InvalidInput(f"{output} is also an input. Choose another --output.")
            elif _is_same(file.path, output) or _is_same(file.path, corrections):
                continue
            elif not file.is_named and (is_chronology or is_export(opening)):
                inputs.passed_over.append(file.name)
            else:
                inputs.files.append(file)
        return inputs


def replaced(output: Path, *, by_a_chronology: bool) -> Chronology | None:
    """The chronology that is to be written over, if any. What would be lost is refused."""
    if not output.is_file() or not output.stat().st_size or is_export(_opening(output)):
        return None
    refusal = "so it is left as it is. Choose another --output, or move it away."
    try:
        chronology = read_chronology(output.read_bytes())
    except InvalidInput as error:
        why = f" ({error})" if output.suffix.lower() == ".json" else ""
        raise InvalidInput(f"{output} is not as this command writes it{why}, {refusal}") from None
    if not by_a_chronology:
        raise InvalidInput(f"{output} is a chronology file, {refusal}")
    return chronology


def opened(path: Path, read: Callable[[bytes], Stored]) -> Stored:
    try:
        return read(path.read_bytes())
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None


def _opening(path: Path) -> bytes:
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return file.read(OPENING)
    return b""


def _is_same(path: Path, other: Path | None) -> bool:
    with suppress(OSError):
        return other is not None and path.samefile(other)
    return False
