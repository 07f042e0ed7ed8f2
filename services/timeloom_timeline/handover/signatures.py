"""How an export is known by its first bytes, so that it is never mistaken for a source."""

import io
import re
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

OPENING = 512

# Office files are zips. Ours carry this time and not the clock's, until someone edits them.
_PACKED_AT = (2000, 2, 29, 12, 34, 56)
_SIGNATURE = re.compile(
    rb"""PK\x03\x04.{6}\x5c\x64\x5d\x28
    | \xef\xbb\xbforder,date,text,who,marks,
    | BEGIN:VCALENDAR.*PRODID:-//Timeloom//
    | <!doctype\ html>.*<meta\ name="generator"\ content="Timeloom">
    | \{\s*"title":\s*\{\s*"text":\s*\{\s*"headline":\ "Chronology",\s*"text":\ "[\d,]+\ fact
    | Chronology\ \ [\d,]+\ facts?\ from""",
    re.DOTALL | re.VERBOSE,
)
_CHRONOLOGY_FILE = re.compile(rb'\W*"format":\s*\d+,.*"documents":', re.DOTALL)


def is_chronology_file(opening: bytes) -> bool:
    return _CHRONOLOGY_FILE.match(opening[:OPENING]) is not None


def is_export(opening: bytes) -> bool:
    """True of every format but the chronology file itself."""
    return _SIGNATURE.match(opening[:OPENING]) is not None


def repacked(archive: io.BytesIO) -> bytes:
    """An Office file that is known as ours, and has the same bytes on every run."""
    packed = io.BytesIO()
    with ZipFile(archive) as source, ZipFile(packed, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name, _PACKED_AT), source.read(name), ZIP_DEFLATED)
    return packed.getvalue()
