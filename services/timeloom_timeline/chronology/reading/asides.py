"""Dates that are not their sentence's: those of a citation, a comparison or a life."""

import re
from bisect import bisect_right

from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.english.lists import listed, word_set
from timeloom_core.time.moments import DAY
from timeloom_core.tokens import Tokens
from timeloom_core.wire.recognize import RecognizedTimex
from timeloom_timeline.chronology.reading.passages import FINITE
from timeloom_timeline.chronology.reading.yardsticks import is_a_yardstick
from timeloom_timeline.drafting.draft import Draft

_BRACKET = 120  # characters
_LIFE_YEARS = range(20, 120)  # a shorter span is more often a war or a term of office
_OPENING = 100  # words
_LONGEST_TERM = 8  # years, of one that is given to the day
_CITES = listed("facts.citation.marks")
_DATES = word_set("facts.citation.dating")
_OPEN_BRACKET = re.compile(r"[(\[]([^()\[\]]*)\Z")
_CLOSES = re.compile(r"[a-z]?(?:[,:] ?(?:pp?\. ?)?[\d–-]{1,9})?\s?[)\];]")
# A volume, an abbreviated reporter and a page: "539 U. S. 306, 326 ", "2015 WL 123, at *2 ".
_REPORTED = re.compile(r"\d\s+[A-Z][\w.\s]{0,24}?[A-Z.d]\s*(?:\d|_{2})[\d\s,–—*_.¶atn-]{0,30}\Z")
_PAGES = re.compile(r"\bpp?\.\s*\d[\d–-]*\s\Z")
_PARTIES = re.compile(r"\sv\.?(?:\s+[A-Z&][\w.,'’-]*|\s+[a-z]{2,3}){1,8}\s*\Z")
# A page of a book, "The Symbols of Government 101 ", or of a report that began on another line.
_PAGE = re.compile(r"[a-z,]\s+\d{2,4}(?:[–-]\d+)?\s\Z")
_PAGE_AND_YEAR = re.compile(r"\d\s\([^()]{0,30}\d{4}\)|://")
_RUNS_INTO_TITLE = re.compile(r"\)[A-Z]")
_ENDS_CITATION = re.compile(r"\)\s?[.;(]")
_SIGN = re.compile(rf"(?<!\w){any_of('citation.signs', file='facts')}(?!\w)")
_OPENER = re.compile(rf"{any_of('citation.openers', file='facts')}(?!\w)")
_ADDRESS = re.compile(
    rf"(?:://|[?&]\w+=)\S*\Z|<<[^<>]*\Z|[,;.(]\s{any_of('citation.consulted', file='facts')}\s\Z"
)
_FILE = re.compile(rf"\S{{0,20}}\.{any_of('boilerplate.files', file='facts')}\b|/[a-z][\w-]*/")
_AUTHORS = re.compile(r"[A-Z][\w'’-]+(?:,? (?:&|[a-z]{3}) [A-Z][\w'’-]+)?,?\s\Z")
# A year as a report's volume: "2015 WL 123", "[2019] UKSC 41".
_REPORTER = re.compile(r"\]?\s(?:\d\s)?(?:U\.\s?S\.|[A-Z]{2,6}(?:\s[A-Z][a-z]{2,4})?\s\d)")


def is_an_aside(draft: Draft, timex: RecognizedTimex) -> bool:
    """Whether it dates nothing that its sentence tells of."""
    return _is_cited(draft, timex) or is_a_yardstick(draft, timex)


def _is_cited(draft: Draft, timex: RecognizedTimex) -> bool:
    """Whether it is the date of a cited case or paper, "(8th Cir. 2004)", or part of an address."""
    before = _before(draft, timex.start)
    if _ADDRESS.search(before) or _FILE.match(draft.text, timex.end):
        return True
    if timex.text.strip("[]").isdigit() and _REPORTER.match(draft.text, timex.end):
        return _DATES.isdisjoint(before.lower().split()[-1:])
    if _is_among_citations(before, draft.text[timex.end : timex.end + _BRACKET]):
        return True
    bracket = _OPEN_BRACKET.search(before)
    if bracket is None or not _CLOSES.match(draft.text, timex.end):
        return False
    if not bracket[1] and _RUNS_INTO_TITLE.match(draft.text, timex.end):  # a list of links
        return True
    inside = bracket[1].rpartition(";")[2].lstrip()
    words = inside.lower().split()
    if any(pattern.search(before[: bracket.start()]) for pattern in (_REPORTED, _PARTIES, _PAGES)):
        return True
    if any(f" {mark}" in f" {' '.join(words)}" for mark in _CITES):
        return True
    if (
        _PAGE.search(before[: bracket.start()])
        and _DATES.isdisjoint(words)
        and timex.text.isdigit()
    ):
        return _ENDS_CITATION.match(draft.text, timex.end) is not None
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
    if draft.tokens.tags[draft.first_words[rows[0]] - 1] == "IN":  # "(editor from 1940 to 1960)"
        return False
    before = _before(draft, draft.start(rows[0]))
    bracket = _OPEN_BRACKET.search(before)
    name = before[: bracket.start()].split()[-1:] if bracket else []
    years = died.stretch.low.year - born.stretch.low.year
    is_a_life = years in _LIFE_YEARS or (born.stretch.length <= DAY and years > _LONGEST_TERM)
    return is_a_life and any(word[0].isupper() or word.endswith(")") for word in name)


def is_of_the_subject(tokens: Tokens, word: int) -> bool:
    """Whether a word in brackets stands before the verb of an opening sentence."""
    if word > _OPENING:
        return False
    starts = tokens.sentence_starts
    number = bisect_right(starts, word)
    first, end = starts[number - 1], starts[number] if number < len(starts) else len(tokens)
    goes_on = tokens.words[end - 1] == "." and tokens.words[end - 2] != ")"
    has_verb = not set(FINITE).isdisjoint(tokens.tags[word:end])
    return (goes_on or has_verb) and set(FINITE).isdisjoint(tokens.tags[first:word])


def only_cites(sentence: str) -> bool:
    """As "See Roe v. Wade" does, and "See you on Friday" does not."""
    opens = sentence[:1].isupper() and _OPENER.match(sentence)
    return bool(opens and (_SIGN.search(sentence) or _PAGE_AND_YEAR.search(sentence)))


def cites_a_case(sentence: str) -> bool:
    return bool(_SIGN.search(sentence) and _PAGE_AND_YEAR.search(sentence))


def _is_among_citations(before: str, after: str) -> bool:
    """Whether it is one of a row of numbers, with no word to lead up to it."""
    is_loose = before.rstrip()[-1:] in tuple(",.(–") and after.lstrip()[:1] in tuple(",;()–")
    return is_loose and len({sign.lower() for sign in _SIGN.findall(f"{before} {after}")}) > 1


def _before(draft: Draft, offset: int) -> str:
    return draft.text[max(offset - _BRACKET, 0) : offset]
