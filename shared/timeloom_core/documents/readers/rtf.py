"""Rich Text Format."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from timeloom_core import deadline
from timeloom_core.documents.readers.contents import Composer
from timeloom_core.documents.readers.limits import Allowance
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput
from timeloom_core.plain_text import decoded

_CELL, _ROW, _PARAGRAPH, _IN_TABLE = "\x1f", "\x1e", "\x1d", "\x1c"
# striprtf would blur these into line breaks and bars, so they pass through it as characters.
_KEPT = {
    "cell": _CELL,
    "row": _ROW,
    "par": _PARAGRAPH,
    "\n": _PARAGRAPH,
    "intbl": _IN_TABLE,
    "nestcell": " ",
}
_CONTROL = re.compile(r"\\(\\|\n|(?:cell|nestcell|row|par|intbl)\b ?)")
# It drops the text of most of these groups, and prints that of the last two.
_GROUP = re.compile(
    r"\\[\\{}]|\}|\{(?:(?:\\\*)?\\(header|footer|footnote|shptxt|annotation|pict|fldinst)[lrf]?\b)?"
)
_NOT_TEXT = ("pict", "fldinst")
_CODE_PAGE = re.compile(r"\\ansicpg\d+")
# Outlook wraps HTML in RTF ([MS-OXRTFEX]): these hide its tags, and hold what only RTF shows.
_WRAPPING = re.compile(r"\\htmlrtf1?\b.*?(?:\\htmlrtf0 ?|\Z)|\\\*\\htmltag\d+ ?", re.DOTALL)


def read_rtf(data: bytes, allowance: Allowance) -> Document:
    source = _source(data)
    opening = r"{\rtf1" + "".join(_CODE_PAGE.findall(source[:200]))
    (_, body), *others = _groups(source)
    allowance.unpack(len(body) + sum(len(rtf) for _, rtf in others))
    asides = dict.fromkeys((kind, _text(f"{opening} {rtf}}}")) for kind, rtf in others)
    composer = Composer()
    for kind, text in asides:
        if kind == "header":
            composer.block(_lines(text), "margin")
    _write(composer, _text(body))
    for kind, text in asides:
        if kind != "header":
            composer.block(_lines(text), "margin" if kind == "footer" else None)
    return composer.document()


def wrapped_html(data: bytes) -> str | None:
    if rb"\fromhtml" not in data[:200]:
        return None
    return _text(_WRAPPING.sub("", _source(data))).replace(_PARAGRAPH, "\n")


def _source(data: bytes) -> str:
    # RTF escapes what is not ASCII, but some programs write it as it is.
    source = decoded(data.replace(b"\0", b""), "latin-1" if b"\\bin" in data else None)
    return source.replace("\r\n", "\n")


def _groups(source: str) -> Iterator[tuple[str, str]]:
    """The body, then each header, footer, note and text box, lifted out of it."""
    groups: list[tuple[str, list[str]]] = [("body", [])]
    around = [(-1, groups[0][1])]
    depth = position = 0
    for found in _GROUP.finditer(source):
        deadline.check()
        if found[1]:
            around[-1][1].append(source[position : found.start()])
            groups.append((found[1], []))
            around.append((depth, groups[-1][1]))
            position = found.end()
        depth += found[0].startswith("{") - (found[0] == "}")
        if len(around) > 1 and depth == around[-1][0]:
            around.pop()[1].append(source[position : found.start()])
            position = found.end()
    if depth > 0:
        raise InvalidInput("This RTF file is cut short. Save it again.")
    around[-1][1].append(source[position:])
    return ((kind, "".join(pieces)) for kind, pieces in groups if kind not in _NOT_TEXT)


def _text(rtf: str) -> str:
    deadline.check()
    marked = _CONTROL.sub(lambda found: _KEPT.get(found[1].rstrip(" "), found[0]), rtf)
    text: str = rtf_to_text(marked, errors="replace")  # type: ignore[no-untyped-call]
    # RTF writes a character past U+FFFF as two surrogates.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _write(composer: Composer, text: str) -> None:
    for stretch in text.split(_ROW):
        before, *cells = stretch.split(_CELL)
        prose, in_table, first = before.partition(_IN_TABLE)
        if cells and not in_table:
            prose, _, first = before.rpartition(_PARAGRAPH)
        for paragraph in prose.split(_PARAGRAPH):
            composer.block(paragraph.strip())
        composer.row([first, *cells])


def _lines(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.split(_PARAGRAPH))
