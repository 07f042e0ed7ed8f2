"""Dates and times as headers, letterheads and logs write them. The normaliser gives the values."""

import re
from typing import NamedTuple

from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.documents.types import Segment


class Stamp(NamedTuple):
    start: int
    end: int
    day: str  # empty if there is none, and likewise the clock and the zone
    clock: str
    zone: str
    core: tuple[int, int]  # the span of the clock, or else of the day

    @property
    def has_year(self) -> bool:
        return bool(_YEAR.search(self.day))


class Found(NamedTuple):
    """A segment, with the words that date it."""

    segment: Segment
    stamp: Stamp | None = None
    is_outermost: bool = False  # the voice that the caller's reference time speaks of
    is_lone: bool = False  # nothing shows it but a date on a line of its own
    zone: str = ""  # as in "All times are in CEST"


_GAP = r"\s{1,40}+"
_MONTH = rf"{any_of('stamp.month')}(?![A-Za-z])\.?"
_WEEKDAY = rf"{any_of('stamp.weekday')}\b"
_NTH = rf"[0-3]?\d{any_of('stamp.ordinal')}?(?![\d:]\d|\w)"
_IN_YEAR = r"(?:,?[ ]{0,3}\n?[ ]{0,9}(?:1[5-9]|2[01])\d\d(?!\d))?"
_DATE = rf"""(?:
    [12]\d{{3}}(?:[-/.][01]?\d[-/.]|[- ]{_MONTH}[- ])[0-3]?\d
    | [0-3]?\d(?:/[0-3]?\d/|-[0-3]?\d-|-{_MONTH}-|/{_MONTH}/)(?:\d{{4}}|\d\d)
    | [0-3]?\d\.[0-3]?\d\.[12]\d{{3}}
    | {_NTH}\.?[ ]{{1,3}}(?:{any_of("stamp.of")}[ ])?{_MONTH}{_IN_YEAR}
    | {_MONTH}\s{{1,3}}{_NTH}{_IN_YEAR}
    | [0-3]?\d[-/][0-3]?\d(?=,?[ \t]{{1,3}}\d\d?:\d\d)
)(?!\d)"""
_DAY = rf"(?:(?:{_WEEKDAY}\.?,?{_GAP})?{_DATE}(?:,?[ ]\(?{_WEEKDAY}\)?(?![ ]\w))?|{_WEEKDAY})"
_MERIDIEM = r"(?i:[ap](?:\.m\.?|m\b))"
_ZONE_NAME = rf"(?=[A-Z]{{2}}|Z|utc){any_of('stamp.zone')}"
ZONE = rf"""(?:
    {_ZONE_NAME}(?:[ ]?[+−-]\d\d?(?::?[03]0|:?45)?(?![\d:])(?<!\s-\d)(?<!\s-\d\d))?(?![A-Za-z])
    | (?:Africa|America|Asia|Australia|Europe|Pacific|US)/[A-Z][A-Za-z_]+
    | {any_of("stamp.region")}(?:(?<=[Tt]ime)|(?![ ]?\w))
)"""
_CLOCK = rf"""(?:
    (?:[01]?\d|2[0-4])[:h][0-5]\d(?::[0-5]\d(?:[.,]\d{{1,9}})?)?(?!\d)(?:\s{{0,12}}{_MERIDIEM})?
    | [01]?\d(?:\.[0-5]\d)?[ ]?{_MERIDIEM}
    | [012]\d\.?[0-5]\d(?=[ ]?(?:{any_of("stamp.hours")}|Z|UTC|GMT)\b)
)"""
# "14:29-15:00" is a range, so a minus needs seconds or four bare digits to make an offset.
_OFFSET = r"(?:\+[01]\d:?\d\d|-[01]\d[034][05]|(?<=:\d\d:\d\d)-[01]\d:[03]0|(?<=\d{3})-[01]\d:00)"
_JOINT = (
    rf"(?:T|:|\s{{0,3}}[,|–—-]?\s{{0,40}}+(?:{any_of('stamp.at', 'stamp.roughly')}[ ]?){{0,2}})"
)
_STAMP = re.compile(
    rf"""(?<![\w/:.])(?=\w)
    (?P<day>{_DAY})?
    (?:(?(day){_JOINT})(?P<clock>{_CLOCK})(?:[ ]?{any_of("stamp.hours")}\b)?
       (?:[ ]{{0,3}}(?P<bracket>\()?(?P<zone>{_OFFSET}(?![\d:])|{ZONE})(?(bracket)\)))?
       (?(day)(?:[ ](?P<year>(?:19|20)\d\d)(?=[ ]*(?:[\n\]:-]|$)))?
             |(?:,?[ ]{{1,3}}(?:{any_of("mail.on")}[ ])?(?P<later>{_DATE}))?)
    )?(?(day)|(?(clock)|(?!)))""",
    re.VERBOSE,
)
_SOON = 300
_YEAR = re.compile(r"\d{4}|\d[-/]\w+[-/]\d\d")
# How a stamp can begin: a quick test to put in other patterns.
OPENING = rf"(?:\d|{any_of('stamp.month', 'stamp.weekday')}\b)"


def stamp_at(text: str, start: int, end: int) -> Stamp | None:
    return _stamp(_STAMP.match(text, start, end))


def stamps_in(text: str, start: int, end: int) -> list[Stamp]:
    return [stamp for match in _STAMP.finditer(text, start, end) if (stamp := _stamp(match))]


def day_in(text: str, start: int, end: int) -> Stamp | None:
    """The first stamp with a day, if one comes soon."""
    stamps = stamps_in(text, start, min(end, start + _SOON))
    return next((stamp for stamp in stamps if stamp.day), None)


def _stamp(match: re.Match[str] | None) -> Stamp | None:
    if match is None:
        return None
    day, clock, zone = (
        " ".join(words.split())
        for words in (
            f"{match['day'] or match['later'] or ''} {match['year'] or ''}",
            match["clock"] or "",
            match["zone"] or "",
        )
    )
    day = day.replace("-", "/") if len(day) <= len("03-05") else day
    return Stamp(*match.span(), day, clock, zone, match.span("clock" if clock else "day"))
