"""A mailbox, a message at a time. The standard `mailbox` reads only from a path."""

import re
from collections.abc import Iterable, Iterator

# Not every program escapes a body line that opens with "From", so the time must be there too.
_SEPARATOR = re.compile(rb"(\xef\xbb\xbf)?From \S+ .{0,60}\d:\d\d")
_ESCAPED = re.compile(rb">+From ")


def messages(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Each piece holds whole lines."""
    message: list[bytes] = []
    for line in (line for piece in pieces for line in piece.splitlines(keepends=True)):
        if not _SEPARATOR.match(line):
            message.append(line[1:] if _ESCAPED.match(line) else line)
        elif message:
            yield b"".join(message)
            message = []
    if message:
        yield b"".join(message)
