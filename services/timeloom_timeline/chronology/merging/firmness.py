"""Which dates and denials are a source's own, and no guess: only those can contradict another."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

from timeloom_core.english.lists import word_set
from timeloom_timeline.chronology.accounts import Statement
from timeloom_timeline.drafting.draft import Draft

_DENYING = word_set("merging.words.denying")
_DATE_REACH, _DENIAL_REACH = 25, 8  # words
_NUMBERED = re.compile(r"\d")
_NEAR = 6  # words, within which a date is an event's own whatever stands between


def with_firmness(statements: Sequence[Statement], draft: Draft) -> list[Statement]:
    starts = [each.own_words[0] for each in statements]
    # Of the events that take one date, the two beside it are those that the writer surely meant.
    takers: dict[int, list[int]] = {}
    for start, each in sorted(zip(starts, statements, strict=True), key=lambda pair: pair[0]):
        if each.citation.value and each.citation.evidence:
            takers.setdefault(each.citation.evidence[0].start, []).append(start)
    marked = []
    for each in statements:
        firm, denial = _is_firm(each, draft, takers), _is_denial(each, draft)
        marked.append(replace(each, is_firm=firm, is_denial=denial) if firm or denial else each)
    return marked


def _is_firm(statement: Statement, draft: Draft, takers: dict[int, list[int]]) -> bool:
    cited = statement.citation
    if cited.value is None or cited.event is None:
        return cited.value is not None
    entry = draft.dates.of_segment(draft.outline.entry(cited.event.start))
    if entry and entry.value == cited.value:
        return True
    if not cited.evidence or not cited.start <= (date := cited.evidence[0].start) < cited.end:
        return False
    # "Sunday", with no day of writing, was counted from whatever date the text happened to hold.
    if statement.written is None and not _NUMBERED.search(cited.evidence[0].text):
        anchors = cited.evidence[1:]
        if anchors and not cited.start <= anchors[0].start < cited.end:
            return False
    low, high = sorted((date, cited.event.start))
    words = bisect_left(draft.tokens.starts, high) - bisect_left(draft.tokens.starts, low)
    between = bisect_left(takers[date], high) - bisect_right(takers[date], low)
    return words <= _NEAR or (words <= _DATE_REACH and (between == 0 or statement.is_key))


def _is_denial(statement: Statement, draft: Draft) -> bool:
    """What was nearly done, or called off, is negated too, but denies nothing."""
    cited, tokens = statement.citation, draft.tokens
    if cited.event is None or cited.factuality != "negated":
        return False
    first, own = (bisect_left(tokens.starts, start) for start in (cited.start, cited.event.end))
    return not _DENYING.isdisjoint(tokens.lemmas[max(first, own - _DENIAL_REACH - 1) : own])
