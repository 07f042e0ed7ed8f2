"""Users' files: plain text or TimeML."""

import re
from pathlib import Path

from timeloom_core.documents.readers.formats import refuse_all_but_text
from timeloom_core.errors import InvalidInput
from timeloom_core.plain_text import decoded
from timeloom_core.timeml.types import AnnotatedText

_MARKUP = re.compile(r"\s*<(\?xml|!DOCTYPE TimeML|TimeML)")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InvalidInput(f"{error.strerror}.") from error


def read_document(data: bytes, encoding: str) -> AnnotatedText:
    refuse_all_but_text(data, "Save it as plain text.")
    text = decoded(data, encoding)
    if not _MARKUP.match(text):
        return AnnotatedText(text=text)

    from timeloom_core.timeml.reader import read_timeml

    return read_timeml(text)


def undecodable(encoding: str) -> InvalidInput:
    return InvalidInput(
        f"This is not {encoding} text. Name its encoding, as in --encoding cp1252 or utf-16."
    )
