"""The day on which a court's paper was filed, decided or signed."""

import re

from timeloom_core.documents.segmenting.lines import Lines, line_pattern
from timeloom_core.documents.segmenting.stamps import Stamp, stamp_at
from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.english.lists import listed

_TOP = 3000  # characters within which a paper names its court
_LONGEST_STAMP = 60
_SIGNS = [case(word) for word in listed("segments.filing.sign") for case in (str.title, str.upper)]
_NAME = rf"(?:[A-Z\d][\w.]*+|{any_of('filing.joint')})[ ]++"
_COURT = line_pattern(rf"(?:{_NAME}){{0,9}}(?=[A-Z]){any_of('filing.court', 'filing.sworn')}\b")
_FILED = re.compile(rf"\b(?=[A-Z]){any_of('filing.filed')}[\s:]{{1,9}}(?:{any_of('mail.on')}[ ])?")
_AFTER_FILED = re.compile(rf"[.)\]]?[ \t\r]*(?:\n|\Z|(?P<page>{any_of('filing.page')}))")
# Some courts' stamps have no label: "Case 21-100, Document 4, 03/05/2021, Page 1 of 9".
_DOCKET = re.compile(
    rf"""{any_of("filing.case")}:?[ ]\d[^\n]{{1,50}}?,[ ](\d\d/\d\d/\d{{4}}),
    [^\n]{{0,60}}\b{any_of("filing.page")}""",
    re.VERBOSE,
)
_SIGNED = line_pattern(rf"(?=[A-Z])({any_of('filing.signed')}[:\s]{{1,9}})")


def filing_date(lines: Lines) -> Stamp | None:
    """The clerk's stamp, which may stand in a margin, or else the date above the signature."""
    text = lines.text
    if docket := _DOCKET.match(text):
        return stamp_at(text, *docket.span(1))
    if not (lines.years_apart and any(sign in text for sign in _SIGNS)):
        return None
    names_court = any(
        not lines.at(match.start()).is_prose for match in _COURT.finditer("\n" + lines.flat[:_TOP])
    )
    for label in _FILED.finditer(text, 0, 2 * _TOP):
        stamp = stamp_at(text, label.end(), label.end() + _LONGEST_STAMP)
        after = stamp and stamp.has_year and _AFTER_FILED.match(text, stamp.end)
        if after and (names_court or after["page"]):
            return stamp
    labels = _SIGNED.finditer(lines.flat) if names_court else ()
    signed = [stamp_at(lines.flat, label.end(1), label.end(1) + _LONGEST_STAMP) for label in labels]
    return next((stamp for stamp in reversed(signed) if stamp and stamp.has_year), None)
