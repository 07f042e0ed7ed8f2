"""The words of `english/data/segments.toml`, as lists and as parts of regular expressions."""

import re
import tomllib
from importlib.resources import files

_TABLES = tomllib.loads((files("timeloom_core.english") / "data/segments.toml").read_text("utf-8"))


def listed(table: str, role: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in _TABLES[table][role].split(",")]


def any_of(table: str, *roles: str) -> str:
    """A group that matches the longest of these phrases, in either case."""
    phrases = sorted({p for role in roles for p in listed(table, role)}, key=lambda p: (-len(p), p))
    initials = re.escape("".join(sorted({phrase[0] for phrase in phrases})))
    choices = "|".join(r"\s{1,4}".join(map(re.escape, phrase.split())) for phrase in phrases)
    # Most places fail on their first letter, which saves trying every phrase there.
    return f"(?i:(?=[{initials}])(?:{choices}))"
