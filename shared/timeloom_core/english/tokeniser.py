"""English tokens, at three grains. Each cuts text that `folding` has made plain.

- `split` gives the treebank's tokens, on which the taggers were trained.
- `PIECE` gives the runs of letters or digits that the recogniser types. It knows no language: a
  type file adds the shapes to keep whole, and a trained set stores them.
- `time_tokens` cuts a phrase that is known to be a time, and so can read "4/7" or "'98" boldly.
"""

import re
from collections.abc import Iterable, Sequence
from operator import itemgetter

from timeloom_core.english.lists import listed, word_set
from timeloom_core.memo import Memo

PUNCTUATION = "\"'()[]<>*_,;:.!?-"
PIECE = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?|\p{L}+(?:[\u0300-\u036f\xad]\p{L}*)*|\S"

_NEED_CAPITALS = listed("tokens.stop.needs_capital")
_ANY_CASE = sorted(word_set("tokens.abbreviation").difference(_NEED_CAPITALS))
_WITH_DIGITS = [
    word
    for word in (*listed("calendar.day_name"), *listed("shorthand.short_for"))
    if word[0].isdigit()
]


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, words))


# Every repeat is bounded, which keeps the scan linear and the cached forms small.
_RUN = r"[\w\u0300-\u036f\u00ad]{1,40}+"
_CAPITALISED = _any_of(map(str.capitalize, _NEED_CAPITALS))
_AUXILIARIES = _any_of(listed("verbs.form.negated"))
_CLITICS = _any_of(listed("tokens.affix.clitic"))
_PREFIXES = _any_of(listed("tokens.affix.prefix"))
_TOKEN = re.compile(
    rf"""(?=\S)(
      [A-Za-z]{{1,40}}+ (?![^\s,]) (?<![Nn][Tt]) (?<![Nn][Oo][Tt])  # most tokens: a plain word
    | [,;()"]
    | (?i:https?://|www\.) [^\s<>"]{{0,300}} [\w/]
    | \w[\w.+-]{{0,63}}+ @ [\w-]{{1,63}}+ (?:\.[\w-]{{1,63}}+){{1,5}}
    | (?=[A-Za-z]{{1,6}}+\.) (?:
          [A-Za-z] (?:\.[A-Za-z]\b){{1,6}} \.?                      # U.S., p.m.
        | (?: (?i:{_any_of(_ANY_CASE)}) | {_CAPITALISED} | {_CAPITALISED.upper()} ) \.
        | (?<![\w'/&-]) [A-HJ-Z] \. | v\.                           # an initial
      )
    | \d{{1,2}} (?:[:.]\d\d)? (?= (?i:[ap]\.m)\b )
    | (?=[A-Za-z]{{2,9}}+(?:'|(?<=[Tt]))) (?i:
          [a-z]{{2,6}} (?=n't\b) | (?:{_AUXILIARIES}) (?=nt\b) | can (?=not\b)
      )
    | (?i: n't | (?<=\w)'(?:{_CLITICS}) ) \b
    | (?<!\w) '\d\d[sS]? \b (?!')
    | (?: (?i:{_PREFIXES}) - (?=[A-Za-z]) | [OoD]' (?=[A-Za-z]{{3}})
        | [#@] (?=[A-Za-z]) )?
      {_RUN} (?: (?<=\d) (?: [-/.:](?=\d) | ,(?=\d{{3}}(?!\d)) ) {_RUN} ){{0,12}}
    | [.!?]{{1,20}} | -{{1,80}} | [*=~]{{1,80}} | `` | '' | \S
    )""",
    re.VERBOSE,
)

_ZONE_OFFSET = r"""
    (?: (?<=utc) | (?<=gmt) | (?<=utc\ ) | (?<=gmt\ ) | (?<=:\d\d:\d\d) ) [+-]\d\d?(?::?\d\d)?(?!\d)
    | (?<![a-z]) (?: [+-]\d\d:\d\d(?!\ ?[:ap]) | (?:\+|(?<=\ )-|-(?=0))[01]\d[034][05](?!\d) )"""
