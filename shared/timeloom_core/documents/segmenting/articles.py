"""Articles and press releases that are pasted into mail. Each speaks from its own day."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.documents.outline import Outline
from timeloom_core.documents.segmenting.letters import DATELINE, wire_date
from timeloom_core.documents.segmenting.lines import (
    Line,
    Lines,
    is_prose,
    line_pattern,
    years_between,
)
from timeloom_core.documents.segmenting.stamps import Found, Stamp, stamp_at, stamps_in
from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.documents.types import Segment

_NEAR = 8  # lines, blank ones too, from a date to the credits that go with it
_HEAD = 16  # and on to the first sentence
_LONGEST_LINE = 100
_CREDIT = re.compile(
    rf"""\A(?=[A-Z]){any_of("article.byline")}[ ][A-Z][\w.]*[ ][A-Z] | ©
    | \b(?=[A-Z]){any_of("article.credit", "article.paper")}\b""",
    re.VERBOSE,
)
_OPENS_DISPATCH = line_pattern(DATELINE.pattern)
_FULL_STOP = re.compile(r"[a-z\d][.?!](?!\w)")
_RUN_IN = re.compile(r"[ ]?(?:--|—)")


class _Head(NamedTuple):
    start: int
    end: int
    stamp: Stamp


def articles_in(lines: Lines, mail: Sequence[Found], stops: list[int]) -> list[Found]:
    """The voices, and their credits as asides. Each runs to the next, or to one of `stops`."""
    outline = Outline([one.segment for one in mail])
    heads: list[_Head] = []
    for head in sorted([*_credited(lines, outline), *_dispatches(lines)]):
        if heads and not _has_prose(lines, heads[-1].end, head.start):
            # A dateline's day is the writer's. The one above it may be a database's.
            if head.end >= heads[-1].end:
                heads[-1] = head._replace(start=heads[-1].start)
        elif not outline.aside(head.start):
            heads.append(head)
    found = []
    starts = [*(head.start for head in heads), len(lines.text)]
    for head, following in zip(heads, starts[1:], strict=True):
        end = min(stops[bisect_right(stops, head.start)], following)
        if _FULL_STOP.search(lines.flat, head.end, end):  # a list of headlines has none
            found.append(Found(Segment(kind="letter", start=head.start, end=end), head.stamp))
            found.append(Found(Segment(kind="header", start=head.start, end=head.end)))
    return found


def _credited(lines: Lines, outline: Outline) -> Iterator[_Head]:
    """A whole date among the names of a writer or a paper, with prose below."""

    def is_label(line: Line) -> bool:
        runs_on = any(row.words[0].islower() and row.is_prose for row in lines.below(line, 1))
        is_short = len(line.words) <= _LONGEST_LINE
        return is_short and not (line.is_prose or runs_on or outline.aside(line.first))

    for line in filter(
        is_label, dict.fromkeys(map(lines.at, years_between(lines.text, 0, len(lines.text))))
    ):
        deadline.check()
        stamps = [stamp for stamp in stamps_in(lines.flat, line.first, line.end) if stamp.has_year]
        if len(stamps) != 1 or not _is_set_apart(lines, line, stamps[0]):
            continue
        above, below = (
            list(takewhile(is_label, side(line, _NEAR))) for side in (lines.above, lines.below)
        )
        credits = [row for row in (*above, line, *below) if _CREDIT.search(row.words)]
        body = next((row for row in lines.below(line, _HEAD) if not is_label(row)), None)
        if not (credits and body) or outline.aside(body.first):
            continue
        head = _Head(min(line, *credits).first, max(line, *credits).end, stamps[0])
        # As in "Oct. 13--PORTLAND, Ore.--A study has found".
        own = stamp_at(lines.flat, body.first, body.end)
        if own and own.day and (dash := _RUN_IN.match(lines.flat, own.end)):
            head = _Head(head.start, dash.end(), own)
        yield head


def _is_set_apart(lines: Lines, line: Line, stamp: Stamp) -> bool:
    """With no word that leads up to it, as in "Offer ends 3 May 2021", and no sentence after."""
    lead_in = lines.flat[line.first : stamp.start].rstrip()
    return not (lead_in[-1:].isalpha() or is_prose(lines.flat[stamp.end : line.end], least=0))


def _dispatches(lines: Lines) -> Iterator[_Head]:
    """Only an agency's name tells one from an agenda's "BOSTON, 5 March - Board meeting"."""
    for line in lines.opening(_OPENS_DISPATCH):
        if found := wire_date(lines, line):
            stamp, end = found
            if any(map(str.isalpha, lines.flat[stamp.end : end])):
                yield _Head(line.first, end, stamp)


def _has_prose(lines: Lines, start: int, end: int) -> bool:
    first = lines.at(start)
    between = range(first.number + (first.end <= start), lines.at(end).number)
    return len(between) > _HEAD or any(lines[number].is_prose for number in between)
