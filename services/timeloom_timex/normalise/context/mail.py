"""Quoted and forwarded messages, each of which has its own reference time."""

import re
from typing import NamedTuple

from timeloom_timex.normalise.anchors import Anchor
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.lexicon import CONTEXT, context_words, plain

_LONGEST_LINE = 1000  # as in RFC 5322
_LONGEST_HEADER = 300
_MARKS = "> \t*-_"
_ROLES = CONTEXT["mail"]
_HEADER = re.compile(rf"^[>*\s]*(?:{'|'.join(context_words('mail', 'header'))})\**:", re.MULTILINE)
_WROTE = re.compile(
    rf"[^\n]*?(?:\n[^\n]*?)?\b(?:{'|'.join(context_words('mail', 'wrote'))}):[ -]*\r?\n\s*"
)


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
        """Begin a message if the expression is its date header, or "On <date>, Ann wrote:"."""
        label = expression.before[-1] if expression.before else ""
        role = _ROLES.get(label.strip(_MARKS + ":"))
        if role not in ("date", "attribution") or date.year is None:
            return False
        text, start, end = expression.text, expression.mention.start, expression.mention.end
        line = _line_before(text, start)
        if plain(line).strip(_MARKS) != label.strip(_MARKS):
            return False
        if role == "attribution":
            if not (wrote := _WROTE.match(plain(text[end : end + _LONGEST_HEADER]))):
                return False
            message = _Message(_depth(wrote.string[wrote.end() :]), date, end + wrote.end())
        else:
            # A form has a "Date:" too, which says less than the caller's own reference time.
            block = plain(text[max(start - _LONGEST_HEADER, 0) : end + _LONGEST_HEADER])
            if ":" not in label or (self._outermost and not _HEADER.search(block)):
                return False
            message = _Message(_depth(line), date, end)
        self._close(message.depth - 1)
        self._open.append(message)
        return True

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
