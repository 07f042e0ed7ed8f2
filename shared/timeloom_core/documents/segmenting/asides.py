"""The parts of a text that tell of no events. A false one hides facts, so each test is strict."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from timeloom_core import deadline
from timeloom_core.documents.segmenting.lines import Line, Lines, line_pattern
from timeloom_core.documents.segmenting.stamps import stamps_in
from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.documents.types import Segment
from timeloom_core.english.lists import listed

_SIGNATURE = 14  # lines
_PARAGRAPH = 25
_LONGEST_CAPTION = 400
_LONGEST_DISCLAIMER = 2000

CLOSING = re.compile(rf"{any_of('aside.closing')}[,.!]?")
_CAPTION = rf"""(?:{any_of("aside.figure")}[ ]\d{{1,3}}[a-z]?(?::|\.|[ ][–—-])
    | {any_of("aside.credit")}:)[ ]+[A-Z(]"""
_REFERENCES = rf"(?:\#+[ ]|\d\d?\.?[ ])?{any_of('aside.references')}[ :.]*(?:\n|\Z)"
_KINDS = re.compile(
    rf"""(?P<signature>(?:{CLOSING.pattern}|--)[ ]*(?:\n|\Z))
    | (?P<device>{any_of("aside.device")}[ ][A-Zi][\w ]{{0,40}}(?:\n|\Z))
    | (?P<caption>{_CAPTION}) | (?P<references>{_REFERENCES})""",
    re.VERBOSE,
)
_OPENS_ASIDE = line_pattern(rf"(?![a-z])(?:{_KINDS.pattern})")
_CITATION = re.compile(r"https?://|\bdoi\b|\b(?:1[5-9]|20)\d\d[a-z]?[).,;:]|\bpp?\. ?\d|\bISBN\b")
_LOWER = re.compile(r"(?<!\S)[a-z]")
_DISCLAIMS = [re.compile(any_of(f"aside.{r}")) for r in ("this_message", "secrecy", "wrong_reader")]
_SECRET_STEMS = [
    case(word[1:]) for word in listed("segments.aside.secrecy") for case in (str, str.upper)
]
_SECRET = re.compile("|".join(_SECRET_STEMS))


def asides_in(lines: Lines, voices: list[int]) -> Iterator[Segment]:
    """`voices` are the offsets, in order, at which messages and letters start and end."""
    done = 0
    for line in lines.opening(_OPENS_ASIDE):
        match = _KINDS.match(lines.flat, line.first)
        if match is None or line.start < done:
            continue
        found = None
        if match["signature"]:
            index = bisect_right(voices, line.first)
            found = _signature(lines, line, voices[index] if index < len(voices) else None)
        elif match["device"]:
            found = Segment(kind="signature", start=line.first, end=line.end)
        elif match["caption"]:
            found = _caption(lines, line)
        else:
            found = _references(lines, line)
        if found:
            done = found.end
            yield found
    yield from _disclaimers(lines, is_mail=bool(voices))


def _signature(lines: Lines, closing: Line, limit: int | None) -> Segment | None:
    """A closing and the names and addresses below it. "Thanks." alone is only speech."""
    end, below = closing.end, lines.below(closing, _SIGNATURE)
    if limit is None and closing.words[-1] != ",":
        return None
    for count, line in enumerate(below):
        is_over = limit is not None and line.end > limit
        is_sentence = line.is_prose or len(line.words) > 80 or line.words.endswith((":", "?"))
        if is_over or is_sentence or line.words.startswith(("P.S", "PS", "#")):
            break
        if (count and lines.opens_block(line) and not any(lines.above(line, 2))) or any(
            stamp.day for stamp in stamps_in(lines.flat, line.first, line.end)
        ):
            break
        end = line.end
    return Segment(kind="signature", start=closing.first, end=end) if end > closing.end else None


def _paragraph_end(lines: Lines, line: Line) -> Line:
    for _ in range(_PARAGRAPH):
        if lines.closes_block(line):
            break
        line = lines[line.number + 1]
    return line


def _caption(lines: Lines, line: Line) -> Segment | None:
    """A sentence can wrap before "Figure 2. The", so the line above must be complete."""
    above = next(lines.above(line, 1), None)
    if above and above.is_prose and not above.words.endswith("."):
        return None
    last = line if line.words.endswith(".") else _paragraph_end(lines, line)
    end = last.end if last.number - line.number < 3 else line.end
    is_short = end - line.first <= _LONGEST_CAPTION
    return Segment(kind="caption", start=line.first, end=end) if is_short else None


def _references(lines: Lines, heading: Line) -> Segment | None:
    """The heading, and the citations below it, each of which may wrap."""
    end, uncited = heading.end, 0
    for line in lines.below(heading, len(lines)):
        deadline.check()
        is_heading = line.words.startswith("#") or line.number in lines.headings
        if is_heading or uncited > 3 or (uncited and lines.opens_block(line)):
            break
        words = line.words[:_LONGEST_DISCLAIMER]
        is_story = len(_LOWER.findall(words)) > 0.7 * len(words.split()) and "//" not in words
        if _CITATION.search(words) and not is_story:
            end, uncited = line.end, 0
        else:
            uncited += 1
    return Segment(kind="references", start=heading.first, end=end) if end > heading.end else None


def disclaims(sentence: str) -> bool:
    """Whether one sentence of a disclaimer stands alone: it warns a wrong reader off."""
    _, secrecy, wrong_reader = _DISCLAIMS
    flat = " ".join(sentence.lower().split())
    return bool(wrong_reader.search(flat) and secrecy.search(flat))


def _disclaimers(lines: Lines, *, is_mail: bool) -> Iterator[Segment]:
    flat, done = lines.flat, 0
    if not (is_mail or _SECRET_STEMS[0] in flat or _SECRET_STEMS[1] in flat):
        return
    for secrecy in _SECRET.finditer(flat):
        deadline.check()
        if secrecy.start() < done:
            continue
        first = line = lines.at(secrecy.start())
        while not lines.opens_block(first) and line.number - first.number < _PARAGRAPH:
            first = lines[first.number - 1]
        start, done = max(first.first, done), _paragraph_end(lines, line).end
        cues = [cue.search(flat, start, done) for cue in _DISCLAIMS]
        if all(cues):
            # What the writer said may stand above it with no blank line between.
            earliest = min(cue.start() for cue in cues if cue)
            opening = lines.at(earliest)
            start = max(opening.first, flat.rfind(". ", opening.first, earliest) + 2, start)
            if done - start <= _LONGEST_DISCLAIMER:
                yield Segment(kind="disclaimer", start=start, end=done)
