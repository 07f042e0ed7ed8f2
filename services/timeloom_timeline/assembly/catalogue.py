"""The timeline models by name, shipped or the user's own, each loaded on first use."""

import threading
from pathlib import Path

from timeloom_core.errors import InvalidInput, ModelError
from timeloom_core.manifest import FILE_NAME, Manifest
from timeloom_timeline.drafting.protocol import Model
from timeloom_timeline.hybrid.model import HybridModel
from timeloom_timeline.hybrid.network import FORMAT, KIND
from timeloom_timeline.paper.direct import FORMATS as DIRECT_FORMATS
from timeloom_timeline.paper.direct import DirectModel
from timeloom_timeline.paper.tl2rtl import Tl2rtl

DEFAULT = "hybrid"
TL2RTL = "tl2rtl"
SHIPPED = Path(__file__).parents[1] / "models"


class Catalogue:
    def __init__(self, models_dir: Path | None, threads: int) -> None:
        self._folders = {name: SHIPPED / name for name in (DEFAULT, "c-tlm", "s-tlm")}
        if models_dir is not None:
            if not models_dir.is_dir():
                raise ModelError(f"The models folder {models_dir} does not exist.")
            manifests = sorted(models_dir.glob(f"*/{FILE_NAME}"))
            self._folders |= {file.parent.name: file.parent for file in manifests}
        self._threads = threads
        self._loaded: dict[str, Model] = {}
        self._lock = threading.Lock()

    def load_all(self) -> list[Manifest]:
        return [self[name].manifest.model_copy(update={"name": name}) for name in self._folders]

    def __getitem__(self, name: str) -> Model:
        if name == TL2RTL:
            default = self[DEFAULT]
            if not isinstance(default, HybridModel):
                raise ModelError(f"{TL2RTL} needs the model called {DEFAULT} to be of that kind.")
            return Tl2rtl(default.network)
        if (folder := self._folders.get(name)) is None:
            names = ", ".join([*self._folders, TL2RTL])
            raise InvalidInput(f"model: there is none of that name. Choose one of {names}.")
        with self._lock:
            if name not in self._loaded:
                kind = Manifest.read(folder, DIRECT_FORMATS | {KIND: FORMAT}).kind
                model = HybridModel if kind == KIND else DirectModel
                self._loaded[name] = model.load(folder, self._threads)
            return self._loaded[name]
