"""Telling when two wordings name the same origin: "the Closing Date" and "closing"."""

from functools import lru_cache
from typing import Literal

from timeloom_core.english.lists import listed, roles
from timeloom_core.english.phrases import phrases, pieces

BIRTH, HEREOF, SURGERY = "birth", "hereof", "surgery"

_LIKE = roles("offsets.like")
# Names that a text may mean without using them: "hospital day 5" counts from the admission.
IMPLIED = {BIRTH, HEREOF, *_LIKE.values()}
_SURGERY_ENDINGS = listed("offsets.mention.surgery_endings")
_STEM = 6  # letters that "transplanted" and "transplantation" must share
_NEAR = 30  # characters

# What an amount counts from when nothing says: "at age 34", "a 2-month history of", "on day 5" or
# "at the 6-month follow-up", and "3 days later".
Unsaid = Literal["birth", "telling", "baseline", "story"]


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


@lru_cache(maxsize=16384)
def family_of(word: str, lemma: str = "") -> str:
    """What the lower-case words for one event have in common."""
    if word.endswith(_SURGERY_ENDINGS):
        return SURGERY
    return _LIKE.get(word) or _LIKE.get(lemma) or (lemma or word).removesuffix("e")[:_STEM]


def unsaid_origin(text: str, start: int, end: int) -> Unsaid:
    if is_age(text[start:end]):
        return "birth"
    own, after = pieces(text, start, end), pieces(text, end, end + _NEAR)
    if phrases("offsets.words.history").at(after, 0):
        return "telling"
    steps = (
        phrases(f"offsets.{name}") for name in ("direction.alone", "single.after", "single.before")
    )
    if any(step.among(own) for step in steps) or phrases("offsets.direction.alone").at(after, 0):
        return "story"
    before = pieces(text, start - _NEAR, start)
    lead = phrases("offsets.lead").before(
        before, phrases("offsets.words.padding").skip_back(before, len(before))
    )
    is_step = lead is not None and lead.key in ("after", "within", "in")
    return (
        "story" if is_step and not phrases("offsets.words.follow_up").among(after) else "baseline"
    )


def is_age(wording: str) -> bool:
    return phrases("offsets.words.age").among(pieces(wording))
