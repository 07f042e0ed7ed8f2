"""A chronology for TimelineJS."""

from timeloom_timeline.exports.entries import opening
from timeloom_timeline.exports.labels import common_offset, on_clock
from timeloom_timeline.exports.timelinejs import HEADLINE_LENGTH, Slide, write_slides
from timeloom_timeline.handover.table import TITLE, Line, Table


def as_timelinejs(table: Table) -> str:
    utc_offset = common_offset(fact.when for fact in table.chronology.facts)
    slides = [_slide(line, utc_offset) for line in table]
    return write_slides(slides, TITLE, [table.summary, *table.notices], noun="fact")


def _slide(line: Line, utc_offset: float | None) -> Slide:
    when, date = line.fact.when, line.date
    return Slide(
        f"fact-{line.number}",
        when,
        on_clock(date, when, utc_offset) if when and utc_offset is not None else date,
        group=f"{line.fact.kind}s",
        headline=opening(line.marked_text, HEADLINE_LENGTH),
        sentences=line.sentences,
    )
