"""The word lists, and how a phrase is cut into typed words."""

import re
import tomllib
import unicodedata
from importlib.resources import files
from typing import NamedTuple


class Word(NamedTuple):
    kind: str  # a table of expression_words.toml, a group of _TOKENS, or "other"
    meaning: str = ""
    text: str = ""
    plural: bool = False

    @property
    def amount(self) -> float:
        return float(self.meaning)

    @property
    def is_year(self) -> bool:
        """Is it a number that is far likelier to be a year than a count?"""
        return self.kind == "number" and len(self.text) == 4 and "1100" < self.text < "2200"

    @property
    def takes_object(self) -> bool:
        return self.kind == "direction" and self.meaning in ("before", "after", "from")

    def means(self, kind: str, *meanings: str) -> bool:
        return self.kind == kind and self.meaning in meanings


NOTHING = Word("nothing")

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’ʼ`´", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad", "")
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
)
_ZONE_OFFSET = r"""
    (?: (?<=utc) | (?<=gmt) | (?<=utc\ ) | (?<=gmt\ ) | (?<=:\d\d:\d\d) ) [+-]\d\d?(?::?\d\d)?(?!\d)
    | (?<![a-z]) (?: [+-]\d\d:\d\d(?!\ ?[:ap]) | (?:\+|(?<=\ )-|-(?=0))[01]\d[034][05](?!\d) )"""
# The first that matches gives the token its kind. The named group is its text.
_TOKENS = (
    r"(?P<iana> (?:africa|america|asia|atlantic|australia|europe|indian|pacific)(?:/[a-z_]+)+ )",
    # a.m., o'clock, friday's, 2nite
    r"""(?P<word> (?:[a-z]\.){1,3}[a-z]\b | (?![qh][1-4](?![\dhd]))[a-z]+(?:'(?!s\b)[a-z]+)?
        | 2(?:day|nite|night|moro)\b ) (?:'s\b)?""",
    # Q3, 3Q, 2H 2020
    r"(?P<numbered_part> [qh][1-4] | [1-4]q(?![a-z]) | [12]h(?=\ ?\d{4}|[0-2]\d\b) )",
    r"(?P<iso_week> \d{4}-?w\d\d(?:-?[1-7])?\b )",
    # 04/07/21, 20210407
    r"(?P<date> \d{1,4}(?P<mark>[-/.])\d\d?(?P=mark)\d{1,4} | [12]\d{3}[01]\d[0-3]\d ) (?!\d)",
    # 9:30, 09:30:15.250, T093015, 09h30
    r"(?P<clock> \d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?!\d) | (?<=\dt)\d{4,6} | [0-2]\dh[0-5]\d\b )",
    f"(?P<offset> {_ZONE_OFFSET} )",
    # 4/7, 2021-09, 09.2021, but not the end of Sep/04/2021
    r"(?<![a-z][-/]) (?P<pair> \d{1,4}/\d{1,4} | \d{4}-\d\d | (?:0\d|1[0-2])[-.]\d{4} ) (?!\d)",
    r"(?P<ordinal> \d{1,4} ) (?:st|nd|rd|th) (?![a-z])",
    r"(?P<decade> \d{1,3}0 ) '?s\b",
    r"' (?P<short_year> \d\d ) (?!\d|'?s)",
    r"(?P<number> \d{1,3}(?:,\d{3}){1,3}(?!\d) | \d{1,12}(?:\.\d{1,6})? )",
)
_TOKEN = re.compile("|".join(_TOKENS), re.VERBOSE | re.ASCII)


def plain(text: str) -> str:
    """Lower case, with one kind of space, dash and quotation mark."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    return text.lower()


def _read(name: str) -> dict[str, dict[str, str]]:
    """For each kind of word, the meaning of each spelling."""
    tables = tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))
    return {
        kind: {
            " ".join(spelling.split()): meaning
            for meaning, spellings in table.items()
            for spelling in spellings.split(",")
        }
        for kind, table in tables.items()
    }


CONTEXT = _read("context_words.toml")
_WORDS = {
    spelling: Word(kind, meaning, spelling)
    for kind, meanings in _read("expression_words.toml").items()
    for spelling, meaning in meanings.items()
}
_WORDS |= {
    spelling: _WORDS[word.meaning]._replace(plural=True)
    for spelling, word in _WORDS.items()
    if word.kind == "plural"
}
_BEGINNINGS = {
    spelling[:space] for spelling in _WORDS for space, mark in enumerate(spelling) if mark == " "
}


def context_words(kind: str, meaning: str) -> tuple[str, ...]:
    return tuple(spelling for spelling, found in CONTEXT[kind].items() if found == meaning)


def typed_words(phrase: str) -> list[Word]:
    """The words of a `plain` phrase, without its punctuation."""
    tokens = [
        (match.lastgroup or "", match[match.lastgroup or 0]) for match in _TOKEN.finditer(phrase)
    ]
    words: list[Word] = []
    index = 0
    while index < len(tokens):
        kind, text = tokens[index]
        index += 1
        if kind != "word":
            words.append(Word(kind, text.replace(",", "") if kind == "number" else text, text))
            continue
        text = text.replace(".", "")
        word = _WORDS.get(text) or Word("other", "", text)
        end = index
        while text in _BEGINNINGS and end < len(tokens):
            text, end = f"{text} {tokens[end][1]}", end + 1
            if text in _WORDS:
                word, index = _WORDS[text], end
        words += typed_words(word.meaning) if word.kind == "short_for" else [word]
    return words


def word_at(words: list[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else NOTHING
