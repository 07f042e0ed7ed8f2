"""Web pages and HTML mail, as a browser would lay their text out."""

import re

from lxml import etree

from timeloom_core import deadline
from timeloom_core.documents.readers.contents import Composer
from timeloom_core.documents.types import Document, SegmentKind
from timeloom_core.errors import OverLimit

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = {
    *_HEADINGS, "address", "article", "aside", "blockquote", "body", "caption", "center", "dd",
    "details", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header",
    "hr", "legend", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "td",
    "th", "tr", "ul",
}  # fmt: skip
_UNSEEN = {"title", "script", "style", "template", "svg", "select", "xml", "ix:header"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_KINDS: dict[str, SegmentKind] = {"figcaption": "caption", "caption": "caption", "nav": "margin"}
_KINDS_OF_ROLE: dict[str, SegmentKind] = {
    "navigation": "margin", "contentinfo": "margin", "doc-bibliography": "references",
    "references": "references", "bibliography": "references",
}  # fmt: skip
_DEEPEST_QUOTE = 50
_SPACES = re.compile(r"[ \t\r\n\f]+")
_BLANK_LINES = re.compile(r"\n{3,}")


def read_html(html: str, *, is_mail: bool = False) -> Document:
    """In mail, a `div` is a line, and each level of quotation opens its lines with `>`."""
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # libxml2 drops what follows the closing tag, where gateways and mailing lists add their own.
    root = etree.fromstring(re.sub(r"(?i)</(html|body)\s*>", "", html).encode(), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise OverLimit("Its markup is nested too deeply to be read.")
    if root is None:
        return Document(text="")
    page = _Page(is_mail)
    page.read(root)
    heading = root.find(".//h1")
    title = root.findtext("head/title") or ("" if heading is None else _text_of(heading))
    return page.composer.document(title)


class _Page:
    def __init__(self, is_mail: bool) -> None:
        self.composer = Composer()
        self._is_mail = is_mail
        self._pieces: list[str] = []
        self._cells: list[str] = []
        self._row: etree._Element | None = None
        self._marked: list[tuple[etree._Element, SegmentKind, list[int]]] = []
        self._quotes = self._last_quotes = self._preformatted = 0

    def read(self, root: etree._Element) -> None:
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            deadline.check()
            if event == "end":
                if not _is_unseen(element):
                    self._close(element)
                self._write(element.tail)
            elif _is_unseen(element):
                walk.skip_subtree()
            else:
                self._open(element)
                self._write(element.text)
        self._end_block()

    def _open(self, element: etree._Element) -> None:
        if element.tag == "br":
            self._pieces.append("\n")
        elif element.tag == "sup" and self._pieces and _is_number(element):
            self._pieces.append(" ")  # a note's number is no part of the year before it
        elif element.tag in _BLOCKS:
            self._part(element)
            if self._row is None and (kind := _kind(element)):
                self._marked.append((element, kind, []))
            if self._row is None and element.tag == "tr" and _is_data(element):
                self._row = element
            self._nest(element, 1)

    def _close(self, element: etree._Element) -> None:
        if element is self._row:
            self._began(self.composer.row([*self._cells, self._taken()], _marks(self._quotes)))
            self._row, self._cells = None, []
        elif self._row is not None and element.tag in ("td", "th"):
            self._cells.append(self._taken())
        elif element.tag in _BLOCKS:
            self._part(element)
            self._nest(element, -1)
        if self._marked and self._marked[-1][0] is element:
            _, kind, starts = self._marked.pop()
            if starts:
                self.composer.mark(kind, starts[0], self.composer.length)
                self._began(starts[0])

    def _nest(self, element: etree._Element, step: int) -> None:
        if element.tag == "pre":
            self._preformatted += step
        elif element.tag == "blockquote" and self._is_mail:
            self._quotes += step
        elif element.tag == "table":
            self.composer.end_table()

    def _part(self, element: etree._Element) -> None:
        if self._row is not None:
            self._pieces.append(" ")
        elif not (self._is_mail and element.tag == "div") or _kind(element):
            self._end_block()
        elif self._pieces and self._pieces[-1] != "\n":
            self._pieces.append("\n")

    def _write(self, text: str | None) -> None:
        if text and self._preformatted:
            self._pieces.append(text.replace("\r\n", "\n"))
        elif text and (text.strip() or (self._pieces and self._pieces[-1] != "\n")):
            self._pieces.append(_SPACES.sub(" ", text))

    def _taken(self) -> str:
        text, self._pieces = "".join(self._pieces), []
        return text

    def _end_block(self) -> None:
        if not (text := self._taken()).strip():
            return
        if not self._preformatted:
            lines = (" ".join(line.split()) for line in text.split("\n"))
            text = _BLANK_LINES.sub("\n\n", "\n".join(lines))
        marks = _marks(self._quotes)
        text = "\n".join((marks + line).rstrip() for line in text.strip("\n").split("\n"))
        between = _marks(min(self._quotes, self._last_quotes)).rstrip()
        self._began(self.composer.block(text, gap=f"\n{between}\n"))
        self._last_quotes = self._quotes

    def _began(self, start: int) -> None:
        if self._marked:
            self._marked[-1][2].append(start)


def _marks(quotes: int) -> str:
    return "> " * min(quotes, _DEEPEST_QUOTE)


def _is_number(element: etree._Element) -> bool:
    return next(iter(element.itertext()), "").strip().isdigit()


def _is_unseen(element: etree._Element) -> bool:
    return (
        element.tag in _UNSEEN
        or "hidden" in element.attrib
        or bool(_HIDDEN.search(element.get("style", "")))
    )


def _kind(element: etree._Element) -> SegmentKind | None:
    if element.tag in _HEADINGS:
        return "heading"
    if element.tag == "pre" and element.find("code") is not None:
        return "code"
    roles = f"{element.get('role', '')} {element.get('class', '')}".split()
    named = (_KINDS_OF_ROLE[role] for role in roles if role in _KINDS_OF_ROLE)
    return next(named, _KINDS.get(element.tag))


def _is_data(row: etree._Element) -> bool:
    """Tables also lay out whole pages and letters, whose paragraphs must not become one line."""
    if len(row) < 2 or next(row.iter("table", "blockquote", "h1", "h2"), None) is not None:
        return False
    return all(sum(1 for _ in cell.iter("p", "br")) < 8 for cell in row)


def _text_of(element: etree._Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)
