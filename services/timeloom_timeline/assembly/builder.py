"""Text to timeline: ask for the time expressions, then assemble."""

from dataclasses import dataclass, field
from typing import Protocol

from timeloom_core.collector import collector_paused
from timeloom_core.wire.recognize import Recognition, RecognizeRequest
from timeloom_core.wire.timeline import Timeline, TimelineRequest
from timeloom_timeline.assembly.assembler import Assembler, Assembly
from timeloom_timeline.assembly.requests import timex_request


class TimexSource(Protocol):
    def recognize(self, request: RecognizeRequest) -> Recognition: ...


@dataclass(frozen=True)
class TimelineBuilder:
    """For callers that can wait. The service awaits the timex service and assembles by itself."""

    timexes: TimexSource
    assembler: Assembler = field(default_factory=Assembler)

    @collector_paused()  # until the draft is freed, so that only the timeline is scanned
    def build(self, request: TimelineRequest) -> Timeline:
        return self.work_out(request).timeline

    def work_out(self, request: TimelineRequest) -> Assembly:
        return self.assembler.work_out(request, self.timexes.recognize(timex_request(request)))
