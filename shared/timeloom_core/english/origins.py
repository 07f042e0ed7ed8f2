"""Telling when two wordings name the same origin: "the Closing Date" and "closing"."""

from functools import lru_cache

from timeloom_core.english.lists import roles
from timeloom_core.english.phrases import phrases, pieces

BIRTH, HEREOF = "birth", "hereof"

_LIKE = roles("offsets.like")


@lru_cache(maxsize=4096)
def name_of(wording: str) -> str:
    """Without case, articles or "date", and with one word for all that are like it."""
    words, idle = pieces(wording), phrases("offsets.name.idle")
    kept, index = [], idle.skip(words, 0)
    while index < len(words):
        if words[index].text.isalnum():
            kept.append(words[index].text)
        index = idle.skip(words, index + 1)
    name = " ".join(kept)
    return _LIKE.get(name, name)


def is_age(wording: str) -> bool:
    return phrases("offsets.words.age").among(pieces(wording))
