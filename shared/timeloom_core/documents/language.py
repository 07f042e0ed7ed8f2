"""Telling when a text is not English, from a sample of it."""

import re

from timeloom_core.english.lists import listed

_SAMPLE = 1500  # characters
_FEWEST_WORDS = 6
_LAST_LATIN = "\u024f"
_ENGLISH, _OTHER = (frozenset(listed(f"segments.language.{role}")) for role in ("english", "other"))
_COMMONEST = f" {listed('segments.language.english')[0]} "
_LETTER = re.compile(r"[^\W\d_]")


def is_foreign(text: str) -> bool:
    """Its opening and its middle must agree, since English may quote or cite at length."""
    middle = max(len(text) - _SAMPLE, 0) // 2
    return _is_foreign(text[middle : middle + _SAMPLE]) and _is_foreign(text[:_SAMPLE])


def _is_foreign(sample: str) -> bool:
    """It takes signs of another language. A table or a log merely lacks those of English."""
    is_ascii = sample.isascii()
    if (is_ascii and len(sample) < 150) or sample.count(_COMMONEST) > len(sample) // 400:
        return False
    if not is_ascii:
        letters = _LETTER.findall(sample)
        if sum(letter > _LAST_LATIN for letter in letters) > max(len(letters) // 2, 20):
            return True
    words = sample.split()
    other = [word for word in words if word in _OTHER]
    english = sum(word.lower() in _ENGLISH for word in words)
    return len(other) >= max(_FEWEST_WORDS, 2 * english, len(words) / 12) and len(set(other)) > 3
