"""A row for each message, and for a letter or a court's paper that bears its own date."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.documents.types import Segment
from timeloom_core.english.lists import keys, listed
from timeloom_core.wire.recognize import Bounds
from timeloom_core.wire.timeline import When
from timeloom_timeline.chronology.accounts import Statement, Timing
from timeloom_timeline.chronology.reading.citations import Citer
from timeloom_timeline.chronology.reading.names import FullNames
from timeloom_timeline.chronology.reading.passages import LONGEST, tidied
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.exports.names import name_value

_WORDS = {name: listed(f"facts.message.{name}")[0] for name in keys("facts.message")}
_SHOWN = 3  # recipients in the row's text
_HEAD = 160  # characters of a letter that stand for it
_TOP = 2000  # characters within which a court's paper says what it is
_LONGEST_TITLE = 14  # words
_LINE = re.compile(r"\S[^\n\t]*")
_KIND = re.compile(rf"\b{any_of('filing.kind')}\b")
# An address may end in "Court" too, but it begins with a number.
_COURT = re.compile(rf"^\D*\S\s{any_of('filing.court')}\b")


def document_statements(draft: Draft, citer: Citer, full_names: FullNames) -> Iterator[Statement]:
    headers = sorted((s.start, s.end) for s in draft.segments if s.kind == "header")
    voices = sum(s.kind in ("message", "letter") for s in draft.segments)
    for segment in draft.segments:
        # A date at the head of a note says when it was written, and makes no event of that.
        is_letter = segment.kind == "letter" and segment.date is not None
        if not (is_letter or segment.kind == "message") or segment.start >= segment.end:
            continue
        author = segment.author and full_names.of_header(segment.author)
        recipients = list(dict.fromkeys(map(full_names.of_header, segment.recipients)))
        start, end = _head(draft, segment, headers)
        subject = segment.subject
        # An opinion's date may stand a page below its court's name.
        top = 0 if voices == 1 else segment.start
        is_headed = (
            draft.outline.aside(start) is not None
        )  # as a memo or an article is, and no court's paper
        if is_letter and not is_headed and (court := _line_naming(draft, top, segment.end, _COURT)):
            kind = _line_naming(draft, top, segment.end, _KIND)
            author, subject = citer.quoted(*court), subject or (kind and citer.quoted(*kind))
            start, end = kind or court
        elif not (recipients or subject or (author and segment.kind == "message")):
            continue
        when = when_written(draft, segment)
        cited = citer.cite(
            start, end, when, _described(author, recipients, subject, is_message=not is_letter)
        )
        yield Statement(
            kind="document",
            citation=replace(cited, author=segment.author),
            when=Timing.of(when),
            label=name_value(when.value) if when and when.value else "",
            written=segment.date,
            who=list(dict.fromkeys(filter(None, [author, *recipients]))),
            is_key=True,
        )


def is_a_paper(draft: Draft) -> bool:
    """Whether it is an addressed letter or a court's, and so no article under its dateline."""
    is_addressed = any(s.kind == "letter" and (s.recipients or s.subject) for s in draft.segments)
    return is_addressed or is_a_courts(draft)


def is_mail(draft: Draft) -> bool:
    return any(segment.kind == "message" for segment in draft.segments)


def is_a_courts(draft: Draft) -> bool:
    return not is_mail(draft) and _line_naming(draft, 0, len(draft.text), _COURT) is not None


def _line_naming(
    draft: Draft, start: int, end: int, name: re.Pattern[str]
) -> tuple[int, int] | None:
    """The first of a paper's opening lines that is a title with such a word in it."""
    for line in _LINE.finditer(draft.text, start, min(end, start + _TOP)):
        words = line[0].split()
        is_title = all(len(word) <= len("the") or not word.islower() for word in words)
        if is_title and len(words) <= _LONGEST_TITLE and name.search(line[0]):
            return line.start(), line.start() + len(line[0].rstrip())
    return None


def _head(draft: Draft, segment: Segment, headers: list[tuple[int, int]]) -> tuple[int, int]:
    """Its header or, for want of one, its first lines."""
    index = bisect_left(headers, (segment.start,))
    if index < len(headers) and headers[index][0] < min(segment.start + _HEAD, segment.end):
        return headers[index]
    starts = draft.tokens.starts
    first = bisect_left(starts, segment.start)
    if first == len(starts) or starts[first] >= segment.end:
        return segment.start, min(segment.end, segment.start + _HEAD)
    start = starts[first]
    head = draft.text[start : min(segment.end, start + _HEAD)]
    whole = head if start + len(head) == segment.end else head.rpartition("\n")[0]
    return start, start + len((whole or head.rpartition(" ")[0] or head).rstrip())


def when_written(draft: Draft, segment: Segment) -> When | None:
    if (date := draft.dates.of_segment(segment)) is None:
        return None
    timex = draft.timexes.get(draft.rows.get(segment.dated_by or "", 0))
    bounds = Bounds.of(date.stretch)
    return When(
        value=date.value,
        begin=bounds,
        end=bounds,
        evidence=list(date.evidence),
        assumptions=timex.assumptions if timex else [],
        confidence=1,
    )


def _described(
    author: str | None, recipients: list[str], subject: str | None, *, is_message: bool
) -> str:
    """Such as "Ann Doe to Bob Roe: Survey"."""
    if len(recipients) > _SHOWN + 1:
        recipients = [*recipients[:_SHOWN], f"{len(recipients) - _SHOWN:,} {_WORDS['others']}"]
    readers = f" {_WORDS['and']} ".join(
        filter(None, [", ".join(recipients[:-1]), *recipients[-1:]])
    )
    people = f"{author or _WORDS['anonymous']} {_WORDS['to']} {readers}" if readers else author
    if not (readers or subject) and is_message:
        people = f"{_WORDS['from']} {author}"
    return tidied(": ".join(filter(None, [people, subject])))[:LONGEST]
