"""A mention while it is being normalised."""

from dataclasses import dataclass, field
from functools import cached_property

from timeloom_core.english.grammar import ASIDES
from timeloom_core.english.lists import listed
from timeloom_core.english.signals import ATTACHED, FOLLOWERS, PREPOSITIONS
from timeloom_core.english.tense import ClauseTense, clause_tense
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_core.wire.recognize import Range
from timeloom_timex.mention import Mention
from timeloom_timex.normalise.anchors import Anchor
from timeloom_timex.normalise.context.surroundings import precedes_noun, words_after, words_before
from timeloom_timex.normalise.parsing.parser import LONGEST_PHRASE, parse
from timeloom_timex.normalise.parts import Amount, Parts

_POSSESSIVE = listed("verbs.ending.possessive")


@dataclass(eq=False)
class Expression:
    id: str
    mention: Mention
    text: str  # the whole document
    phrase: str
    parts: Parts
    before: list[str]
    after: list[str]
    assumptions: list[str] = field(default_factory=list)
    range: Range | None = None
    lender: str | None = None  # the id of the neighbour that supplied what the span leaves out
    follows: "Expression | None" = None  # the item before it in a range or list
    days_later: int = 0  # -1 for "23:00" in "23:00 to 01:00 on 5 May"
    resolved: Anchor | None = None

    @classmethod
    def read(cls, id: str, mention: Mention, text: str) -> "Expression":
        before, after = words_before(text, mention.start), words_after(text, mention.end)
        phrase = text[mention.start : mention.end]
        return cls(
            id,
            mention,
            text,
            phrase,
            _parse_whole(phrase[:LONGEST_PHRASE], before, after),
            before,
            after,
        )

    @cached_property
    def tense(self) -> ClauseTense | None:
        return clause_tense(self.text, self.mention.start, self.mention.end)

    @property
    def modifies_noun(self) -> bool:
        """As in "the May meeting" and "Friday's vote"."""
        if self.after and self.after[0].startswith(_POSSESSIVE):
            return True
        determiner = self.before and ASIDES.get(self.before[-1]) == "determiner"
        return bool(self.parts.definite or determiner) and precedes_noun(self.after)

    @property
    def preposition(self) -> str | None:
        """The role of the preposition that governs it, as signals.toml names it."""
        return PREPOSITIONS.get(self.before[-1]) if self.before else None


def _parse_whole(phrase: str, before: list[str], after: list[str]) -> Parts:
    """Parse a span with any word that belongs to it but lies outside: "two days" and "later"."""
    parts = parse(phrase)
    role = ATTACHED.get(before[-1]) if before else None
    if role in ("before", "hedge") or (role in ("frequency", "length_hedge") and parts.length):
        count = before[-2:-1] if role == "frequency" else []
        parts = parse(phrase := " ".join((*count, before[-1], phrase)))
    if after and (role := ATTACHED.get(word := after[0].rstrip(PUNCTUATION))):
        ends_clause = word != after[0] or len(after) == 1
        has_object = not ends_clause and (
            role == "final_direction" or FOLLOWERS.get(after[1]) == "comparison"
        )
        is_direction = role in ("direction", "final_direction") and not has_object
        if role != "after" and parts.unit and parts.definite and not (parts.pointer or parts.mod):
            parts = Parts(length=(Amount(1, parts.unit),))  # "the day" before something
        if role == "after" or (is_direction and parts.length and not parts.direction):
            parts = parse(f"{phrase} {word}")
    return parts
