"""The pattern sets that can be asked for by name: those that ship, and the user's own."""

from pathlib import Path
from threading import Lock

import regex

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.analysis.stanza import StanzaAnalyser
from timeloom_core.errors import InvalidInput, ModelError
from timeloom_core.manifest import FILE_NAME, Manifest
from timeloom_core.tokens import Analyser
from timeloom_timex.ptime.index import RuleIndex
from timeloom_timex.ptime.pattern_set import Learned, PatternSet, read_manifest
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.tokens import Typer

SHIPPED = Path(__file__).parent.parent / "models"
DEFAULT_SET = "general"


class Library:
    """A set is named after its folder, and loaded on first use. A user's set wins its name."""

    def __init__(self, patterns_dir: Path | None, stanza_dir: Path | None) -> None:
        if patterns_dir is not None and not patterns_dir.is_dir():
            raise ModelError(f"The folder of pattern sets, {patterns_dir}, does not exist.")
        self._roots = [SHIPPED] if patterns_dir is None else [SHIPPED, patterns_dir]
        self._stanza_dir = stanza_dir
        self._loaded: dict[str, PatternSet] = {}
        self._lock = Lock()

    def manifests(self) -> list[Manifest]:
        return [
            read_manifest(folder)[0].model_copy(update={"name": name})
            for name, folder in self._folders().items()
        ]

    def get(self, name: str) -> PatternSet:
        if name not in self._loaded:
            with self._lock:
                if name not in self._loaded:
                    self._loaded[name] = self._load(name)
        return self._loaded[name]

    def _folders(self) -> dict[str, Path]:
        manifests = [path for root in self._roots for path in sorted(root.glob(f"*/{FILE_NAME}"))]
        return {path.parent.name: path.parent for path in manifests}

    def _load(self, name: str) -> PatternSet:
        folders = self._folders()
        if name not in folders:
            raise InvalidInput(f"No pattern set is named {name!r}. Choose {', '.join(folders)}.")
        _, settings = read_manifest(folders[name])
        learned = Learned.read(folders[name])
        try:
            if folders[name].parent != SHIPPED:  # else a fault would show only when its rule is met
                learned.table.check()
            typer = self._typer(learned.table, settings.analyser)
        except regex.error as error:
            raise ModelError(
                f"A set's token types are damaged: {error}. Train it again."
            ) from error
        return PatternSet(learned, typer, settings.rho)

    def _typer(self, table: TypeTable, analyser: str) -> Typer:
        """Sets with the same types, as the shipped ones have, share one compiled copy."""
        for typer in (patterns.typer for patterns in self._loaded.values()):
            if (typer.analyser.name, typer.rule_index.table) == (analyser, table):
                return typer
        return Typer(RuleIndex(table), load_analyser(analyser, self._stanza_dir))


def load_analyser(name: str, stanza_dir: Path | None) -> Analyser:
    """The analyser that a manifest names: `english`, or `stanza:` and a language code."""
    if name == EnglishAnalyser.name:
        return EnglishAnalyser.load()
    kind, _, language = name.partition(":")
    if kind != "stanza" or not language:
        raise ModelError(f"No analyser is named {name!r}. Use english, or stanza:de and the like.")
    if stanza_dir is None:
        raise ModelError(
            f"This set needs Stanza's {language!r} models. Set TIMELOOM_STANZA_DIR to their folder."
        )
    return StanzaAnalyser.load(stanza_dir, language)
