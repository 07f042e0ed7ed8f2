"""What a reader makes of a file, and the composer that gives every format the same layout."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from timeloom_core.documents.outline import in_text_order
from timeloom_core.documents.types import Document, Segment, SegmentKind

# Soft hyphens and spaces without width would hide a word from everything that follows.
_PRINTED = str.maketrans(
    {"\xad": "", "\u200b": "", "\ufeff": "", "\xa0": " ", "\u202f": " ", "\u2011": "-"}
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)


class Attachment(NamedTuple):
    """`content` is a file, or reads a message that its carrier has already taken apart."""

    name: str
    content: "bytes | Callable[[], Contents]"
    encoding: str | None = None


class Contents(NamedTuple):
    document: Document
    attachments: Sequence[Attachment] = ()


class Composer:
    """Blocks stand a blank line apart. A row is one line, with tabs between its cells."""

    def __init__(self) -> None:
        self.length = 0
        self.warnings: list[str] = []
        self._pieces: list[str] = []
        self._segments: list[Segment] = []
        self._in_table = False

    def block(self, text: str, kind: SegmentKind | None = None, gap: str = "\n\n") -> int:
        """Returns where the block starts. `gap` parts it from the one before."""
        if not (text := printed(text).strip("\n").rstrip()):
            return self.length
        start = self._append(text, gap)
        self._in_table = False
        if kind:
            self.mark(kind, start, self.length)
        return start

    def row(self, cells: Iterable[str], prefix: str = "") -> int:
        line = "\t".join(" ".join(printed(cell).split()) for cell in cells).rstrip()
        if not line:
            return self.length
        start = self.block(prefix + line, "row", "\n" if self._in_table else "\n\n")
        self._in_table = True
        return start

    def end_table(self) -> None:
        self._in_table = False

    def include(self, document: Document) -> None:
        """Another document's text, character for character, as the next block."""
        self.warnings += document.warnings
        if document.text.strip():
            start = self._append(document.text, "\n\n")
            for segment in document.segments:
                self.mark(segment.kind, start + segment.start, start + segment.end, segment.page)

    def mark(self, kind: SegmentKind, start: int, end: int, page: int | None = None) -> None:
        if start < end:
            self._segments.append(Segment(kind=kind, start=start, end=end, page=page))

    def document(self, title: str | None = None, reference_time: str | None = None) -> Document:
        return Document(
            text="".join(self._pieces),
            title=" ".join((title or "").split())[:256] or None,
            reference_time=reference_time,
            segments=sorted(self._segments, key=in_text_order),
            warnings=list(dict.fromkeys(self.warnings)),
        )

    def _append(self, text: str, gap: str) -> int:
        gap = gap if self.length else ""
        self._pieces += gap, text
        self.length += len(gap) + len(text)
        return self.length - len(text)


def printed(text: str) -> str:
    return text if text.isascii() else text.translate(_PRINTED)
