"""A timeline with some of its events left out, for an export of what a reader has kept in view."""

from collections.abc import Collection
from typing import Literal

from timeloom_core.offsets import OffsetUnit
from timeloom_core.time.stretches import Stretch
from timeloom_core.wire.timeline import Timeline
from timeloom_core.wording import counted
from timeloom_timeline.exports.entries import Entry, entries

Hideable = Literal["undated", "reporting"]


def thinned(
    timeline: Timeline, unit: OffsetUnit | None, hide: Collection[Hideable], during: Stretch | None
) -> Timeline:
    if not hide and during is None:
        return timeline

    def is_hidden(entry: Entry) -> bool:
        edges = [edge for edge in (entry.date.begin, entry.date.end) if edge is not None]
        return (
            ("undated" in hide and entry.date.precision == "undated")
            or ("reporting" in hide and entry.event.event_class == "REPORTING")
            or (during is not None and not _meets(edges, during))
        )

    gone = {entry.event.id for entry in entries(timeline, unit) if is_hidden(entry)}
    notice = [f"Filters leave out {counted(len(gone), 'event')}."] if gone else []
    return timeline.model_copy(
        update={
            "events": [event for event in timeline.events if event.id not in gone],
            "tlinks": [x for x in timeline.tlinks if gone.isdisjoint((x.source, x.target))],
            "warnings": [*timeline.warnings, *notice],
        }
    )


def _meets(edges: list[float], period: Stretch) -> bool:
    return bool(edges) and period.low.local < max(edges) and min(edges) < period.high.local
