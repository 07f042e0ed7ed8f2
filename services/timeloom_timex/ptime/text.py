"""The forms of a text that matching needs. All have the same offsets."""

import re
from dataclasses import dataclass
from typing import Self

from timeloom_core.english.folding import fold, fold_spaces
from timeloom_core.english.lexicon import is_time_word

_MAIL_QUOTING = re.compile(r"\n>[> ]*")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]{1,9}+)(?:\xad ?\n?|- ?\n) {0,8}([a-z\xad]{1,12}+)")
_BLANK_LINE = re.compile(r"\n(?=[ \t]*+\n)")

PARAGRAPH_END = "¶"


@dataclass(frozen=True, slots=True)
class Text:
    plain: str  # with plain dashes, quotes and spaces
    lower: str  # with paragraph ends marked, so that a rule's gap cannot cross one
    backwards: str  # `lower`, reversed
    chunks: list[str]  # in lower case, cut at every single space, tab and line end

    @classmethod
    def of(cls, text: str) -> Self:
        plain = fold_spaces(fold(text))
        if ">" in plain:
            plain = _MAIL_QUOTING.sub(lambda marks: marks[0].replace(">", " "), plain)
        if "\xad" in plain or "-\n" in plain or "- \n" in plain:
            plain = _BROKEN_WORD.sub(_mended, plain)
        # Dotted capital I is the one letter that grows when lowered.
        lower = plain.replace("İ", "I").lower()
        chunks = lower.replace("\n", " ").replace("\t", " ").split(" ")
        lower = _BLANK_LINE.sub(PARAGRAPH_END, lower)
        return cls(plain, lower, lower[::-1], chunks)


def _mended(broken: re.Match[str]) -> str:
    """A time word that a typesetter has broken, padded with soft hyphens to its old length."""
    word = broken[1] + broken[2].replace("\xad", "")
    return word.ljust(len(broken[0]), "\xad") if is_time_word(word.lower()) else broken[0]
