"""The services' own engines, for use in this process. Each loads once, on first use."""

import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from timeloom_core.documents.readers.limits import FileLimits
    from timeloom_timeline.assembly.builder import TimelineBuilder
    from timeloom_timex.recognizer import Recognizer


@cache
def recognizer() -> "Recognizer":
    from timeloom_timex.api.settings import TimexSettings
    from timeloom_timex.recognizer import Recognizer

    settings = TimexSettings.from_environment()
    return Recognizer(settings.patterns_dir, settings.stanza_dir, settings.max_entities)


@cache
def builder() -> "TimelineBuilder":
    from timeloom_timeline.api.settings import TimelineSettings
    from timeloom_timeline.assembly.assembler import Assembler
    from timeloom_timeline.assembly.builder import TimelineBuilder

    settings = TimelineSettings.from_environment()
    assembler = Assembler(settings.models_dir, settings.max_entities, settings.threads)
    return TimelineBuilder(recognizer(), assembler)


@cache
def file_limits() -> "FileLimits":
    from timeloom_timeline.api.settings import TimelineSettings

    return TimelineSettings.from_environment()


def own_models_digest(patterns: str | None, model: str | None, *, timeline: bool) -> str:
    """Of the user's own pattern set and model of these names. The version covers the shipped."""
    from timeloom_timeline.api.settings import TimelineSettings
    from timeloom_timex.api.settings import TimexSettings

    folders: list[Path] = []
    if patterns_dir := TimexSettings.from_environment().patterns_dir:
        from timeloom_timex.ptime.library import DEFAULT_SET

        folders.append(patterns_dir / (patterns or DEFAULT_SET))
    if timeline and (models_dir := TimelineSettings.from_environment().models_dir):
        from timeloom_timeline.assembly.catalogue import DEFAULT, TL2RTL

        folders.append(models_dir / (DEFAULT if not model or model == TL2RTL else model))
    digest = hashlib.blake2b(digest_size=8)
    for path in (path for folder in folders for path in sorted(folder.rglob("*"))):
        if path.is_file() and not path.name.startswith("."):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "blake2b").digest())
    return digest.hexdigest()
