"""Dated and timed headings, log lines, list items and table rows, and how far each one reaches."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from timeloom_core import deadline
from timeloom_core.documents.segmenting.lines import Line, Lines
from timeloom_core.documents.segmenting.marks import Mark, heading_level
from timeloom_core.documents.segmenting.stamps import ZONE, Found
from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.documents.types import Segment

_NEAR = 12  # lines between the entries of one series
_LONGEST_ITEM = 40  # lines
_SECTION = re.compile(rf"(?:\d\d?\.?[ ])?(?=[A-Z]){any_of('entry.section')}\b[^.]{{0,40}}")
_ITEM = re.compile(r"[-+•*][ \t]")
_DECLARED = re.compile(
    rf"\b{any_of('entry.times')}\b[^\n.\d]{{0,40}}?(?:24[^\n.\d]{{0,12}}?)?(?<![\w])({ZONE})"
    # People write "PST (UTC-7)" in summer too, and then the figure is what they mean.
    rf"(?:[ ]?\((?=[A-Z]{{3}}[ ]?[+−-]\d)({ZONE})\))?",
    re.VERBOSE,
)


def entries_in(lines: Lines, candidates: list[Mark], stops: list[int]) -> Iterator[Found]:
    """No entry runs past one of `stops`."""
    marks = _in_series(candidates)
    if not marks:
        return
    numbers = {mark.line.number: mark for mark in marks}
    zones = [(match.start(), match[2] or match[1]) for match in _DECLARED.finditer(lines.flat)]
    if len(marks) > 1 and all(_is_footer(lines, mark) for mark in marks):
        yield from (_above(lines, mark) for mark in marks)
        return
    days = sum(mark.is_heading and bool(mark.stamp.day) for mark in marks)
    ends = [_end(lines, m, numbers, stops[bisect_right(stops, m.line.first)]) for m in marks]
    ends[-1] = _last_end(lines, marks, ends)
    for mark, end in zip(marks, ends, strict=True):
        start, stamp = mark.line.first, mark.stamp
        # A note on zones may also stand below the only timeline.
        index = max(bisect_right(zones, start, key=lambda zone: zone[0]) - 1, 0)
        zone = zones[index][1] if zones else ""
        # A lone date above some prose says when that was written, as on a pasted article.
        is_dateline = len(marks) == days == 1 and heading_level(lines, mark.line) is None
        segment = Segment(kind="letter" if is_dateline else "entry", start=start, end=end)
        if not is_dateline or end > mark.line.end:
            yield Found(segment, stamp, is_lone=mark.is_heading and not stamp.clock, zone=zone)


def _in_series(marks: list[Mark]) -> list[Mark]:
    """Keep the marks that have as many neighbours as they need."""
    runs: list[list[Mark]] = []
    for mark in marks:
        if runs and mark.line.number - runs[-1][-1].line.number <= _NEAR:
            runs[-1].append(mark)
        else:
            runs.append([mark])
    kept = []
    for run in runs:
        has_heading = any(mark.is_heading and mark.stamp.day for mark in run)
        # "1429" and "14.29" are times only beside one that can be no year or clause number.
        if not any(m.stamp.clock[:1] == "0" if m.is_figure else m.stamp.clock for m in run):
            run = [mark for mark in run if not mark.is_figure]
        for mark in run:
            may_be_far = mark.is_heading or (
                mark.stamp.clock and mark.needs == 1 and not mark.is_row
            )
            company = len(marks) if may_be_far else len(run) + has_heading
            if company > mark.needs:
                kept.append(mark)
    return kept


def _is_footer(lines: Lines, mark: Mark) -> bool:
    """A status page puts each time below its update."""
    above = next(lines.above(mark.line, 1), None)
    return bool(mark.is_heading and mark.stamp.clock and above and above.is_prose) and (
        lines.closes_block(mark.line)
    )


def _above(lines: Lines, mark: Mark) -> Found:
    top = mark.line
    while not lines.opens_block(top):
        top = lines[top.number - 1]
    return Found(Segment(kind="entry", start=top.first, end=mark.line.end), mark.stamp)


def _end(lines: Lines, mark: Mark, marks: dict[int, Mark], limit: int) -> int:
    end = min(max(mark.line.end, mark.stamp.end), limit)
    if mark.is_row:
        return end
    level = heading_level(lines, mark.line)
    for line in lines.below(mark.line, len(lines) if mark.is_heading else _LONGEST_ITEM):
        deadline.check()
        if line.first >= limit:
            break
        if other := marks.get(line.number):
            holds = mark.is_heading and not mark.stamp.clock and not other.stamp.day
            if not holds or not other.stamp.clock:
                break
        elif not _continues(
            lines, mark, level, line, is_first=mark.is_heading and end <= mark.line.end
        ):
            break
        end = min(line.end, limit)
    return end


def _last_end(lines: Lines, marks: list[Mark], ends: list[int]) -> int:
    """Nothing marks where a timeline gives way to prose, so its last entry is like the others."""
    last = marks[-1]
    if not (last.is_heading and last.stamp.clock) or heading_level(lines, last.line) is not None:
        return ends[-1]
    *others, own = (
        _paragraph_ends(lines, mark, end)
        for mark, end in zip(marks, ends, strict=True)
        if mark.is_heading and mark.stamp.clock
    )
    most = max(map(len, others), default=0)
    return own[most - 1] if len(others) > 1 and 0 < most < len(own) else ends[-1]


def _paragraph_ends(lines: Lines, mark: Mark, end: int) -> list[int]:
    below = lines.below(mark.line, lines.at(end).number - mark.line.number)
    return [line.end for line in below if line.end >= end or lines.closes_block(line)]


def _continues(lines: Lines, mark: Mark, level: int | None, line: Line, *, is_first: bool) -> bool:
    if (other := heading_level(lines, line)) is not None:
        return mark.is_heading and bool(level) and other > (level or 0)
    if _SECTION.fullmatch(line.words) and not line.is_prose and not (is_first or level):
        return False
    if mark.is_heading:
        # With no marks to go by, a wide gap or a line in capitals begins something else.
        is_new = lines.opens_block(line) and (line.words.isupper() or not any(lines.above(line, 2)))
        return level is not None or is_first or not is_new or mark.stamp.has_year
    # An item goes on through its wrapped lines, and through whatever is indented below it.
    margin = lines.text[mark.line.start : mark.line.first]
    indent = len(margin) - len(margin.lstrip("> \t"))
    own = lines.text[line.start : line.end]
    is_indented = len(own) - len(own.lstrip("> \t")) > indent
    if _ITEM.match(own.lstrip("> \t")) and mark.is_item:
        return is_indented
    return is_indented or not lines.opens_block(line)
