"""The word lists of `data/`, by name: `signals.joint` is a table, and `signals.joint.range` a list.

A list is one string, split at white space. An underscore joins the words of a phrase, and
`<file.table.key>` includes another list, or a whole table.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

_DATA = Path(__file__).parent / "data"
_INCLUDE = re.compile(r"<(\w+(?:\.[\w-]+)+)>")


@cache
def listed(name: str) -> tuple[str, ...]:
    """The words of a list, or of all the lists under a table, in order."""
    return tuple(dict.fromkeys(word for word, _ in keyed(name)))


def word_set(name: str) -> frozenset[str]:
    return frozenset(listed(name))


def roles(table: str) -> dict[str, str]:
    """For each word under a table, the key of the last list that holds it."""
    return dict(keyed(table))


def keys(table: str) -> list[str]:
    return list(_find(table))


def keyed(name: str) -> Iterator[tuple[str, str]]:
    """Each word under a name, with the key of its list. An unknown name is a `KeyError`."""
    return _walk(name.rpartition(".")[2], _find(name))


def included(entries: Iterable[str]) -> Iterator[str]:
    """The entries, with each `<file.table.key>` replaced by its words, phrases still joined."""
    for entry in entries:
        if name := _INCLUDE.fullmatch(entry):
            yield from (word.replace(" ", "_") for word in listed(name[1]))
        else:
            yield entry


def _walk(key: str, node: str | dict[str, Any]) -> Iterator[tuple[str, str]]:
    if isinstance(node, str):
        yield from ((word.replace("_", " "), key) for word in included(node.split()))
    else:
        for branch in node.items():
            yield from _walk(*branch)


def _find(name: str) -> Any:
    file, *path = name.split(".")
    node: Any = _read(file)
    for key in path:
        if isinstance(node, str) or key not in node:
            raise KeyError(name)
        node = node[key]
    return node


@cache
def _read(file: str) -> dict[str, Any]:
    path = _DATA / f"{file}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
