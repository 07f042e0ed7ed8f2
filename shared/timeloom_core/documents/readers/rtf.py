"""Rich Text Format."""

import re

from striprtf.striprtf import rtf_to_text

from timeloom_core.documents.readers.contents import Composer
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput

_CELL, _ROW, _PARAGRAPH = "\x1f", "\x1e", "\x1d"
# striprtf gives a line break for all of these, drops footnotes, and prints the targets of links.
_REWRITTEN = {
    r"\cell": _CELL, r"\row": _ROW, r"\par": _PARAGRAPH, "\\\n": _PARAGRAPH, r"\nestcell": " ",
    r"\intbl": "\x1c", r"\footnote": " ", r"\*\footnote": " ", r"\fldinst": r"\xe ",
}  # fmt: skip
_CONTROL = re.compile(
    r"\\\\|\\\n|(\\\*\\footnote|\\(?:cell|nestcell|row|par|intbl|footnote|fldinst))\b ?"
)


def read_rtf(data: bytes) -> Document:
    if not data.rstrip(b"\0\x1a \r\n").endswith(b"}"):
        raise InvalidInput("This RTF file is cut short. Save it again.")
    source = data.decode("cp1252", "replace").replace("\r\n", "\n")
    source = _CONTROL.sub(lambda found: _REWRITTEN.get(found[1] or found[0], found[0]), source)
    text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    # RTF writes a character past U+FFFF as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    composer = Composer()
    for stretch in text.split(_ROW):
        before, *cells = stretch.split(_CELL)
        prose, in_table, first = before.partition("\x1c")
        if cells and not in_table:
            prose, _, first = before.rpartition(_PARAGRAPH)
        for paragraph in prose.split(_PARAGRAPH):
            composer.block(paragraph.strip())
        composer.row([first, *cells])
    return composer.document()
