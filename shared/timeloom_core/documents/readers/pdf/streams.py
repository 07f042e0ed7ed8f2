"""pdfium unpacks a stream whole, however large, so the streams are measured before it sees them."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from timeloom_core import deadline
from timeloom_core.documents.readers.limits import Allowance
from timeloom_core.errors import OverLimit

_STREAM = re.compile(rb">>\s{0,9}stream\r?\n")
_PICTURE = re.compile(rb"/Subtype\s*/Image")
_LONGEST_DICTIONARY = 4_096
_MOST_TEXTS = 200_000
_STEP = 2**14


def measure_streams(data: bytes, allowance: Allowance) -> None:
    position = 0
    while found := _STREAM.search(data, position):
        before = data[max(position, found.start() - _LONGEST_DICTIONARY) : found.start()]
        dictionary = before.rpartition(b" obj")[2]
        position = data.find(b"endstream", found.end()) % (len(data) + 1)
        if _PICTURE.search(dictionary):
            continue
        pieces: Iterable[bytes] = [data[found.end() : position]]
        for _ in range(min(dictionary.count(b"/Fl"), 8)):
            pieces = _inflated(pieces)
        texts = 0
        with suppress(zlib.error):
            for piece in pieces:
                deadline.check()
                allowance.unpack(len(piece))
                texts += piece.count(b"Tj") + piece.count(b"TJ")
                if texts > _MOST_TEXTS:
                    raise OverLimit(f"A page has over {_MOST_TEXTS:,} pieces of text. Remove it.")


def _inflated(pieces: Iterable[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    steps = ((p[i : i + _STEP] for i in range(0, len(p), _STEP)) for p in pieces)
    for step in chain.from_iterable(steps):
        yield inflater.decompress(step)
        if inflater.eof:
            return
