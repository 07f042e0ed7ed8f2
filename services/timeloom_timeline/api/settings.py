"""The timeline service's `TIMELOOM_*` variables."""

from pydantic import DirectoryPath, Field, HttpUrl, PositiveInt

from timeloom_core.documents.readers.limits import FileLimits
from timeloom_core.http.settings import Settings


class TimelineSettings(Settings, FileLimits):
    max_characters: PositiveInt = 1_000_000
    max_queued_characters: PositiveInt = 2_000_000
    models_dir: DirectoryPath | None = None
    threads: PositiveInt = 1
    timex_url: HttpUrl = HttpUrl("http://127.0.0.1:8001")
    timex_timeout_seconds: float = Field(default=10, gt=0, le=86_400)
