"""For search: the time that a query asks about, and the time that a passage is about."""

import re
from functools import reduce
from itertools import pairwise
from operator import and_

from timeloom_core.documents.outline import Outline
from timeloom_core.english.phrases import phrases, pieces
from timeloom_core.time.moments import Moment
from timeloom_core.time.stretches import Stretch
from timeloom_core.wire.recognize import Bounds, QueryWindow, Recognition, RecognizedTimex

_LEAD = 60  # characters before an expression in which its preposition is sought
_PLAIN_TIME = len("2024-03-13T14:29:00")
_LOOSE_MARKS = re.compile(r"\( \)| (?=[?!.,;:](?: |$))")


def about(reply: Recognition) -> Bounds | None:
    """From the first of a text's dates to the last. Those of headers and the like do not count."""
    told = reply.timexes
    if reply.segments:
        aside = Outline(reply.segments).aside
        told = [timex for timex in told if not aside(timex.start)]
    closed = [
        (date.begins_at, date.ends_before)
        for date in map(_own_bounds, told)
        if date and date.begins_at and date.ends_before
    ]
    if not closed:
        return None
    lows, highs = zip(*closed, strict=True)
    # With no zone and no signed year, they are in order as they are written.
    order = str if {*map(len, lows + highs)} == {_PLAIN_TIME} else Moment.read
    return Bounds(begins_at=min(lows, key=order), ends_before=max(highs, key=order))


def query_window(query: str, reply: Recognition) -> QueryWindow:
    """Limits narrow the window ("after 2010 but before 2015"), and dates widen it."""
    origins = {timex.anchor for timex in reply.timexes if timex.offset and timex.offset.bounds}
    dated = [timex for timex in reply.timexes if _own_bounds(timex)]
    dates: list[Stretch] = []
    limits: list[Stretch] = []
    for timex in dated:
        if timex.id not in origins and (bounds := timex.signal_bounds or _own_bounds(timex)):
            stretch = bounds.stretch()
            (dates if stretch.is_closed else limits).append(stretch)
    parts = [*limits, _hull(dates)] if dates else limits
    if not parts:
        return QueryWindow(id=reply.id, bounds=None, words=query.strip(), timexes=[])
    window = reduce(and_, parts)
    if window.length <= 0:  # "before 1990 or after 2000" fits in no one window but the widest
        window = _hull(parts)
    words = _without(query, dated)
    return QueryWindow(id=reply.id, bounds=Bounds.of(window), words=words, timexes=dated)


def _own_bounds(timex: RecognizedTimex) -> Bounds | None:
    return timex.offset.bounds if timex.offset and timex.offset.bounds else timex.bounds


def _hull(stretches: list[Stretch]) -> Stretch:
    return Stretch(min(each.low for each in stretches), max(each.high for each in stretches))


def _without(query: str, timexes: list[RecognizedTimex]) -> str:
    """The query less these expressions, the words that lead up to them and those that join them."""
    cuts = [(0, 0)]
    for timex in timexes:
        taken, origin = cuts[-1][1], timex.offset and timex.offset.origin
        before = pieces(query, max(taken, timex.start - _LEAD), max(taken, timex.start))
        kept = phrases("offsets.query.lead").skip_back(before, len(before))
        start = before[kept].start if kept < len(before) else timex.start
        if taken and not phrases("offsets.query.joint").skip_back(before, kept):
            start = taken
        end = max(timex.end, origin.end if origin else 0, taken)
        after = pieces(query, end, end + _LEAD)
        if trail := phrases("signals.follower.onwards").at(after, 0):
            end = after[trail.length - 1].end
        cuts.append((max(start, taken), end))
    gaps = (query[end:start] for (_, end), (start, _) in pairwise([*cuts, (len(query), 0)]))
    return _LOOSE_MARKS.sub("", " ".join(" ".join(gaps).split())).strip(" ,;:")
