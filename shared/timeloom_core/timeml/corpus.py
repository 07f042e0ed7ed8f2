"""Collections of TimeML documents on disk."""

import tarfile
from collections.abc import Iterator
from pathlib import Path

from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.reader import read_timeml
from timeloom_core.timeml.types import AnnotatedText

SUFFIXES = (".tml", ".xml")


def read_corpus(path: Path) -> list[AnnotatedText]:
    """Read a TimeML file, a folder of them, a .tar.gz of them, or a split.

    A split is a .txt file in the corpora's `splits/` folder that lists one path a line.
    Each document's id is its file's name, which is a safer key than its DOCID.
    """
    documents = []
    try:
        for name, xml in _files(path):
            try:
                documents.append(read_timeml(xml).model_copy(update={"id": name.stem}))
            except InvalidInput as error:
                raise InvalidInput(f"{name}: {error}") from error
    except OSError as error:
        raise InvalidInput(f"Cannot read {error.filename}: {error.strerror}.") from error
    if not documents:
        raise InvalidInput(f"{path} holds no TimeML files ({', '.join(SUFFIXES)}).")
    return documents


def read_split(corpora: Path, name: str) -> list[AnnotatedText]:
    return read_corpus(corpora / "splits" / f"{name}.txt")


def _files(path: Path) -> Iterator[tuple[Path, bytes]]:
    if path.name.endswith(".tar.gz"):
        with tarfile.open(path) as archive:
            for member in archive:
                if member.name.endswith(SUFFIXES) and (packed := archive.extractfile(member)):
                    yield Path(member.name), packed.read()
        return
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.suffix.lower() in SUFFIXES)
    elif path.suffix == ".txt":
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        files = [path.parent.parent / line.strip() for line in lines if line.strip()]
    else:
        files = [path]
    for file in files:
        yield file, file.read_bytes()
