"""The word lists of `data/`, by name: `signals.joint` is a table, and `signals.joint.range` a list.

A list is one string, split at white space. An underscore joins the words of a phrase, and
`<file.table.key>` includes another list, or a whole table.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

_DATA = Path(__file__).parent / "data"
_INCLUDE = re.compile(r"<(\w+\.\S+)>")


@cache
def tables(file: str) -> dict[str, dict[str, str]]:
    """A file as it is written."""
    return tomllib.loads((_DATA / f"{file}.toml").read_text("utf-8"))


@cache
def listed(name: str) -> tuple[str, ...]:
    """The words of a list, or of all the lists of a table, in order."""
    file, table, *key = name.split(".", 2)
    lists = tables(file)[table]
    words: list[str] = []
    for entry in (lists[key[0]] if key else " ".join(lists.values())).split():
        included = _INCLUDE.fullmatch(entry)
        words += listed(included[1]) if included else [entry.replace("_", " ")]
    return tuple(dict.fromkeys(words))


def word_set(name: str) -> frozenset[str]:
    return frozenset(listed(name))


def keys(table: str) -> list[str]:
    file, name = table.split(".")
    return list(tables(file)[name])


def roles(table: str) -> dict[str, str]:
    """For each word of a table, the key of the last list that holds it."""
    return {word: key for key in keys(table) for word in listed(f"{table}.{key}")}