# The first that matches gives the token its kind. The named group is its text.
_TIME_SHAPES = (
    r"(?P<iana> (?:africa|america|asia|atlantic|australia|europe|indian|pacific)(?:/[a-z_]+)+ )",
    r"""\b(?P<iso_length> p(?=\d+[ymwd]|t\d) (?:\d{1,9}(?:\.\d+)?[ymwd]){0,4}
        (?:t(?:\d{1,9}(?:\.\d+)?[hms]){1,3})? (?<!p) )\b""",
    # a.m., o'clock, friday's, 2nite
    rf"""(?P<word> (?:[a-z]\.){{1,3}}[a-z]\b | (?![qh][1-4](?![\dhd]))[a-z]+(?:'(?!s\b)[a-z]+)?
        | (?:{_any_of(_WITH_DIGITS)})\b | @ ) (?:'s\b)?""",
    # Q3, 3Q, 2H 2020
    r"(?P<numbered_part> [qh][1-4] | [1-4]q(?![a-z]) | (?<!at\ )[12]h(?=\ ?\d{4}|[12]\d$) )",
    r"(?P<iso_week> \d{4}-?w\d\d(?:-?[1-7])?\b )",
    r"(?P<iso_ordinal> [12]\d{3}-[0-3]\d\d ) (?!\d)",
    # 04/07/21, 20210407, 07042021, and the first eight figures of 20210407093015
    r"""(?P<date> \d{1,4}(?P<mark>[-/.])\d\d?(?P=mark)\d{1,4}(?!\d|\ ?[ap]\.?m)
        | \d{1,4}(?P<dash>[-/])\d\d?(?P=dash)\d{1,4}(?!\d) | \d{4}:\d\d:\d\d(?=\ \d)
        | [12]\d{3}[01]\d[0-3]\d(?=(?:\d{6})?(?!\d)) | [0-3]\d[0-3]\d(?:19|20)\d\d(?!\d) )""",
    # 9:30, 09:30:15.250, T093015, 09h30
    r"""(?P<clock> \d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?!\d) | (?<=\dt)\d{2,6}(?:\.\d+)?
        | (?<=\d{8})\d{6} | [0-2]?\dh[0-5]\d\b | \d\d?\.\d\d\.\d\d(?=\ ?[ap]) )""",
    f"(?P<offset> {_ZONE_OFFSET} )",
    # 4/7, 2021-09, 09.2021, but not the end of Sep/04/2021
    r"""(?<![a-z][-/]) (?P<pair> \d{1,4}/\d{1,4} | \d{4}-\d\d | (?:0\d|1[0-2])[-.]\d{4} )
        (?!\d|[-/][a-z]{3})""",
    r"(?P<ordinal> \d{1,4} ) \ ?(?:st|nd|rd|th) (?![a-z])",
    r"(?P<decade> \d{1,3}0 ) '?s\b",
    r"' (?P<short_year> \d\d ) (?!\d|'?s)",
    r"(?P<number> \d{1,3}(?:,\d{3}){1,3}(?!\d) | \d{1,12}(?:\.\d{1,6})? | (?<![\w.])\.\d{1,6} )",
    r"(?P<comma> , )",
)
# Tokenised text spaces out its figures: "3: 33", "05 / 02 / 2013", "6. 30am", "2012. 08. 08".
_SPACED_MARK = re.compile(
    r"(?<=\d) ?(/|:(?= ?\d\d(?!\d))|\.(?= \d\d(?: ?[ap]\.? ?m|\. \d))|(?<=\d\. \d\d)\.)"
    r" ?(?=\d)"
)
_BARE_WORDS = re.compile("[a-z ]*+")
_TIME_TOKEN = re.compile("|".join(_TIME_SHAPES), re.VERBOSE | re.ASCII)


def split(folded: str) -> list[str]:
    """Gaps and tokens in turn, a gap first and last, so that their lengths add up to offsets.

    No token holds or looks across white space, so any cut there is harmless.
    """
    return _TOKEN.split(folded)


def time_tokens(phrase: str) -> Sequence[tuple[str, str]]:
    """The shape and text of each token of a `plain` phrase. Words lose their full stops."""
    if phrase.isalpha() and phrase.isascii() and phrase.islower():
        return [("word", phrase)]
    return _TIME_TOKENS[phrase]


def _time_tokens(phrase: str) -> Sequence[tuple[str, str]]:
    if _BARE_WORDS.fullmatch(phrase):  # as most are, and they have no other shape to try
        return [("word", word) for word in phrase.split()]
    tokens = []
    for match in _TIME_TOKEN.finditer(_SPACED_MARK.sub(itemgetter(1), phrase)):
        shape = match.lastgroup or ""
        tokens.append((shape, match[shape].replace(".", "") if shape == "word" else match[shape]))
    return tokens


_TIME_TOKENS = Memo(_time_tokens, size=8192)
