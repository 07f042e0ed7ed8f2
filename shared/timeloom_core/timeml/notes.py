"""What TimeML has no attribute for, kept in its `comment` attribute.

`comment="timeloom/1 id=order%2017 value="` says that the entity's own id is "order 17" and that its
value is unknown. Other tools see valid TimeML and ignore the note.
"""

from collections.abc import Mapping
from urllib.parse import quote, unquote

from timeloom_core.errors import InvalidInput

_PREFIX = "timeloom/"
_HEAD = f"{_PREFIX}1"


def write_note(fields: Mapping[str, object]) -> str | None:
    pairs = (f"{name}={quote('' if held is None else str(held))}" for name, held in fields.items())
    return " ".join([_HEAD, *pairs]) if fields else None


def read_note(comment: str | None) -> dict[str, str | None]:
    if comment is None or not comment.startswith(_PREFIX):
        return {}
    head, *pairs = comment.split()
    if head != _HEAD:
        raise InvalidInput(f"This file's comments are not in format {_HEAD}. Upgrade Timeloom.")
    return {name: unquote(held) or None for name, _, held in (p.partition("=") for p in pairs)}
