"""Bytes to text, for files and request bodies alike."""

from timeloom_core.errors import InvalidInput

_NOT_TEXT = {b"%PDF-": "a PDF", b"PK\x03\x04": "a Word, Excel or zip file", b"{\\rtf": "RTF"}


def decoded(data: bytes, encoding: str) -> str:
    """Line ends are kept, so that offsets fit the file. A byte-order mark is not counted.

    Raises `UnicodeError` if the encoding is wrong: only the caller knows how to name another.
    """
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InvalidInput(f"This is {kind}. Save it as plain text.")
    text = data.decode(encoding).removeprefix("\ufeff")
    refuse_utf16(text)
    return text


def refuse_utf16(text: str) -> None:
    """UTF-16 can pass for UTF-8, with a NUL beside every letter. A stray NUL is just text."""
    if text[:16].count("\0") > len(text[:16]) // 3:
        raise UnicodeError
