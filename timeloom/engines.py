"""The services' own engines, for use in this process. Each loads once, on first use."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
