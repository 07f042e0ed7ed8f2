"""Word's `.docx`, as it reads with its tracked changes accepted."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

from docx.opc.package import OpcPackage
from docx.opc.part import Part, XmlPart
from docx.oxml.parser import parse_xml
from lxml.etree import _Element as Element

from timeloom_core import deadline
from timeloom_core.documents.readers.contents import Attachment, Composer, Contents
from timeloom_core.documents.readers.limits import Allowance
from timeloom_core.documents.types import SegmentKind
from timeloom_core.errors import InvalidInput
from timeloom_core.wording import counted

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A fallback repeats, for older programs, the text box that precedes it.
_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
_NOTES = ("footnote", "endnote", "comment")
_KINDS_OF_STYLE: dict[str, SegmentKind] = {
    "heading": "heading", "title": "heading", "caption": "caption", "bibliography": "references",
    "toc": "references",
}  # fmt: skip
_OTHER_FOLDERS = {
    "xl": "an Excel file. Save it as .csv or PDF",
    "ppt": "a PowerPoint file. Save it as PDF",
    "mimetype": "an OpenDocument or EPUB file. Save it as .docx or PDF",
}


def read_word(data: bytes, allowance: Allowance) -> Contents:
    _check_package(data, allowance)
    main = OpcPackage.open(BytesIO(data)).main_document_part
    body = _root(main)
    writer = _Writer(main)
    writer.margins("header")
    start = writer.composer.length
    writer.blocks(body)
    if writer.composer.length == start and any(_related(main, "image")):
        writer.composer.warnings.append("It holds only pictures. Run OCR on them first.")
    writer.margins("footer")
    if deleted := sum(1 for _ in body.iterfind(f".//{_W}del/{_W}r")):
        writer.composer.warnings.append(
            f"Tracked changes are read as accepted, without {counted(deleted, 'deletion')}."
        )
    embedded = [
        Attachment(PurePosixPath(part.partname).name, part.blob)
        for relation in ("aFChunk", "package", "oleObject")
        for part in _related(main, relation)
    ]
    return Contents(writer.composer.document(writer.title), embedded)


def _check_package(data: bytes, allowance: Allowance) -> None:
    package = ZipFile(BytesIO(data))
    members = package.infolist()
    folders = {member.filename.partition("/")[0] for member in members}
    if "word" not in folders:
        kinds = (kind for folder, kind in _OTHER_FOLDERS.items() if folder in folders)
        raise InvalidInput(f"This is {next(kinds, 'a zip archive. Unpack it first')}.")
    allowance.unpack(sum(m.file_size for m in members if "/media/" not in m.filename))
    allowance.limits.hold(sum(m.file_size for m in members), "bytes unpacked", "max_file_bytes")
    for member in members:
        if "/media/" not in member.filename:
            allowance.parse(package.read(member))


class _Writer:
    def __init__(self, main: Part) -> None:
        self.composer = Composer()
        self.title: str | None = None
        self._main = main
        self._styles = {
            style.get(f"{_W}styleId"): _value(style, "name").lower()
            for part in _related(main, "styles")
            for style in _root(part)
        }
        self._notes = {
            (f"{kind}Reference", note.get(f"{_W}id")): note
            for kind in _NOTES
            for part in _related(main, f"{kind}s")
            for note in _root(part)
        }
        # Notes and text boxes follow the paragraph or table that they belong to.
        self._waiting: list[Element] = []

    def margins(self, kind: str) -> None:
        texts = (self._text(_root(part)).strip() for part in _related(self._main, kind))
        for text in dict.fromkeys(texts):
            self.composer.block(text, "margin")
        self._write_waiting()

    def blocks(self, container: Element) -> None:
        for element in container:
            deadline.check()
            match _name(element):
                case "p":
                    self._paragraph(element)
                    self._write_waiting()
                case "tbl":
                    self.blocks(element)
                    self.composer.end_table()
                    self._write_waiting()
                case "tr" if _is_data(cells := list(_cells(element))):
                    self.composer.row(map(self._text, cells))
                case name if name not in _SKIPPED:
                    self.blocks(element)

    def _paragraph(self, paragraph: Element) -> None:
        text = self._text(paragraph).strip()
        style = self._styles.get(_value(paragraph, f"pPr/{_W}pStyle"), "")
        kind = _KINDS_OF_STYLE.get(style.partition(" ")[0])
        if style == "title":
            self.title = self.title or text
        self.composer.block(text, kind)

    def _write_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        for container in waiting:
            self.blocks(container)

    def _text(self, container: Element) -> str:
        return "".join(self._pieces(container))

    def _pieces(self, container: Element) -> Iterator[str]:
        for element in container:
            name = _name(element)
            if name == "t":
                yield element.text or ""
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name == "txbxContent":
                self._waiting.append(element)
            elif (key := (name, element.get(f"{_W}id"))) in self._notes:
                self._waiting.append(self._notes.pop(key))
            elif name not in _SKIPPED:
                yield from self._pieces(element)
                if name == "p":
                    yield "\n"


def _cells(container: Element) -> Iterator[Element]:
    for element in container:
        yield from [element] if _name(element) == "tc" else _cells(element)


def _is_data(cells: list[Element]) -> bool:
    """A cell that holds a table, or stands alone, only lays out the page."""
    return len(cells) > 1 and all(cell.find(f"{_W}tbl") is None for cell in cells)


def _related(part: Part, relation: str) -> Iterator[Part]:
    for link in part.rels.values():
        if link.reltype.endswith(f"/{relation}") and not link.is_external:
            yield link.target_part


def _root(part: Part) -> Element:
    return part.element if isinstance(part, XmlPart) else parse_xml(part.blob)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _value(element: Element, path: str) -> str:
    child = element.find(_W + path)
    return "" if child is None else child.get(f"{_W}val", "")
