"""The timex service's `TIMELOOM_*` variables."""

from pydantic import DirectoryPath, PositiveInt

from timeloom_core.http.settings import Settings


class TimexSettings(Settings):
    max_characters: PositiveInt = 5_000_000
    max_queued_characters: PositiveInt = 20_000_000
    patterns_dir: DirectoryPath | None = None
    stanza_dir: DirectoryPath | None = None
