"""The file from which an interrupted run goes on."""

from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from timeloom_core.errors import InvalidInput, ModelError
from timeloom_timeline.paper.training.trainer import Standing, Trainer

FILE_NAME = "checkpoint.safetensors"
FORMAT = "1"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    path: Path
    run: str  # a digest of the settings and the data

    def save(self, trainer: Trainer) -> None:
        metadata = {
            "format": FORMAT,
            "run": self.run,
            "standing": trainer.standing.model_dump_json(),
        }
        partial = self.path.with_suffix(".partial")
        save_file(trainer.state(), partial, metadata)
        partial.replace(self.path)

    def resume(self, trainer: Trainer) -> None:
        if not self.path.exists():
            return
        try:
            with safe_open(self.path, "pt") as file:
                metadata = file.metadata() or {}
        except SafetensorError as error:
            raise ModelError(f"{self.path} is damaged. Delete it to start again.") from error
        if (metadata.get("format"), metadata.get("run")) != (FORMAT, self.run):
            raise InvalidInput(
                f"{self.path} is from a run with other data or settings. Repeat that run's "
                "command to finish it, or delete the file to start again."
            )
        trainer.restore(load_file(self.path), Standing.model_validate_json(metadata["standing"]))
