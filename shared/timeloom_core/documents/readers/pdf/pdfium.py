"""All that is asked of pdfium: the words of each page, and where they stand."""

import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_double, create_string_buffer
from itertools import repeat

import pypdfium2
from pypdfium2 import raw

from timeloom_core import deadline
from timeloom_core.documents.readers.contents import Attachment
from timeloom_core.documents.readers.limits import Allowance
from timeloom_core.documents.readers.pdf.types import Line, Page, Word
from timeloom_core.errors import InvalidInput

# pdfium is not thread-safe, even across documents.
_LOCK = threading.Lock()
# It joins the halves of a hyphenated word with one of these.
_HYPHEN = "\x02\ufffe"
_WORD = re.compile(rf"[^\s\0{_HYPHEN}]+[{_HYPHEN}]?")
_UNMAPPED = re.compile("[\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_BOLD = re.compile(rb"(?i)bold|black|cmbx")
# Programs put the name of the file, or of themselves, where the title belongs.
_FILE_NAME = re.compile(r"(?i)\.\w{2,4}$|^microsoft |^untitled|^\(anonymous\)|^\S*$")
_WRITTEN_ON = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP)


def load(data: bytes, allowance: Allowance) -> tuple[list[Page], str | None, list[Attachment]]:
    """The pages, the title and the attached files."""
    with _opened(data) as pdf:
        allowance.limits.hold(len(pdf), "pages", "max_pages")
        pages = []
        for index in range(len(pdf)):
            deadline.check()
            with closing(_flattened(pdf, index)) as page, closing(page.get_textpage()) as text:
                allowance.unpack(text.count_chars())
                pages.append(_page(page, text, index + 1))
        attached = map(pdf.get_attachment, range(pdf.count_attachments()))
        attachments = [Attachment(file.get_name(), bytes(file.get_data())) for file in attached]
        title = pdf.get_metadata_value("Title").strip()
        return pages, None if _FILE_NAME.search(title) else title, attachments


@contextmanager
def _opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    while not _LOCK.acquire(timeout=0.1):
        deadline.check()
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InvalidInput("This PDF is encrypted. Save it without its password.") from None
        raise InvalidInput("This PDF is damaged or cut short. Save or fetch it again.") from None
    finally:
        _LOCK.release()


def _flattened(pdf: pypdfium2.PdfDocument, index: int) -> pypdfium2.PdfPage:
    """What was typed into a form or stamped on a page is not its text until it is flattened."""
    page = pdf[index]
    kinds = set()
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    if kinds.isdisjoint(_WRITTEN_ON):
        return page
    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    page.close()
    return pdf[index]


def _page(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage, number: int) -> Page:
    codes = map(raw.FPDFText_GetUnicode, repeat(text.raw), range(text.count_chars()))
    characters = "".join(map(chr, codes))
    words = list(_words(text, characters))
    upright = Counter(angle for angle, _ in words).most_common(1)[0][0] if words else 0
    left, bottom, right, top = page.get_bbox()
    high, low = sorted(_turned(x, y, upright)[1] for x, y in ((left, bottom), (right, top)))
    lines: list[list[Word]] = []
    for word in (word for angle, word in words if abs(angle - upright) < 10):
        word = word._replace(y=word.y - high)
        if lines and _follows(lines[-1][-1], word):
            lines[-1].append(word)
        else:
            lines.append([word])
    sideways = " ".join(word.text for angle, word in words if abs(angle - upright) >= 10)
    drawn = list(page.get_objects()) if len(characters) < 1_000 else []
    pictures = [item for item in drawn if item.type == raw.FPDF_PAGEOBJ_IMAGE]
    paths = sum(item.type == raw.FPDF_PAGEOBJ_PATH for item in drawn)
    return Page(
        number,
        height=low - high,
        lines=[Line(line) for line in lines],
        footer=[sideways] if sideways else [],
        is_drawn_on=bool(pictures) or paths > 20,
        is_picture=any(math.prod(picture.get_px_size()) > 200_000 for picture in pictures),
        is_garbled=len(_UNMAPPED.findall(characters)) > 20 + len(characters) // 5,
    )


def _words(text: pypdfium2.PdfTextPage, characters: str) -> Iterator[tuple[int, Word]]:
    """Each with its angle, and placed as if the page were turned to read it."""
    handle, x, y = text.raw, c_double(), c_double()
    matrix, box, font = raw.FS_MATRIX(), raw.FS_RECTF(), create_string_buffer(128)
    for found in _WORD.finditer(characters):
        deadline.check()
        first, last = found.start(), found.end() - 1
        raw.FPDFText_GetMatrix(handle, first, matrix)
        raw.FPDFText_GetCharOrigin(handle, first, x, y)
        raw.FPDFText_GetLooseCharBox(handle, last, box)
        raw.FPDFText_GetFontInfo(handle, first, font, len(font), None)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)))
        size = abs(raw.FPDFText_GetFontSize(handle, first)) * math.hypot(matrix.c, matrix.d)
        left, baseline = _turned(x.value, y.value, angle)
        right = max(_turned(box.left, box.top, angle)[0], _turned(box.right, box.bottom, angle)[0])
        is_bold = bool(_BOLD.search(font.value))
        if word := _legible(found[0]):
            yield angle, Word(word, left, max(left, right), baseline, size or 1, is_bold)


def _legible(word: str) -> str:
    if word[-1] in _HYPHEN:
        word = f"{word[:-1]}-"
    if word.isascii() and word.isprintable():
        return word
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "•" if _UNMAPPED.fullmatch(word) else _UNMAPPED.sub("", word)


def _turned(x: float, y: float, degrees: int) -> tuple[float, float]:
    if not degrees:
        return x, -y
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cosine + y * sine, x * sine - y * cosine


def _follows(before: Word, word: Word) -> bool:
    return word.left >= before.left and abs(word.y - before.y) < 0.6 * max(word.size, before.size)
