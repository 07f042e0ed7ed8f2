"""The accounts of an output's documents, in a folder beside it that only its user can open.

An account is kept under its document's key, and a file's key leads to those of its documents.
Whatever is missing or was cut short is a miss, so a run may be killed at any moment.
"""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from timeloom.files import write_whole, writing
from timeloom_core.errors import InvalidInput
from timeloom_core.wire.chronology import Source
from timeloom_timeline.chronology.accounts import Account

_ENTRY = re.compile(r"[0-9a-f]{16}\.(account|file)")
_KEYS = re.compile(r"([0-9a-f]{16}\n)*end")
_WRITTEN = "written"  # the keys of the documents in the output as it stands


class _Held(BaseModel):
    """The part of an account that every version can read."""

    source: Source


@dataclass(frozen=True)
class Cache:
    folder: Path

    @classmethod
    def beside(cls, output: Path) -> "Cache":
        return cls(output.with_name(f".{output.name}.timeloom"))

    def make(self) -> None:
        with writing(self.folder):
            self.folder.mkdir(0o700, exist_ok=True)
            is_anothers = hasattr(os, "getuid") and self.folder.stat().st_uid != os.getuid()
            if is_anothers or self.folder.is_symlink():
                raise InvalidInput(f"{self.folder} is not your own folder. Use --no-cache.")
            self.folder.chmod(0o700)
        self._put(".gitignore", b"*\n")

    def account(self, key: str) -> Account | None:
        with suppress(ValidationError):
            return Account.model_validate_json(self._get(f"{key}.account"))
        return None

    def documents(self, file: str) -> list[str] | None:
        return self._keys(f"{file}.file")

    def sources(self) -> Iterator[Source]:
        """Those of the output, with the text that it may not hold itself."""
        for key in self._keys(_WRITTEN) or ():
            with suppress(ValidationError):
                yield _Held.model_validate_json(self._get(f"{key}.account")).source

    def put_account(self, key: str, json: bytes) -> None:
        self._put(f"{key}.account", json)

    def put_documents(self, file: str, keys: Sequence[str]) -> None:
        self._put(f"{file}.file", _listed(keys))

    def keep_only(self, keys: Collection[str]) -> None:
        """Once the output is written: no text stays behind of a document that it has not."""
        write_whole(self.folder / _WRITTEN, _listed(sorted(keys)))
        for path in self.folder.iterdir():
            if entry := _ENTRY.fullmatch(path.name):
                needed = [path.stem] if entry[1] == "account" else self._keys(path.name)
                if needed is None or not all(key in keys for key in needed):
                    path.unlink()

    def _keys(self, name: str) -> list[str] | None:
        text = self._get(name).decode("latin-1")
        return text.split()[:-1] if _KEYS.fullmatch(text) else None

    def _get(self, name: str) -> bytes:
        with suppress(OSError):
            return (self.folder / name).read_bytes()
        return b""

    def _put(self, name: str, content: bytes) -> None:
        def privately(path: str, flags: int) -> int:
            return os.open(path, flags, 0o600)

        with writing(self.folder), open(self.folder / name, "wb", opener=privately) as file:
            file.write(content)


def _listed(keys: Sequence[str]) -> bytes:
    return "\n".join([*keys, "end"]).encode()
