"""English tokens. No token holds or looks across white space, so any cut there is harmless."""

import re
import tomllib
import unicodedata
from pathlib import Path

_LISTS = tomllib.loads((Path(__file__).parent / "data" / "tokens.toml").read_text("utf-8"))

PUNCTUATION = "\"'()[]<>*_,;:.!?-"


def _any_of(name: str) -> str:
    return "|".join(map(re.escape, _LISTS[name].split()))


# Every repeat is bounded, which keeps the scan linear and the cached forms small.
_RUN = r"[\w\u0300-\u036f\u00ad]{1,40}+"
_CAPITALISED = _any_of("capitalised_abbreviations")
_TOKEN = re.compile(
    rf"""(?=\S)(
      [A-Za-z]{{1,40}}+ (?![^\s,]) (?<![Nn][Tt]) (?<![Nn][Oo][Tt])  # most tokens: a plain word
    | [,;()"]
    | (?i:https?://|www\.) [^\s<>"]{{0,300}} [\w/]
    | \w[\w.+-]{{0,63}}+ @ [\w-]{{1,63}}+ (?:\.[\w-]{{1,63}}+){{1,5}}
    | (?=[A-Za-z]{{1,6}}+\.) (?:
          [A-Za-z] (?:\.[A-Za-z]\b){{1,6}} \.?                      # U.S., p.m.
        | (?: (?i:{_any_of("abbreviations")}) | {_CAPITALISED} | {_CAPITALISED.upper()} ) \.
        | (?<![\w'/&-]) [A-HJ-Z] \. | v\.                           # an initial
      )
    | \d{{1,2}} (?:[:.]\d\d)? (?= (?i:[ap]\.m)\b )
    | (?=[A-Za-z]{{2,9}}+(?:'|(?<=[Tt]))) (?i:
          [a-z]{{2,6}} (?=n't\b) | (?:{_any_of("auxiliaries")}) (?=nt\b) | can (?=not\b)
      )
    | (?i: n't | (?<=\w)'(?:{_any_of("clitics")}) ) \b
    | (?<!\w) '\d\d[sS]? \b (?!')
    | (?: (?i:{_any_of("prefixes")}) - (?=[A-Za-z]) | [OoD]' (?=[A-Za-z]{{3}})
        | [#@] (?=[A-Za-z]) )?
      {_RUN} (?: (?<=\d) (?: [-/.:](?=\d) | ,(?=\d{{3}}(?!\d)) ) {_RUN} ){{0,12}}
    | [.!?]{{1,20}} | -{{1,80}} | [*=~]{{1,80}} | `` | '' | \S
    )""",
    re.VERBOSE,
)
NUMBER_ABBREVIATIONS = frozenset(_LISTS["number_abbreviations"].split())

_PLAIN = {
    **dict.fromkeys("‐‑‒–—―−﹘﹣", "-"),
    **dict.fromkeys("‘’‚‛′ʼ´", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
}
_INVISIBLE = r"\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_EMOJI = r"\u20e3\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0e\ufe0f\U0001f000-\U0001faff"
_FOLDED = re.compile(f"[{''.join(_PLAIN)}{_INVISIBLE}{_EMOJI}]")


def fold(text: str) -> str:
    """Make dashes and quotes plain and blank out emoji and invisible marks, moving no offset."""
    return text if text.isascii() else _FOLDED.sub(lambda mark: _PLAIN.get(mark[0], " "), text)


def split(folded: str) -> list[str]:
    """Gaps and tokens in turn, a gap first and last, so that their lengths add up to offsets."""
    return _TOKEN.split(folded)


def spelling(token: str) -> str:
    """The token without soft hyphens, ligatures or detached accents."""
    return unicodedata.normalize("NFKC", token.replace("\u00ad", "")).strip() or token
