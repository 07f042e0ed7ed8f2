"""PDF: words and their places, then lines, margins set aside, and paragraphs in reading order."""

from collections.abc import Sequence
from itertools import groupby

from timeloom_core.documents.readers.contents import Contents
from timeloom_core.documents.readers.limits import Allowance
from timeloom_core.documents.readers.pdf.margins import set_margins_aside
from timeloom_core.documents.readers.pdf.paragraphs import composed
from timeloom_core.documents.readers.pdf.pdfium import load
from timeloom_core.documents.readers.pdf.streams import measure_streams
from timeloom_core.documents.readers.pdf.types import Page

# A scan often bears a stamp or a few typed words.
_MOST_CHARACTERS_ON_A_SCAN = 200


def read_pdf(data: bytes, allowance: Allowance) -> Contents:
    measure_streams(data, allowance)
    pages, title, attachments = load(data, allowance)
    set_margins_aside(pages)
    composer = composed(pages)
    if scans := [page.number for page in pages if _is_scan(page)]:
        composer.warnings.append(
            f"There is no text layer on {_listed(scans)}. Run OCR on the file to have it read."
        )
    if garbled := [page.number for page in pages if page.is_garbled]:
        composer.warnings.append(
            f"The text layer of {_listed(garbled)} is garbled. Run OCR on the file to have it read."
        )
    return Contents(composer.document(title), attachments)


def _is_scan(page: Page) -> bool:
    characters = sum(len(line.text) for line in page.lines)
    if not characters:
        return page.is_drawn_on
    return page.is_picture and characters < _MOST_CHARACTERS_ON_A_SCAN


def _listed(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    names = (f"{run[0]}-{run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs)
    return f"page{'s' * (len(numbers) > 1)} {', '.join(names)}"
