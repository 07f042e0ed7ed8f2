"""The lines that may begin an entry, and how sure each is to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from timeloom_core.documents.segmenting.lines import Line, Lines, line_pattern
from timeloom_core.documents.segmenting.stamps import OPENING, Stamp, stamp_at
from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.english.lists import listed

_LONGEST_STAMP = 90
# The number of "1. March 5" is a bullet, and that of "19. April" is not.
_NUMBERED = rf"\d{{1,3}}[.)](?=[ \t])(?![ ]{any_of('stamp.month')}\b(?![ .]+\d\d?\b(?!:\d)))"
_BULLET = rf"(?:[-+•◦▪●○‣·–—\uf0b7]|{_NUMBERED})"
_ROUGHLY = rf"(?:{any_of('stamp.roughly')}[ ]?)"
_LEAD = re.compile(
    rf"""(?:\#{{1,6}}[ ]+)?(?P<bullet>{_BULLET}[ \t]*)?(?:\|[ \t]*)?
    (?:{any_of("entry.day")}[ ]\d\d?[ :,(–—-]{{1,4}})?(?P<bracket>[\[(](?:[A-Z][ ])?[ ]{{0,3}})?
    (?P<word>{any_of("entry.opening")}[ ]{{1,3}})?{_ROUGHLY}?(?={OPENING})""",
    re.VERBOSE,
)
_UNTIL = re.compile(
    rf"[ ]{{0,3}}(?:[–—-]{{1,2}}>?|→|/|{any_of('stamp.until')})[ ]{{0,3}}{_ROUGHLY}?"
)
_CLOSE = re.compile(r"(?:[ ]?\([^()\n]{1,30}\))?[ ]{0,3}[\])]|[ ]?\([^()\n]{1,30}\)|[ ]?\?")
_SEPARATOR = re.compile(r"[ ]*(?:[:|\t—→]|–(?![a-z])|-{1,2}>?(?!\w)|-(?=[A-Z]))|[ ]{2}")
_SET_OFF = re.compile(r"[ ]*[:|\t–—-]+[ ]*[A-Z]")
_CELL = re.compile(r"[\t|][ ]*+(?=\w)")
_CELL_END = re.compile(r"[ ]*(?:[\t|]|$)")
_HAS_CELLS = line_pattern(r"[^\n\t|]*+[\t|]")
_NAME = re.compile(
    rf"""(?:\#{{1,6}}[ ]+)?[A-Z][\w ]{{2,40}}+(?:[(\[]|[,–—-][ ]){_ROUGHLY}?
    (?={OPENING}[^\n]{{0,50}}+(?![^\n]))""",
    re.VERBOSE,
)
# Before the long patterns, a glance: is there a figure near, or else only a word or two?
_GLANCE = r"(?![a-z]++[ ][a-z])(?=[^\n0-9]{0,50}+[0-9]|[^\n]{0,24}+(?![^\n]))"
_OPENS_ENTRY = line_pattern(rf"{_GLANCE}(?:{_LEAD.pattern}|{_NAME.pattern})")
_BIRTH = re.compile(rf"(?<!\w){any_of('letter.birth')}(?!\w)")
_GOVERNING = set(listed("segments.entry.governing"))
_FIGURE = re.compile(r"(?:[-+•|][ ]*)?((?:[01]\d|2[0-3])\.?[0-5]\d)[ \t:|–—-]+[A-Z][a-z]")
_UNDERLINE = re.compile(r"={3,}|-{3,}")


class Mark(NamedTuple):
    line: Line
    stamp: Stamp
    needs: int  # how many other entries must be near for this to be one
    is_heading: bool = False  # it dates what stands below it
    is_item: bool = False
    is_row: bool = False
    is_figure: bool = False  # its time has no colon, and may be a mere number


def marks_in(lines: Lines) -> list[Mark]:
    marks: dict[int, Mark] = {}
    last = None
    for line in lines.opening(_OPENS_ENTRY):
        is_free = last is None or line.first >= last.stamp.end
        if is_free and (
            mark := _mark(lines, line, last)
            or _ending_in_stamp(lines, line)
            or _figure(lines, line)
        ):
            marks[line.number] = last = mark
    if "\t" in lines.flat or "|" in lines.flat:
        marks = {mark.line.number: mark for mark in _rows(lines)} | marks
    return [marks[number] for number in sorted(marks)]


def heading_level(lines: Lines, line: Line) -> int | None:
    """As many as it has "#", or 0 for a heading of unknown rank."""
    if line.words.startswith("#"):
        level = len(line.words) - len(line.words.lstrip("#"))
        return level if line.words[level : level + 1] == " " else None
    is_underlined = any(_UNDERLINE.fullmatch(row.words) for row in lines.below(line, 1))
    return (
        0 if line.number in lines.headings or (is_underlined and lines.opens_block(line)) else None
    )


def _mark(lines: Lines, line: Line, last: Mark | None) -> Mark | None:
    """A line that opens with a date or a time."""
    flat = lines.flat
    lead = _LEAD.match(flat, line.first, line.end)
    stamp = lead and stamp_at(flat, lead.end(), line.end)
    if not (lead and stamp) or (lead["word"] and not stamp.clock):
        return None
    stamp, end = _with_range(flat, stamp, line.end)
    if close := _CLOSE.match(flat, end, line.end):
        end = close.end()
    rest = flat[end : min(line.end, end + _LONGEST_STAMP)]
    is_item = bool(lead["bullet"]) or "*" in lines.text[line.start : line.first]
    is_heading = heading_level(lines, line) is not None
    is_new = is_item or is_heading or (lead["word"] or "").istitle()
    if not (is_new or _begins_afresh(lines, line, last, stamp, rest)):
        return None
    is_set_off = bool(_SEPARATOR.match(rest) or (lead["bracket"] and close))
    if not rest.strip(":–—-#| ") and not is_heading:
        return _alone(lines, line, stamp, is_item=is_item)
    if is_heading:
        is_title = rest.strip(":# ") and line.first == lines.first
        is_entry = not is_title and (is_set_off or stamp.clock or rest[:1] in ",")
        return (
            Mark(line, stamp, needs=int(_is_weekday(stamp)), is_heading=True) if is_entry else None
        )
    is_set_off = is_set_off and not lead["word"]
    if (needs := _company_needed(stamp, rest, is_set_off=is_set_off, is_item=is_item)) is None:
        return None
    is_row = line.words.startswith("|")
    return Mark(line, stamp, needs + _is_weekday(stamp), is_item=is_item, is_row=is_row)


def _alone(lines: Lines, line: Line, stamp: Stamp, *, is_item: bool) -> Mark:
    """A stamp on a line of its own, with nothing to mark it as a heading."""
    if is_item and stamp.clock and line.words[0] in "-+•" and not lines.closes_block(line):
        return Mark(line, stamp, needs=1, is_item=True)
    if stamp.has_year and lines.opens_block(line) and line.words[0] not in "-+•":
        return Mark(line, stamp, needs=0, is_heading=True)
    # A day atop a block, with a time below it, mostly announces a meeting.
    is_doubtful = _is_weekday(stamp) or not lines.closes_block(line)
    return Mark(line, stamp, needs=1 + is_doubtful, is_heading=True)


def _is_weekday(stamp: Stamp) -> bool:
    return not (stamp.clock or any(map(str.isdigit, stamp.day)))


def _company_needed(stamp: Stamp, rest: str, *, is_set_off: bool, is_item: bool) -> int | None:
    """None for a sentence that opens with a date."""
    if is_set_off:
        return 0 if stamp.clock and stamp.day else 1
    opens_clause = rest[:1] == " " and rest[1:2].isupper()
    if stamp.clock and stamp.has_year and opens_clause:
        return 0
    if stamp.clock:
        return 1 if is_item or (stamp.day and stamp.clock.count(":") > 1) else 2
    return 2 if opens_clause and (stamp.has_year or is_item) else None


def _with_range(flat: str, stamp: Stamp, limit: int) -> tuple[Stamp, int]:
    """A range is dated by its start, which shares the zone and the "pm" of its end."""
    joint = _UNTIL.match(flat, stamp.end, limit)
    last = joint and stamp_at(flat, joint.end(), limit)
    if not (joint and last) or bool(last.clock) != bool(stamp.clock):
        return stamp, stamp.end
    meridiem = last.clock.lstrip("0123456789:. ")
    if meridiem and stamp.clock[-1].isdigit() and _hour(stamp) <= _hour(last):
        stamp = stamp._replace(clock=f"{stamp.clock} {meridiem}")
    is_other_zone = stamp.zone or "/" in joint[0]
    return stamp if is_other_zone else stamp._replace(zone=last.zone), last.end


def _hour(stamp: Stamp) -> int:
    return int(re.split(r"\D", stamp.clock)[0]) % 12


def _begins_afresh(lines: Lines, line: Line, last: Mark | None, stamp: Stamp, rest: str) -> bool:
    """Or has a sentence merely wrapped before its date?"""
    above = next(lines.above(line, 1), None)
    if above is None or above.words.endswith((".", ":", "!", "?", ")", "|")):
        return not (above and _BIRTH.search(above.words[-20:]))
    if stamp.clock and _SET_OFF.match(rest):
        return True
    if above.words.rpartition(" ")[2].lower() in _GOVERNING:
        return False
    below = next(lines.below(line, 1), None)
    if not rest and " " not in above.words + (below.words if below else ""):
        return False
    if stamp.clock and (
        _SEPARATOR.match(rest) or (rest or (below.words if below else "")).lstrip()[:1].isupper()
    ):
        return True
    follows_entry = last is not None and line.number - last.line.number <= 6
    return not above.is_prose or (follows_entry and not rest.startswith((".", ",")))


def _ending_in_stamp(lines: Lines, line: Line) -> Mark | None:
    """A heading such as "First report (14:29 UTC)" or "Update - 5 March, 14:29"."""
    flat = lines.flat
    name = _NAME.match(flat, line.first, line.end)
    stamp = name and stamp_at(flat, name.end(), line.end)
    if not stamp or flat[_with_range(flat, stamp, line.end)[1] : line.end].strip("): "):
        return None
    if line.first == lines.first or _BIRTH.search(line.words):
        return None
    if heading_level(lines, line) is not None:
        return Mark(line, stamp, needs=1, is_heading=True)
    is_label = stamp.clock and lines.opens_block(line) and not line.is_prose
    return Mark(line, stamp, needs=2, is_heading=True) if is_label else None


def _figure(lines: Lines, line: Line) -> Mark | None:
    """As in a nurse's "0830 Patient awake"."""
    if (match := _FIGURE.match(lines.flat, line.first, line.end)) is None:
        return None
    stamp = Stamp(*match.span(1), "", match[1], "", match.span(1))
    return Mark(line, stamp, needs=2, is_figure=True)


def _rows(lines: Lines) -> Iterator[Mark]:
    """Rows with one date or time in a later cell. With two, nobody can say which is the row's."""
    flat = lines.flat
    for line in lines.opening(_HAS_CELLS):
        stamps: list[Stamp] = []
        for cell in _CELL.finditer(flat, line.first + 1, line.end):
            stamp = stamp_at(flat, cell.end(), line.end)
            is_new = stamp and not (stamps and stamp.start < stamps[-1].end)
            if stamp and is_new and _CELL_END.match(flat, stamp.end, line.end):
                stamps.append(stamp)
        is_dated = len(stamps) == 1 and (stamps[0].clock or stamps[0].has_year)
        if is_dated and not _BIRTH.search(line.words):
            yield Mark(line, stamps[0], needs=1 if line.words.count("\t") > 1 else 2, is_row=True)
