"""What TimeML cannot say, in processing instructions, which schemas and other tools pass over.

`<?timeloom 2 t3 id=order%2017 value=?>` says, in format 2, that the own id of the tag t3 is
"order 17" and that its value is unknown. Format 1 had the same pairs in the tag's `comment`.
"""

from collections.abc import Iterable, Mapping
from urllib.parse import quote, unquote

from lxml import etree

from timeloom_core.errors import InvalidInput

Element = etree._Element
Note = dict[str, str | None]

_TARGET, _FORMAT = "timeloom", "2"
_NAMED_BY = {"TIMEX3": "tid", "EVENT": "eid", "MAKEINSTANCE": "eiid", "TLINK": "lid"}


class Notes:
    """The notes of one file, by the tag that each is about."""

    def __init__(self, root: Element | None = None) -> None:
        self._by_name: dict[str, Note] = {}
        for instruction in () if root is None else root.iter(etree.ProcessingInstruction):
            if getattr(instruction, "target", None) == _TARGET:
                format, *words = (instruction.text or "").split() or [""]
                if format != _FORMAT or not words:
                    raise _unknown_format()
                self._by_name[words[0]] = _fields(words[1:])

    def __getitem__(self, element: Element) -> Note:
        comment = element.get("comment", "")
        if not comment.startswith(f"{_TARGET}/"):
            return self._by_name.get(_name(element), {})
        head, *pairs = comment.split()
        if head != f"{_TARGET}/1":
            raise _unknown_format()
        return _fields(pairs)

    def add(self, element: Element, fields: Mapping[str, object]) -> None:
        for name, held in fields.items():
            note = self._by_name.setdefault(_name(element), {})
            note[name] = None if held is None else str(held)

    def instructions(self) -> Iterable[Element]:
        for name, note in self._by_name.items():
            pairs = (f"{field}={quote(held or '', safe=':+')}" for field, held in note.items())
            yield etree.ProcessingInstruction(_TARGET, " ".join([_FORMAT, name, *pairs]))


def _name(element: Element) -> str:
    return element.get(_NAMED_BY[element.tag], "") if element.tag in _NAMED_BY else element.tag


def _fields(pairs: Iterable[str]) -> Note:
    return {name: unquote(held) or None for name, _, held in (p.partition("=") for p in pairs)}


def _unknown_format() -> InvalidInput:
    return InvalidInput(f"This file's notes are not in format 1 or {_FORMAT}. Upgrade Timeloom.")
