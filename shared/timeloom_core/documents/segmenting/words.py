"""The lists of `english/data/segments.toml`, as parts of regular expressions."""

import re
from collections.abc import Iterable
from itertools import groupby

from timeloom_core.english.lists import listed


def any_of(*names: str, file: str = "segments") -> str:
    """A group that matches the longest phrase of these lists, in either case."""
    return _tree({phrase for name in names for phrase in listed(f"{file}.{name}")})


def _tree(phrases: Iterable[str]) -> str:
    """Phrases that begin alike share a branch, so most places fail at the first letter."""
    branches = []
    for initial, alike in groupby(sorted(phrases), key=lambda phrase: phrase[0]):
        rests = sorted((phrase[1:] for phrase in alike), key=len, reverse=True)
        choices = "|".join(r"\s{1,4}".join(map(re.escape, rest.split(" "))) for rest in rests)
        branches.append(f"[{re.escape(initial + initial.upper())}](?i:{choices})")
    return f"(?:{'|'.join(branches)})"
