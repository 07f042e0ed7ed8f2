"""Which format a file has. Its first bytes outrank its name, which people often get wrong."""

import re
from pathlib import PurePath
from typing import Literal

from timeloom_core.errors import InvalidInput

Format = Literal[
    "text", "timeml", "markdown", "html", "rtf", "word", "pdf", "mail", "mbox", "outlook"
]

SUFFIXES: dict[str, Format] = {
    ".txt": "text", ".text": "text", ".log": "text", ".md": "markdown", ".markdown": "markdown",
    ".html": "html", ".htm": "html", ".xhtml": "html", ".rtf": "rtf", ".docx": "word",
    ".tml": "text", ".xml": "text",
    ".docm": "word", ".pdf": "pdf", ".eml": "mail", ".mbox": "mbox", ".msg": "outlook",
}  # fmt: skip

_SIGNATURES: dict[Format, re.Pattern[bytes]] = {
    "pdf": re.compile(rb"\s*%PDF-"),
    "word": re.compile(rb"PK\x03\x04"),
    "outlook": re.compile(rb"\xd0\xcf\x11\xe0"),
    "rtf": re.compile(rb"\s*\{\\rtf"),
}
_UNREADABLE = {
    "a picture. Run OCR on it first": re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyphei", re.DOTALL
    ),
    "an archive. Unpack it first": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY"),
    "an Outlook mailbox. Export it as .mbox, .eml or .msg": re.compile(rb"!BDN"),
}
_HTML = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype html|html|head|body)\b", re.I)
_TIMEML = re.compile(r"\s*<(\?xml|!DOCTYPE TimeML|TimeML|DOC[\s>])")
_MBOX = re.compile(r"From \S+ .*\d:\d\d.*\n[!-9;-~]+:")
_HEADERS = re.compile(r"([!-9;-~]+:.*\n([ \t].*\n)*)+")
# A memo or a pasted message has From and Date too, but none of these.
_TRANSPORT = re.compile(
    r"^(message-id|mime-version|received|return-path|content-type):", re.I | re.M
)
_ENCODED = re.compile(
    r"^content-[\w-]+: *(base64|quoted-printable|multipart/|text/html)", re.I | re.M
)
BINARY = {
    "pdf": "a PDF",
    "word": "a Word or zip file",
    "outlook": "an Outlook or old Office file",
    "rtf": "RTF",
}
_OPENING = 16_384


def format_of(data: bytes, name: str | None, suffix: str = "") -> Format:
    """`suffix` stands in for that of a name which tells nothing."""
    own = PurePath(name or "").suffix.lower()
    suffix = own if own in SUFFIXES else suffix
    named = SUFFIXES.get(suffix)
    head = data[:_OPENING].removeprefix(b"\xef\xbb\xbf")
    for format, signature in _SIGNATURES.items():
        if signature.match(head):
            return format
    if named == "pdf" and b"%PDF-" in head[:1024]:
        return "pdf"
    for kind, signature in _UNREADABLE.items():
        if signature.match(head):
            raise InvalidInput(f"This is {kind}.")
    # Without its NULs, the ASCII of a UTF-16 file is plain to see.
    opening = head.lstrip(b"\xff\xfe").replace(b"\0", b"").decode("latin-1")
    opening = opening.replace("\r\n", "\n").replace("\r", "\n")
    found = _marked_up(opening)
    if named and named in BINARY and found not in ("mail", "mbox"):
        actual = "empty" if not data else "a web page" if found == "html" else "misnamed or damaged"
        raise InvalidInput(f"This is not {BINARY[named]}, though named {suffix}: it is {actual}.")
    if named == "mail" and not data:
        raise InvalidInput("This mail is empty. Save it again.")
    if named in ("mail", "mbox"):
        return found or ("mail" if _HEADERS.match(opening.lstrip()) else "text")
    if named in ("html", "markdown") and found not in ("mail", "mbox"):
        return named
    if named == "text" and found == "mail" and not _ENCODED.search(opening):
        return "text"
    return found or "text"


def refuse_all_but_text(data: bytes, remedy: str) -> None:
    if kind := BINARY.get(format_of(data, None)):
        raise InvalidInput(f"This is {kind}. {remedy}")


def _marked_up(opening: str) -> Format | None:
    if _HTML.match(opening):
        return "html"
    if _TIMEML.match(opening):
        return "timeml"
    if _MBOX.match(opening):
        return "mbox"
    headers = _HEADERS.match(opening)
    return "mail" if headers and _TRANSPORT.search(headers[0]) else None
