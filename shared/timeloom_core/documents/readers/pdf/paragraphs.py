"""Lines into paragraphs, which may run on into the next column or page."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from timeloom_core import deadline
from timeloom_core.documents.readers.contents import Composer
from timeloom_core.documents.readers.pdf.hyphens import Spelling
from timeloom_core.documents.readers.pdf.order import Row, in_reading_order
from timeloom_core.documents.readers.pdf.types import Line, Page
from timeloom_core.documents.types import SegmentKind

_BULLET = re.compile(r"^[•●○◦▪■‣] ?")
_ITEM = re.compile(r"[•●○◦▪■‣]|[-–*] |\(?\d{1,3}[.)] [A-Z]")
# A label, a time or a date that opens a line of a header or a log.
_LABEL = re.compile(r"[A-Z][\w-]{0,12}: |[\[~]?\d\d?:\d\d|\[?\d{4}-\d\d-\d\d")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]]*\d{0,2}$")


@dataclass
class _Block:
    kind: SegmentKind | None
    # The text that each page gives it. A row has its cells here.
    pieces: list[tuple[int, str]] = field(default_factory=list)


def composed(pages: Sequence[Page]) -> Composer:
    composer = Composer()
    stretches: list[tuple[int, int, int]] = []
    for block in _Typesetting(pages).blocks():
        if block.kind == "row":
            start = composer.row(text for _, text in block.pieces)
            stretches.append((block.pieces[0][0], start, composer.length))
            continue
        starts: list[int] = []
        gap = "\n\n"
        for number, pieces in groupby(block.pieces, lambda piece: piece[0]):
            text = "".join(text for _, text in pieces)
            starts.append(composer.block(text, gap=gap))
            stretches.append((number, starts[-1], composer.length))
            gap = text[len(text.rstrip()) :]
        if block.kind:
            composer.mark(block.kind, starts[0], composer.length)
    for number, run in groupby(stretches, lambda stretch: stretch[0]):
        on_page = list(run)
        composer.mark("page", on_page[0][1], on_page[-1][2], number)
    return composer


class _Typesetting:
    """The habits of one document: its type size, its line spacing and its spelling."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._pages = pages
        lines = [line for page in pages for line in page.lines]
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[round(line.size, 1)] += len(line.words)
        self._size = max(sizes, key=lambda size: sizes[size], default=0)
        wrapped = (
            round(b.y - a.y) for a, b in pairwise(lines) if b.y > a.y and b.text[0].islower()
        )
        self._spacing = next(iter(Counter(wrapped).most_common(1)), (1.3 * self._size,))[0]
        self._spelling = Spelling(line.text for line in lines)

    def blocks(self) -> Iterator[_Block]:
        """Margins and footnotes wait until the sentence that they interrupt has ended."""
        paragraph: list[tuple[Page, Line]] = []
        waiting: list[_Block] = []
        for page in self._pages:
            deadline.check()
            body, notes = self._notes_apart(list(in_reading_order(page.lines)))
            waiting += _margin(page, page.header)
            for item in body:
                if not (
                    paragraph
                    and isinstance(item, Line)
                    and self._runs_on(*paragraph[-1], page, item)
                ):
                    yield from self._paragraph(paragraph)
                    yield from self._placed(waiting, paragraph)
                    paragraph, waiting = [], []
                if isinstance(item, Line):
                    paragraph.append((page, item))
                else:
                    cells = ([(page, line) for line in cell] for cell in item)
                    yield _Block(
                        "row",
                        [(page.number, "".join(t for _, t in self._joined(c))) for c in cells],
                    )
            waiting += [*self._notes(page, notes), *_margin(page, page.footer)]
        yield from self._paragraph(paragraph)
        yield from self._placed(waiting, paragraph)

    def _placed(self, waiting: list[_Block], after: list[tuple[Page, Line]]) -> Iterator[_Block]:
        """A margin that has waited counts to the page that the text has reached."""
        reached = after[-1][0].number if after else 0
        for block in waiting:
            if block.kind == "margin":
                block.pieces = [(max(number, reached), text) for number, text in block.pieces]
            yield block

    def _notes_apart(self, items: list[Line | Row]) -> tuple[list[Line | Row], list[Line]]:
        """Footnotes are the small print that ends a page, from a line that opens with a mark."""
        cut, notes = len(items), []
        for index in reversed(range(1, len(items))):
            line = items[index]
            if not isinstance(line, Line) or line.size > 0.93 * self._size:
                break
            notes.append(line)
            if line.text[0] in "0123456789*†":
                cut = index
        return items[:cut], notes[: len(items) - cut][::-1]

    def _notes(self, page: Page, lines: Sequence[Line]) -> Iterator[_Block]:
        note: list[tuple[Page, Line]] = []
        for line in lines:
            if note and not self._runs_on(*note[-1], page, line):
                yield from self._paragraph(note)
                note = []
            note.append((page, line))
        yield from self._paragraph(note)

    def _paragraph(self, lines: list[tuple[Page, Line]]) -> Iterator[_Block]:
        if lines:
            is_heading = len(lines) < 3 and all(self._stands_out(line) for _, line in lines)
            yield _Block("heading" if is_heading else None, list(self._joined(lines)))

    def _stands_out(self, line: Line) -> bool:
        return line.is_bold or line.size > 1.15 * self._size

    def _runs_on(self, page: Page, above: Line, next_page: Page, line: Line) -> bool:
        is_lower = line.text[0].islower()
        is_open = not _SENTENCE_END.search(above.text)
        is_full = _is_full(page, above, line)
        if _ITEM.match(line.text) and not (is_open and is_full and line.text[0].isdigit()):
            return False
        if not is_lower and self._stands_out(above) != self._stands_out(line):
            return False
        if abs(above.size - line.size) > 0.25 * line.size:
            return False
        drop = line.y - above.y
        if page is not next_page or drop < 0:
            return is_open and (is_lower or (is_full and not _LABEL.match(line.text)))
        if is_full and is_open and is_lower:
            return drop < 3 * line.size
        if drop > 1.2 * self._spacing * max(line.size / self._size, 1):
            return False
        if is_full:
            return is_open or line.left < above.left + line.size
        return is_lower or (is_open and drop < 1.7 * line.size)

    def _joined(self, lines: Sequence[tuple[Page, Line]]) -> Iterator[tuple[int, str]]:
        for (page, line), (_, below) in pairwise(lines):
            text = _BULLET.sub("", line.text)
            if text.endswith("\xad") or (text.endswith("-") and text[-2:-1].isalnum()):
                is_broken = self._spelling.is_one_word(line.words[-1].text[:-1], below.text)
                yield page.number, text[:-1] if is_broken else text
            elif below.text[0].islower() or (
                _is_full(page, line, below) and not _LABEL.match(below.text)
            ):
                yield page.number, f"{text} "
            else:
                yield page.number, f"{text}\n"
        yield lines[-1][0].number, _BULLET.sub("", lines[-1][1].text)


def _margin(page: Page, lines: Sequence[str]) -> list[_Block]:
    return [_Block("margin", [(page.number, "\n".join(lines))])] if lines else []


def _is_full(page: Page, line: Line, below: Line) -> bool:
    """Whether the next word would not have fitted on the line."""
    if line.right - line.left < 12 * line.size:
        return False
    ends = sorted(o.right for o in page.lines[:200] if abs(o.left - line.left) < 4 * line.size)
    word = below.words[0]
    return (
        line.right + word.right - word.left + 1.5 * line.size > (ends or [0])[len(ends) * 9 // 10]
    )
