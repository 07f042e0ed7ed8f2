"""A long reply as JSON, the same as pydantic writes it, but a few entities at a time.

One call for a whole book would hold the interpreter's lock too long. It would also copy the whole
several times over, and so much fresh memory costs more for each row than a little does.
"""

from collections.abc import Iterator

from pydantic import BaseModel
from pydantic_core import to_json

_ITEMS = 64


def json_pieces(model: BaseModel, indent: int | None = None) -> Iterator[bytes]:
    """Each is whole UTF-8, to be joined as bytes or as text."""
    mark = b"{"
    for name, held in vars(model).items():
        is_long = isinstance(held, list) and len(held) > _ITEMS
        parts = (
            [held[at : at + _ITEMS] for at in range(0, len(held), _ITEMS)] if is_long else [held]
        )
        for number, part in enumerate(parts, 1):
            member = to_json({name: part}, indent=indent)[1:-1].rstrip()
            if number > 1:
                member = member.partition(b"[")[2]
            yield mark + (member if number == len(parts) else member[:-1].rstrip())
            mark = b","
    yield b"}" if indent is None else b"\n}"
