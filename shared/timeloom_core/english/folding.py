"""One kind of dash, quotation mark and space, for every reader of text."""

import re
import unicodedata

_PLAIN = {
    **dict.fromkeys("‐‑‒–—―−﹘﹣", "-"),
    **dict.fromkeys("‘’‚‛′ʼ´", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
}
_INVISIBLE = r"\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_EMOJI = r"\u20e3\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0e\ufe0f\U0001f000-\U0001faff"
_FOLDED = re.compile(f"[{''.join(_PLAIN)}{_INVISIBLE}{_EMOJI}]")
_UNSEEN = re.compile(f"[{_INVISIBLE}]")
_ODD_SPACES = (
    "\r\v\f\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
)
_SPELT_OUT = str.maketrans(
    {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3", "⁄": "/", "`": "'"}
)


def fold(text: str) -> str:
    """Make dashes and quotes plain and blank out emoji and invisible marks, moving no offset."""
    return text if text.isascii() else _FOLDED.sub(lambda mark: _PLAIN.get(mark[0], " "), text)


def fold_spaces(text: str) -> str:
    """Make all white space but tabs and line feeds a plain space, moving no offset."""
    for space in _ODD_SPACES:  # far quicker than a regular expression's one pass
        if space in text:
            text = text.replace(space, " ")
    return text


def spelling(token: str) -> str:
    """The token without soft hyphens, ligatures or detached accents."""
    return (token if token.isascii() else _composed(token)).strip() or token


def plain(text: str) -> str:
    """Folded, spelt plainly and in lower case, to be looked up. Offsets are lost."""
    if not text.isascii():
        text = _composed(fold(_UNSEEN.sub("", text)).translate(_SPELT_OUT))
    return text.lower()


def _composed(text: str) -> str:
    return unicodedata.normalize("NFKC", text.replace("\u00ad", ""))
