"""The words that shape clauses and say whether an event happened, as the rules consult them."""

from typing import cast

from timeloom_core.english.lists import keys, listed, roles, word_set
from timeloom_core.timeml.types import Factuality

Cues = dict[str, Factuality]

OPENERS = roles("grammar.openers")
ASIDES = roles("grammar.aside")
WORDS = {
    name: word_set(f"{table}.{name}")
    for table in ("grammar.words", "factuality.words", "signals.clause")
    for name in keys(table)
}
DATE_NAMES = frozenset(
    (
        *listed("calendar.weekday.full"),
        *listed("calendar.month.full"),
        *(f"{month}." for month in listed("calendar.month.short")),
    )
)
CUES = {
    place: cast(Cues, roles(f"factuality.{place}"))
    for place in keys("factuality")
    if place != "words"
}


def cue_at(cues: Cues, lemmas: list[str], index: int) -> Factuality | None:
    """The cue of the two-word phrase that ends at `index`, or else of the word there."""
    return cues.get(f"{lemmas[index - 1]} {lemmas[index]}") or cues.get(lemmas[index])
