"""The files, folders and documents of one chronology."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from os.path import isdir
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

from timeloom import engines
from timeloom.corpus.folders import files_under
from timeloom.files import read_bytes
from timeloom_core.documents.files import request_fields, without_findings
from timeloom_core.documents.readers import read_file
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.chronology.accounts import Account
from timeloom_timeline.chronology.reading import account_of
from timeloom_timeline.chronology.requests import naming
from timeloom_timeline.handover.signatures import is_chronology_file, is_export

Source: TypeAlias = str | PathLike[str] | Document | Mapping[str, object] | Account

LEFT_OUT = " is left out. "  # in a warning, between a file's name and the reason


class File(NamedTuple):
    path: Path
    name: str  # its document's id
    is_named: bool  # by the user, and not merely found in a folder


@dataclass(frozen=True)
class Matter:
    documents: list[object] = field(default_factory=list)  # as in the request
    accounts: list[Account] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, sources: Source | Iterable[Source], offset_unit: str | None = None) -> Self:
        if isinstance(sources, str | PathLike | Document | Mapping | Account):
            sources = [sources]
        matter, paths = cls(), []
        for source in sources:
            match source:
                case str() | PathLike():
                    paths.append(Path(source))
                case Account():
                    matter.accounts.append(source)
                case Document():
                    matter.documents.append(request_fields(without_findings(source), offset_unit))
                case _:
                    matter.documents.append(source)
        for file in files_of(paths):
            matter.documents.extend(request_fields(d, offset_unit) for d in matter._read(file))
        return matter

    def _read(self, file: File) -> list[Document]:
        """A picture or a broken file in a folder must not cost the others their chronology."""
        try:
            data = read_bytes(file.path)
            if not file.is_named and (is_chronology_file(data) or is_export(data)):
                return []
            if is_chronology_file(data):
                raise InvalidInput(
                    "This is a chronology file. Open it with Chronology.model_validate_json."
                )
            return read_file(data, file.name, limits=engines.file_limits())
        except (InvalidInput, OverLimit) as error:
            if file.is_named:
                is_prose = " " in file.name and not file.path.suffix.strip(". ").isalnum()
                hint = ' Give a text as {"text": ...}.' if is_prose else ""
                raise type(error)(f"{str(file.path)[:200]}: {error}{hint}") from None
            self.warnings.append(f"{file.name}{LEFT_OUT}{error}")
            return []


def files_of(paths: Iterable[Path]) -> list[File]:
    """Each file once, by its name or its path in its folder. Namesakes get their whole path."""
    found: dict[Path, File] = {}
    for path in paths:
        if isdir(path):  # noqa: PTH112  # unlike Path.is_dir, it bears a name that is too long
            files = [File(p, p.relative_to(path).as_posix(), False) for p in files_under(path)]
        else:
            files = [File(path, path.name, True)]
        for file in files:
            found.setdefault(file.path.absolute(), file)
    uses = Counter(file.name for file in found.values())
    return [f if uses[f.name] == 1 else f._replace(name=f.path.as_posix()) for f in found.values()]


def account(request: TimelineRequest) -> Account:
    """What one document says, worked out in this process."""
    with naming(request.id):
        return account_of(request, engines.builder().work_out(request))
