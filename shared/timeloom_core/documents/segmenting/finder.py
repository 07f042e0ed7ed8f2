"""All of a text's segments: those that its reader or its caller knew, and the rest."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import get_args

from timeloom_core.documents.outline import Outline, in_text_order
from timeloom_core.documents.segmenting.articles import articles_in
from timeloom_core.documents.segmenting.asides import asides_in
from timeloom_core.documents.segmenting.entries import entries_in
from timeloom_core.documents.segmenting.filings import filing_date
from timeloom_core.documents.segmenting.headers import headers_in
from timeloom_core.documents.segmenting.letters import letters_in
from timeloom_core.documents.segmenting.lines import Lines
from timeloom_core.documents.segmenting.marks import marks_in
from timeloom_core.documents.segmenting.messages import messages_in
from timeloom_core.documents.segmenting.stamps import Found
from timeloom_core.documents.types import Segment, SegmentKind
from timeloom_core.timeml.types import REFERENCE_ID

# Of two segments with one span, which is the outer.
_RANK = {kind: rank for rank, kind in enumerate(get_args(SegmentKind))}
_CLOSING = ("signature", "disclaimer", "references")


def find_segments(text: str, given: Sequence[Segment] = ()) -> list[Found]:
    """In text order, the outer first. Offsets are in code points."""
    is_one_line = "\n" not in text and "\r" not in text
    found = [] if is_one_line and _is_plain(text) else _find(Lines(text, given))
    if given:
        found = _with_given(found, given)
    if len(found) < 2:
        return found
    return sorted(found, key=lambda one: (*in_text_order(one.segment), _RANK[one.segment.kind]))


def _is_plain(line: str) -> bool:
    """A header has several colons, a log line opens with its time and a dateline in capitals."""
    if ":" in line[:20] and line.lstrip("[")[:1].isdigit():
        return False
    return line.count(":") - line.count("://") < 2 and not (
        line[:3].isupper() and ", " in line[:50]
    )


def _find(lines: Lines) -> list[Found]:
    headers = headers_in(lines)
    found = list(messages_in(lines, headers))
    filed = None if headers else filing_date(lines)
    letters = letters_in(lines, filed, has_headers=bool(headers))
    if headers:
        letters = _enclosed(letters, found)
    found += letters
    articles = articles_in(lines, found, _stops(found, len(lines.text))) if headers else []
    found += articles
    stops = _stops(found, len(lines.text))
    asides = [*lines.code, *asides_in(lines, stops if found else [])]
    found += map(Found, asides)
    if not (marks := marks_in(lines)):
        return found
    outline = Outline([one.segment for one in found])
    # A lone date on top is a dateline, unless it is the first of a diary's.
    taken = {one.stamp.start for one in letters if one.stamp and not one.is_lone}
    free = [m for m in marks if m.stamp.start not in taken and not outline.aside(m.stamp.start)]
    # A lone date in an article is that of a link or a picture, and heads nothing.
    pasted = Outline([one.segment for one in articles])
    free = [m for m in free if not (m.is_heading and pasted.voice(m.stamp.start))]
    stops = sorted({*stops, *(aside.start for aside in asides if aside.kind in _CLOSING)})
    begun = {one.segment.start for one in found if one.segment.kind == "letter"}
    entries = [
        one
        for one in entries_in(lines, free, stops)
        if not (one.segment.kind == "letter" and one.segment.start in begun)
    ]
    if filed:  # its other lone dates are those of its opinions, stamps and signatures
        entries = [entry for entry in entries if not entry.is_lone]
    if letters and letters[0].is_lone:
        own = [entry for entry in entries if entry.stamp == letters[0].stamp]
        if own and len(entries) > 1:
            found.remove(letters[0])
        else:
            entries = [entry for entry in entries if entry not in own]
    return found + entries


def _stops(found: list[Found], length: int) -> list[int]:
    voices = [one.segment for one in found if one.segment.kind != "header"]
    return sorted({length, *(edge for voice in voices for edge in (voice.start, voice.end))})


def _enclosed(letters: list[Found], mail: list[Found]) -> list[Found]:
    """Dated letters that are pasted into messages end with them."""
    outline, stops = Outline([one.segment for one in mail]), _stops(mail, 0)
    kept = []
    for letter in letters:
        if letter.stamp is None or outline.aside(letter.stamp.start):
            continue
        start = letter.stamp.start
        index = bisect_right(stops, start)
        if outline.voice(start) is None:
            start = letter.segment.start
        end = min([letter.segment.end, *stops[index : index + 1]])
        segment = letter.segment.model_copy(update={"start": start, "end": end})
        if start or outline.voice(0) is None:
            kept.append(letter._replace(segment=segment, is_outermost=start == 0))
    return kept


def _with_given(found: list[Found], given: Sequence[Segment]) -> list[Found]:
    """A given segment stands for the one of its kind that starts with it, and keeps its stamp."""
    twins = {(one.segment.kind, one.segment.start): one for one in found}
    merged = []
    for segment in given:
        is_outermost = segment.kind in ("message", "letter") and segment.dated_by == REFERENCE_ID
        twin = twins.pop((segment.kind, segment.start), Found(segment, is_outermost=is_outermost))
        merged.append(twin._replace(segment=segment))
    return [*merged, *twins.values()]
