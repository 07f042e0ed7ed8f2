"""The one interface that every timeline model meets."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from timeloom_core.manifest import Manifest
from timeloom_core.tokens import Tokens
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.drafting.draft import Draft, Placement
from timeloom_timeline.events.reader import Sightings
from timeloom_timeline.solver.links import Links


class Study(NamedTuple):
    """A model's first look at a text, taken before the text's entities are settled."""

    sightings: Sightings | None  # None leaves the events to the small tagger
    place: Callable[[Draft, Links], Placement]  # given the caller's links


class Model(Protocol):
    @property
    def manifest(self) -> Manifest: ...

    def study(self, request: TimelineRequest, tokens: Tokens) -> Study: ...
