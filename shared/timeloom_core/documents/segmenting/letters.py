"""Letters, notes, dispatches and court papers: texts that state their own day of writing."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.documents.segmenting.asides import CLOSING
from timeloom_core.documents.segmenting.lines import Line, Lines, is_prose, line_pattern
from timeloom_core.documents.segmenting.stamps import OPENING, Found, Stamp, stamp_at, stamps_in
from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.documents.types import Segment

_HEAD = 40  # lines, blank ones too, that a letterhead and an address can fill
_HEADLINES = 400  # characters
_LONGEST_LINE = 140

_SALUTATION = (
    rf"(?=[A-Z]){any_of('letter.salutation')}\b[^\n.!?]{{0,9}}[^\n!?,:]{{0,60}}(?:[,:\n]|\Z)"
)
_GREETS = line_pattern(_SALUTATION)
_NOTE = any_of("letter.note_date")
_NAMES_NOTE = re.compile(rf"\b{_NOTE}\b")
_NAMES_DATE = re.compile(rf"\b{any_of('letter.note_date', 'letter.date')}\b")
_LABELLED = re.compile(
    rf"(?:^|[\t|]|[ ]{{2}}|\d[ ])[-#| ]*(?:(?P<note>{_NOTE})|{any_of('letter.date')})[\s:,|(–—-]*\Z"
)
_PLACE = re.compile(
    r"(?:[A-Z][\w.'-]*,?[ ]){0,3}[A-Z][\w.'-]*,[ ]\Z|(?<!:)(?:\t|[ ]{3})\Z|^[# ]*\Z"
)
_BIRTH = re.compile(rf"(?<!\w){any_of('letter.birth')}[\s:|]*\Z")
_AUTHOR = re.compile(
    rf"{any_of('letter.author')}[ ]{{0,2}}:[ \t]*([A-Z][^\t|:]{{1,60}}?)(?:\s\s|\t|$)"
)
DATELINE = re.compile(rf"[A-Z]{{3}}[\w .,'-]{{0,40}}?(?:,|\)|[ ][–—-]{{1,2}})[ ](?={OPENING})")
_AFTER_DATELINE = re.compile(r"[ ]?(?:[(/][\w /-]{2,30}[)/][ ]?)?[–—-]{1,2}")


class _Head(NamedTuple):
    start: int
    stamp: Stamp | None
    body: int = 0  # where a letter's address ends
    is_lone: bool = False


def letters_in(lines: Lines, filed: Stamp | None, *, has_headers: bool) -> list[Found]:
    """Each letter runs to the next. Within mail, only a letter with its own head counts."""
    heads = list(_greeted(lines))
    if filed:
        heads = [_Head(0, filed), *heads]
    elif lines.years_apart and not has_headers:
        dated = list(dict.fromkeys(map(lines.at, lines.years_apart)))
        heads = _with_notes(lines, dated, heads) or _dateline(lines, dated)
    if not heads:
        return []
    found = []
    for head, following in pairwise([*heads, _Head(len(lines.text), None)]):
        if head.start < following.start:
            segment = Segment(
                kind="letter",
                start=head.start,
                end=following.start,
                author=_author(lines, head.start, following.start),
            )
            found.append(Found(segment, head.stamp, head.start == 0, head.is_lone))
    return found


def _greeted(lines: Lines) -> Iterator[_Head]:
    """Letters that have a date above "Dear". Once there is one, so has any without."""
    last = None
    for line in lines.opening(_GREETS):
        if is_prose(
            re.split("[,:]", line.words, maxsplit=1)[0]
        ) and not line.words.lower().startswith("to "):
            continue
        head = _head_above(lines, line, last.body if last else 0)
        stamps = [stamp for row in head if (stamp := _date_line(lines, row))]
        if stamps or (last and _is_signed(lines, last.body, line)):
            start = _start(lines, head, line)
            last = _Head(start, stamps[-1] if stamps else None, line.end)
            yield last


def _head_above(lines: Lines, line: Line, limit: int) -> list[Line]:
    """The lines above that are no sentences, back to the page's top or the last signature."""
    head: list[Line] = []
    page = lines.pages.page(line.first)
    for row in lines.above(line, _HEAD):
        if row.start < max(limit, page.start if page else 0):
            break
        if CLOSING.fullmatch(row.words):
            # The block below a closing is the last letter's signature.
            while head and not _date_line(lines, head[-1]):
                if lines.closes_block(head.pop()):
                    break
            break
        is_label = ":" in row.words[:20] or (not head and not row.words.endswith("."))
        if row.is_prose and not is_label:
            break
        head.append(row)
    return head


def _start(lines: Lines, head: list[Line], line: Line) -> int:
    top = head[-1] if head else line
    return 0 if top.first == lines.first else top.start


def _date_line(lines: Lines, line: Line) -> Stamp | None:
    """A whole date that is alone, labelled, after a place or in a column of its own."""
    if len(line.words) > _LONGEST_LINE:
        return None
    for stamp in stamps_in(lines.flat, line.first, line.end):
        before, after = lines.flat[line.first : stamp.start], lines.flat[stamp.end : line.end]
        if _BIRTH.search(lines.flat, max(stamp.start - 30, 0), stamp.start):
            continue
        is_apart = not after.strip(".,| ") or after.startswith(("\t", "  "))
        if stamp.has_year and (_LABELLED.search(before) or (is_apart and _PLACE.search(before))):
            return stamp
    return None


