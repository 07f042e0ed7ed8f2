"""Quoted and forwarded messages, each of which has its own reference time."""

import re
from typing import NamedTuple

from timeloom_core.english.folding import plain
from timeloom_core.english.lists import listed, roles
from timeloom_timex.normalise.anchors import CLOCK, Anchor
from timeloom_timex.normalise.context.expression import Expression

_LONGEST_LINE = 1000  # as in RFC 5322
_LONGEST_HEADER = 300
_MARKS = "> \t*-_"
_ROLES = roles("mail.mail")
_FIELD, _RECIPIENT, _VERB = (
    "|".join(listed(f"mail.mail.{role}")) for role in ("header", "recipient", "wrote")
)
_HEADER = re.compile(rf"^[>*\s]*(?:{_FIELD}|{_RECIPIENT})\**:", re.MULTILINE)
_NEXT_HEADER = re.compile(rf"[^\S\n]*\n[>*\s]*(?:{_RECIPIENT}):")
_WROTE = re.compile(rf"[^\n]*?(?:\n[^\n]*?)?\b(?:{_VERB}):[ -]*\r?\n\s*")


class _Message(NamedTuple):
    depth: int  # the number of ">" before its lines
    date: Anchor
    body: int  # the offset from which its lines are quoted


class Messages:
    """The messages that enclose the place that has been reached, outermost first."""

    def __init__(self, reference: Anchor | None) -> None:
        self._outermost = reference
        self._open: list[_Message] = []

    @property
    def reference(self) -> Anchor | None:
        return self._open[-1].date if self._open else self._outermost

    def enter(self, expression: Expression, date: Anchor) -> bool:
        """Begin a message if the expression dates one."""
        message = self._dated_by(expression, date) if date.year is not None else None
        if message:
            self._close(message.depth - 1)
            self._open.append(message)
        return message is not None

    def _dated_by(self, expression: Expression, date: Anchor) -> _Message | None:
        text, start, end = expression.text, expression.mention.start, expression.mention.end
        if date.fineness == CLOCK and _NEXT_HEADER.match(plain(text[end : end + _LONGEST_HEADER])):
            # Some programs give the date no label, only the line above "To:".
            return _Message(_depth(_line_before(text, start)), date, end)
        label = expression.before[-1] if expression.before else ""
        role = _ROLES.get(label.strip(_MARKS + ":"))
        if role not in ("date", "attribution"):
            return None
        line = _line_before(text, start)
        if plain(line).strip(_MARKS) != label.strip(_MARKS):
            return None
        if role == "attribution":  # "On <date>, Ann wrote:"
            wrote = _WROTE.match(plain(text[end : end + _LONGEST_HEADER]))
            return wrote and _Message(_depth(wrote.string[wrote.end() :]), date, end + wrote.end())
        # A form has a "Date:" too, which says less than the caller's own reference time.
        block = plain(text[max(start - _LONGEST_HEADER, 0) : end + _LONGEST_HEADER])
        is_header = ":" in label and (self._outermost is None or _HEADER.search(block))
        return _Message(_depth(line), date, end) if is_header else None

    def leave(self, expression: Expression) -> bool:
        """End every message that is quoted more deeply than the expression's line."""
        start = expression.mention.start
        if not self._open or not self._open[-1].depth or start < self._open[-1].body:
            return False
        return self._close(_depth(_line_before(expression.text, start)))

    def _close(self, depth: int) -> bool:
        count = len(self._open)
        while self._open and self._open[-1].depth > depth:
            self._open.pop()
        return len(self._open) < count


def _line_before(text: str, start: int) -> str:
    return text[max(start - _LONGEST_LINE, 0) : start].rpartition("\n")[2]


def _depth(line: str) -> int:
    return line[: len(line) - len(line.lstrip("> \t\xa0\ufeff"))].count(">")
