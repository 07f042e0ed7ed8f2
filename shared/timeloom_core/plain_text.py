"""Bytes to text, for files and request bodies alike."""

import codecs
import re

from timeloom_core.errors import InvalidInput

# Python has other codecs, such as punycode, that are slow or that make lone surrogates.
_CHARSET = re.compile(
    r"utf-(8|16|32)(-[bl]e|-sig)?|ascii|iso(8859|2022).*|cp\d+|mac-.*|koi8-."
    r"|gb.*|big5.*|euc_.*|shift_jis"
)
# The text is English. Among all code pages, one with a few accents would often pass for another's.
_LIKELY = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}[mK]")
_LONE_RETURN = re.compile(r"\r(?!\n)")


def is_charset(name: str) -> bool:
    try:
        return _CHARSET.fullmatch(codecs.lookup(name).name) is not None
    except (LookupError, ValueError):
        return False


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_LIKELY, threshold=1, preemptive_behaviour=False)
    if (best := matches.best()) is None:
        raise InvalidInput("This is not text, or its encoding must be named, as in cp932.")
    return best.encoding


def decoded(data: bytes, encoding: str | None = None) -> str:
    """Line ends are kept, so that offsets fit the file. A byte-order mark is not counted."""
    try:
        text = data.decode(encoding or "utf-8")
        refuse_utf16(text)
    except UnicodeError:
        if encoding:
            raise InvalidInput(
                f"This is not {encoding} text. Name its encoding, or none."
            ) from None
        return decoded(data, encoding_of(data))
    return text.removeprefix("\ufeff")


def with_line_feeds(text: str) -> str:
    """In place of lone carriage returns, as old Macs wrote them. Offsets hold."""
    return _LONE_RETURN.sub("\n", text) if "\r" in text else text


def refuse_utf16(text: str) -> None:
    """UTF-16 can pass for UTF-8, with a NUL beside every letter. A stray NUL is just text."""
    if text[:16].count("\0") > len(text[:16]) // 3:
        raise UnicodeError


def without_colours(text: str) -> str:
    """With spaces for the codes that colour a terminal's output, so that offsets hold."""
    return _COLOUR.sub(lambda code: " " * len(code[0]), text) if "\x1b" in text else text
