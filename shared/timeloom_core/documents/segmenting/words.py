"""The lists of `english/data/segments.toml`, as parts of regular expressions."""

import re

from timeloom_core.english.lists import listed


def any_of(*names: str) -> str:
    """A group that matches the longest phrase of these lists, in either case."""
    phrases = {phrase for name in names for phrase in listed(f"segments.{name}")}
    initials = re.escape("".join(sorted({phrase[0] for phrase in phrases})))
    choices = "|".join(
        r"\s{1,4}".join(map(re.escape, phrase.split()))
        for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    )
    # Most places fail on their first letter, which saves trying every phrase there.
    return f"(?i:(?=[{initials}])(?:{choices}))"
