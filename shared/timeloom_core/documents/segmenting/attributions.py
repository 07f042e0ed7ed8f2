"""Lines that introduce a quoted message, such as "On ..., Ann wrote:"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from timeloom_core import deadline
from timeloom_core.documents.segmenting.fields import LONGEST_VALUE
from timeloom_core.documents.segmenting.lines import Lines
from timeloom_core.documents.segmenting.names import name_in
from timeloom_core.documents.segmenting.stamps import Stamp, day_in, stamp_at, stamps_in
from timeloom_core.documents.segmenting.words import any_of

_WROTE = re.compile(rf"\b{any_of('mail.wrote')}[ ]?:\Z")
_OPENING = re.compile(rf"(?<!\w)(?=[A-Z]){any_of('mail.opening')}\s+\Z")
_GROUPWISE = re.compile(r">>>([^\n>]{0,80}(?:>[^\n>]{0,40})?\d[^\n>]{0,9})>>>")
_LONGEST_OPENING = 30


@dataclass(slots=True)
class Header:
    start: int
    end: int
    stamp: Stamp | None = None
    author: str | None = None
    recipients: list[str] = field(default_factory=list)
    subject: str | None = None
    is_quoted: bool = False  # it shows that its message is not the text's own
    is_attribution: bool = False
    is_memo: bool = False


def attributions_in(lines: Lines) -> Iterator[Header]:
    yield from _groupwise(lines)
    for colon in lines.colons:
        deadline.check()
        if wrote := _WROTE.search(lines.flat, max(colon - _LONGEST_OPENING // 3, 0), colon + 1):
            header = _attribution(lines, wrote)
        else:
            header = _signed_stamp(lines, colon) if lines.flat[colon - 1] == ">" else None
        if header:
            yield header


def _attribution(lines: Lines, wrote: re.Match[str]) -> Header | None:
    flat, line = lines.flat, lines.at(wrote.start())
    above = next(lines.above(line, 1), line)
    near = max(above.first, wrote.start() - LONGEST_VALUE)
    header = Header(0, wrote.end(), is_quoted=True, is_attribution=True)
    below = next(lines.below(line, 3), line)
    is_marked = line.end == wrote.end() and lines.depth(below) > lines.depth(line)
    for stamp in reversed(stamps_in(flat, near, wrote.start())):
        opening = _OPENING.search(flat, max(stamp.start - _LONGEST_OPENING, 0), stamp.start)
        name = flat[stamp.end : wrote.start()]
        # "On 5 May 1915, Churchill wrote:" is history, and no mail program's.
        is_mail = (
            is_marked or "@" in name or (stamp.day and (stamp.clock or stamp.day.count(",") > 1))
        )
        if opening and is_mail and len(name.split()) < 12:
            header.start, header.stamp, header.author = opening.start(), stamp, name_in(name)
            return header
    line = above if line.first == wrote.start() else line
    name = flat[max(line.first, near) : wrote.start()]
    if line.first < near or len(name.split()) > 8 or not (is_marked or "@" in name):
        return None
    header.start, header.author = line.first, name_in(name)
    return header


def _signed_stamp(lines: Lines, colon: int) -> Header | None:
    """As in "2024-03-05 14:29 GMT+01:00 Ann Doe <ann@example.com>:"."""
    line = lines.at(colon)
    if line.end > colon + 1 or (stamp := stamp_at(lines.flat, line.first, colon)) is None:
        return None
    name = lines.flat[stamp.end : colon]
    if not (stamp.has_year and "@" in name):
        return None
    return Header(line.first, line.end, stamp, name_in(name), is_quoted=True, is_attribution=True)


def _groupwise(lines: Lines) -> Iterator[Header]:
    """As in ">>> Ann Doe 12/11/00 03:54PM >>>"."""
    for match in _GROUPWISE.finditer(lines.text) if ">>>" in lines.text else ():
        if (stamp := day_in(lines.flat, *match.span(1))) and stamp.clock:
            author = name_in(lines.text[match.start(1) : stamp.start])
            yield Header(*match.span(), stamp, author, is_quoted=True, is_attribution=True)
