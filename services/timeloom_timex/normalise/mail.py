"""Quoted and forwarded messages, each of which has its own reference time."""

import re

from timeloom_timex.normalise.expression import Expression
from timeloom_timex.normalise.lexicon import CONTEXT, context_words, plain
from timeloom_timex.normalise.surroundings import PUNCTUATION

_LONGEST_LINE = 1000  # as in RFC 5322
LONGEST_HEADER = 300
_MAIL = CONTEXT["mail"]
_HEADER = re.compile(rf"^[>*\s]*(?:{'|'.join(context_words('mail', 'header'))})\**:", re.MULTILINE)
_WROTE = re.compile(
    rf"[^\n]{{0,160}}?(?:\n[^\n]{{0,100}}?)?\b(?:{'|'.join(context_words('mail', 'wrote'))}):[^\S\n]*\n\s*"
)
_QUOTES = re.compile(r"[> \t\xa0]*")


def dated_message(expression: Expression, *, has_reference: bool) -> int | None:
    """If the expression dates a message, how deeply that message is quoted."""
    text, start, end = expression.text, expression.mention.start, expression.mention.end
    if not expression.before:
        return None
    label = expression.before[-1]
    role = _MAIL.get(label.strip(PUNCTUATION))
    if role not in ("date", "attribution") or plain(_line_before(text, start)).strip(
        "> \t*-"
    ) != label.strip("*-"):
        return None
    if role == "attribution":
        found = _WROTE.match(plain(text[end : end + LONGEST_HEADER]))
        quotes = _QUOTES.match(found.string, found.end()) if found else None
        return quotes[0].count(">") if quotes else None
    # A form has a "Date:" too, which says less than the caller's own reference time.
    around = plain(text[max(start - LONGEST_HEADER, 0) : end + LONGEST_HEADER])
    is_header = ":" in label and (not has_reference or _HEADER.search(around))
    return quote_depth(text, start) if is_header else None


def quote_depth(text: str, start: int) -> int:
    quotes = _QUOTES.match(_line_before(text, start))
    return quotes[0].count(">") if quotes else 0


def _line_before(text: str, start: int) -> str:
    return text[max(start - _LONGEST_LINE, 0) : start].rpartition("\n")[2]
