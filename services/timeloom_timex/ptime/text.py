"""The forms of a text that matching needs. All have the same offsets."""

import re
from dataclasses import dataclass
from typing import Self

from timeloom_core.english.folding import fold, fold_spaces

_MAIL_QUOTING = re.compile(r"\n>[> ]*")
_BLANK_LINE = re.compile(r"\n(?=[ \t]*+\n)")

PARAGRAPH_END = "¶"


@dataclass(frozen=True, slots=True)
class Text:
    plain: str  # with plain dashes, quotes and spaces
    lower: str  # with paragraph ends marked, so that a rule's gap cannot cross one
    chunks: list[str]  # in lower case, cut at every single space, tab and line end

    @classmethod
    def of(cls, text: str) -> Self:
        plain = fold_spaces(fold(text))
        plain = _MAIL_QUOTING.sub(lambda marks: marks[0].replace(">", " "), plain)
        # Dotted capital I is the one letter that grows when lowered.
        lower = plain.replace("İ", "I").lower()
        chunks = lower.replace("\n", " ").replace("\t", " ").split(" ")
        return cls(plain, _BLANK_LINE.sub(PARAGRAPH_END, lower), chunks)
