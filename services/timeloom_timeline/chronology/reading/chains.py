"""Events that are counted from each other, so that rows without dates can be put in order."""

from collections.abc import Mapping, Sequence

from timeloom_core.time.durations import length_of
from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.accounts import ChainPlace
from timeloom_timeline.chronology.reading.candidates import Candidate

_MONTH = 30.44 * DAY


def counted_statements(
    events: Sequence[Candidate], indices: Mapping[str, int]
) -> dict[int, ChainPlace]:
    """Where each event that counts from another lies from the first of them all."""
    steps: dict[int, tuple[int, float]] = {}
    for event in filter(None, (each.event for each in events)):
        if event.relative and (length := length_of(event.relative.offset.removeprefix("-"))):
            seconds = length[1] * _MONTH + length[2]
            sign = -1 if event.relative.offset.startswith("-") else 1
            steps[indices[event.id]] = indices[event.relative.event], sign * seconds
        elif event.same_as:
            steps[indices[event.id]] = indices[event.same_as], 0
    chains: dict[int, ChainPlace] = {}
    for first in steps:
        path: dict[int, None] = {}
        index = first
        while index in steps and index not in chains and index not in path:
            path[index] = None
            index = steps[index][0]
        chains.setdefault(index, ChainPlace(origin=index, seconds=0))
        for link in (link for link in reversed(path) if link not in chains):
            origin, seconds = chains[steps[link][0]], steps[link][1]
            chains[link] = ChainPlace(origin=origin.origin, seconds=origin.seconds + seconds)
    return chains
