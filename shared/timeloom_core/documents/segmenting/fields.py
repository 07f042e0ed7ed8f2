"""Blocks of labelled fields, such as "From:" and "To:", wrapped or on one line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from timeloom_core import deadline
from timeloom_core.documents.segmenting.lines import Line, Lines
from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.english.lists import roles

_ROLE_OF = roles("segments.field")
_LONGEST_LABEL = 30
_SECOND_COLUMN = 20
# Lotus Notes writes "cc:" with no capital.
_LABEL = re.compile(rf"(?<![\w-])(?=[A-Z]|b?cc:)({any_of('field')}|X-[\w-]+)[ ]{{0,2}}:\Z")
LONGEST_VALUE = 300


@dataclass(slots=True)
class Field:
    label: str
    role: str
    start: int
    first: int  # the offset of its value
    end: int = 0


def blocks_in(lines: Lines) -> Iterator[list[Field]]:
    fields = []
    for colon in lines.colons:
        deadline.check()
        if match := _LABEL.search(lines.flat, max(colon - _LONGEST_LABEL, 0), colon + 1):
            label = " ".join(match[1].lower().split())
            fields.append(Field(label, _ROLE_OF.get(label, "other"), match.start(), colon + 1))
    return _blocks(lines, fields)


def _blocks(lines: Lines, fields: list[Field]) -> Iterator[list[Field]]:
    block: list[Field] = []
    seen: set[str] = set()
    for this in fields:
        deadline.check()
        line = lines.at(this.start)
        if block:
            last = block[-1]
            on_one_line = line.start <= last.start
            if on_one_line and last.role == "subject" and this.role in ("subject", "other"):
                continue  # "Subject: Re: ..."
            last.end = min(last.end, this.start)
            is_repeated = this.role != "other" and this.label in seen
            gap = lines.flat[last.end : this.start]
            is_over = "subject" in seen and gap.count("\n") > 1 and len(seen) > 1
            if is_repeated or is_over or not _is_mere_gap(gap, last.role, this.start - line.start):
                yield block
                block, seen = [], set()
        this.end = _value_end(lines, this, line)
        block.append(this)
        seen.add(this.label)
    if block:
        yield block


def _is_mere_gap(gap: str, role: str, column: int) -> bool:
    """A sender's address may spill, and Lotus Notes prints a column to the left of the fields."""
    may_have_words = (role == "author" or column > _SECOND_COLUMN) and "--" not in gap
    return gap.count("\n") < 8 and len(gap.split(None, 7)) < (7 if may_have_words else 1)


def _value_end(lines: Lines, this: Field, line: Line) -> int:
    """Lists of recipients wrap freely, and other values by a line or two."""
    is_list = this.role in ("recipients", "other")
    for number in range(line.number + 1, len(lines)):
        below = lines[number]
        if not below.words or line.end - this.first > 100 * LONGEST_VALUE:
            break
        if opens_with_label(lines, below):
            return line.end
        follows = next(lines.below(below, 1), None)
        is_inside = follows is not None and opens_with_label(lines, follows)
        runs_on = line.words.endswith((",", ";")) or not below.is_prose
        is_folded = this.role == "subject" and len(line.words) > 65 and len(below.words) < 40
        if not (is_inside or (is_list and runs_on) or (is_folded and follows is None)):
            break
        line = below
    return max(line.end, this.first)


def opens_with_label(lines: Lines, line: Line) -> bool:
    colon = line.words.find(":", 0, _LONGEST_LABEL)
    return colon > 0 and _LABEL.match(lines.flat, line.first, line.first + colon + 1) is not None