def _is_signed(lines: Lines, start: int, line: Line) -> bool:
    return any(r.start > start and CLOSING.fullmatch(r.words) for r in lines.above(line, _HEAD))


def _with_notes(lines: Lines, dated: list[Line], letters: list[_Head]) -> list[_Head]:
    """Add the forms and progress notes, whose date has a label."""
    heads: list[_Head] = []
    taken = {head.stamp.start for head in letters if head.stamp}
    limit = 0
    for line in dated:
        deadline.check()
        stamp, is_note = _labelled(lines, line)
        if stamp is None or stamp.start in taken:
            continue
        if heads and _is_bare(lines, limit, line):
            continue  # a second date in one head
        head = _head_above(lines, line, limit)
        start = _start(lines, head, line)
        # A contract's signatures are dated too, but nothing is written below them.
        has_body = any(row.is_prose for row in lines.below(line, _HEAD // 2))
        is_first = start == 0 and not heads and not (letters and letters[0].start == 0)
        if is_first or (has_body and (is_note or heads)):
            start = start if is_first else _block_start(lines, head, line)
            heads.append(_Head(start, stamp))
            limit = line.end
    return sorted([*letters, *heads], key=lambda head: head.start)


def _is_bare(lines: Lines, offset: int, line: Line) -> bool:
    """Is there nothing but more of one block between an offset and a line?"""
    rows = range(lines.at(offset).number + 1, line.number)
    return len(rows) < _HEAD and all(lines[n].words and not lines[n].is_prose for n in rows)


def _block_start(lines: Lines, head: list[Line], line: Line) -> int:
    for row in head:
        if row.number != line.number - 1:
            break
        line = row
    return line.start


def _labelled(lines: Lines, line: Line) -> tuple[Stamp | None, bool]:
    """A line's date of writing, and whether its label is one that only notes have."""
    if not _NAMES_DATE.search(line.words, 0, _LONGEST_LINE):
        return None, False
    for stamp in stamps_in(lines.flat, line.first, min(line.end, line.first + _LONGEST_LINE)):
        if not stamp.has_year:
            continue
        if label := _LABELLED.search(lines.flat[line.first : stamp.start]):
            return (
                (stamp, bool(label["note"]))
                if not line.is_prose or ":" in label[0]
                else (None, False)
            )
        is_titled = (
            _NAMES_NOTE.search(lines.flat, stamp.end, stamp.end + 30) and stamp.start == line.first
        )
        if is_titled and _NAMES_NOTE.search(line.words[:_LONGEST_LINE]) and not line.is_prose:
            return stamp, True
    return None, False


def wire_date(lines: Lines, line: Line) -> tuple[Stamp, int] | None:
    """The date of "LONDON, 5 March (Agency) -", and where those words end."""
    place = DATELINE.match(lines.flat, line.first, line.end)
    stamp = place and stamp_at(lines.flat, place.end(), line.end)
    if stamp and stamp.day and (dash := _AFTER_DATELINE.match(lines.flat, stamp.end)):
        return stamp, dash.end()
    return None


def _dateline(lines: Lines, dated: list[Line]) -> list[_Head]:
    """A dispatch's, or a lone date near the top."""
    top = lines.at(lines.first)
    for line in dated:
        # A headline and a line to sum up may stand above the date.
        if line.first - top.first > _HEADLINES or line.number - top.number > _HEAD // 2:
            break
        if (wired := wire_date(lines, line)) and wired[0].has_year:
            return [_Head(0, wired[0])]
        is_heading = line.words.startswith("#") or (line is top and line.number in lines.headings)
        if not is_heading and (stamp := _date_line(lines, line)):
            is_alone = stamp.end >= line.end - 1 and "\t" not in line.words
            is_title = line is top and stamp.start > line.first and line.words.count(" ") > 4
            above = next(lines.above(line, 1), None)
            is_wrapped = above and above.is_prose and (line.words.endswith(".") or above is not top)
            has_body = any(" " in row.words for row in lines.below(line, _HEAD))
            if is_alone and has_body and not (is_title or is_wrapped):
                return [_Head(0, stamp, is_lone=True)]
    return []


def _author(lines: Lines, start: int, end: int) -> str | None:
    """The name below the closing, or after a label such as "Provider:"."""
    last, first = lines.at(end - 1), lines.at(start)
    for row in (last, *lines.above(last, _HEAD)):
        if row.start >= start and CLOSING.fullmatch(row.words):
            name = next((r for r in lines.below(row, 6) if r.start < end), None)
            if name and not name.is_prose and len(name.words) < 60:
                return name.words.rpartition("s/")[2].strip(", ") or None
    for row in (first, *lines.below(first, _HEAD // 2)):
        if row.start < end and (label := _AUTHOR.search(row.words[:_LONGEST_LINE])):
            return label[1].strip()
    return None
