"""Dates in brackets: those of a cited case or paper, and those of a life."""

import re

from timeloom_core.english.lists import listed, word_set
from timeloom_core.time.moments import DAY
from timeloom_core.wire.recognize import RecognizedTimex
from timeloom_timeline.drafting.draft import Draft

_BRACKET = 120  # characters
_LIFE_YEARS = range(13, 120)  # a shorter span is more often a war or a term of office
_CITES = listed("facts.citation.marks")
_DATES = word_set("facts.citation.dating")
_OPEN_BRACKET = re.compile(r"[(\[]([^()\[\]]*)\Z")
_CLOSES = re.compile(r"[a-z]?(?:[,:] ?(?:pp?\. ?)?[\d–-]{1,9})?\s?[)\];]")
# A volume, an abbreviated reporter and a page: "539 U. S. 306, 326 ", "2015 WL 123, at *2 ".
_REPORTED = re.compile(r"\d\s+[A-Z][\w.\s]{0,24}?[A-Z.d]\s*(?:\d|_{2})[\d\s,–—*_.¶atn-]{0,30}\Z")
_PARTIES = re.compile(r"\sv\.?(?:\s+[A-Z&][\w.,'’-]*|\s+[a-z]{2,3}){1,8}\s*\Z")
_ADDRESS = re.compile(r"(?:://|[?&]\w+=)\S*\Z")
_AUTHORS = re.compile(r"[A-Z][\w'’-]+(?:,? (?:&|[a-z]{3}) [A-Z][\w'’-]+)?,?\s\Z")
# A year as a report's volume: "2015 WL 123", "[2019] UKSC 41".
_REPORTER = re.compile(r"\]?\s(?:\d\s)?(?:U\.\s?S\.|[A-Z]{2,6}(?:\s[A-Z][a-z]{2,4})?\s\d)")


def is_cited(draft: Draft, timex: RecognizedTimex) -> bool:
    """Whether it is the date of a cited case or paper, "(8th Cir. 2004)", or part of a link."""
    before = _before(draft, timex.start)
    if _ADDRESS.search(before):
        return True
    if timex.text.strip("[]").isdigit() and _REPORTER.match(draft.text, timex.end):
        return _DATES.isdisjoint(before.lower().split()[-1:])
    bracket = _OPEN_BRACKET.search(before)
    if bracket is None or not _CLOSES.match(draft.text, timex.end):
        return False
    inside = bracket[1].rpartition(";")[2].lstrip()
    words = inside.lower().split()
    if any(pattern.search(before[: bracket.start()]) for pattern in (_REPORTED, _PARTIES)):
        return True
    if any(f" {mark}" in f" {' '.join(words)}" for mark in _CITES):
        return True
    names_authors = timex.text.isdigit() and _AUTHORS.fullmatch(inside) is not None
    return names_authors and _DATES.isdisjoint(words)


def is_of_a_life(draft: Draft, timex: RecognizedTimex) -> bool:
    """Whether it is one end of a range in brackets after a name."""
    if timex.range is None:
        return False
    rows = [draft.rows.get(name, 0) for name in (timex.range.first, timex.range.last)]
    born, died = map(draft.dates.by_row.get, rows)
    if not (all(rows) and born and died and born.stretch.is_closed and died.stretch.is_closed):
        return False
    before = _before(draft, draft.start(rows[0]))
    bracket = _OPEN_BRACKET.search(before)
    name = before[: bracket.start()].split()[-1:] if bracket else []
    years = died.stretch.low.year - born.stretch.low.year
    is_a_life = years in _LIFE_YEARS or (born.stretch.length <= DAY and years > 1)
    return is_a_life and "".join(name)[:1].isupper()


def _before(draft: Draft, offset: int) -> str:
    return draft.text[max(offset - _BRACKET, 0) : offset]
