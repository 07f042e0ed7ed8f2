"""The description that every trained model and pattern set carries beside its data."""

from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, Field, ValidationError

from timeloom_core.errors import ModelError

FILE_NAME = "manifest.json"


class Manifest(BaseModel, frozen=True):
    name: str
    kind: str = Field(description="Which code loads it, such as `ptime` or `c-tlm`.")
    format: int = Field(description="The version of this kind's files.")
    data: list[str] = Field(description="What it was trained on.")
    settings: dict[str, Any]
    scores: dict[str, float] = Field(description="Measured on development data.")

    @classmethod
    def read(cls, folder: Path, formats: dict[str, int]) -> Self:
        """Load a folder's manifest; `formats` gives the newest version known of each kind."""
        path = folder / FILE_NAME
        try:
            manifest = cls.model_validate_json(path.read_bytes())
        except OSError as error:
            raise ModelError(f"Cannot read {path}: {error.strerror}.") from error
        except ValidationError as error:
            raise ModelError(f"{path} is not a manifest. Restore it or train again.") from error
        if manifest.kind not in formats:
            expected = " or ".join(formats)
            raise ModelError(f"{folder} holds a {manifest.kind} model; expected {expected}.")
        if manifest.format > formats[manifest.kind]:
            raise ModelError(
                f"{folder} has format {manifest.format}; this release reads up to "
                f"{formats[manifest.kind]}. Upgrade Timeloom."
            )
        return manifest

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE_NAME).write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")
