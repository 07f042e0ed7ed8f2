"""A mention while it is being normalised."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from timeloom_core.english.grammar import ASIDES, WORDS
from timeloom_core.english.lists import listed
from timeloom_core.english.sentences import ends_sentence, paragraph_before
from timeloom_core.english.signals import PREPOSITIONS
from timeloom_core.english.tense import PAST, ClauseTense, clause_tense
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_core.wire.recognize import Range
from timeloom_timex.mention import Mention
from timeloom_timex.normalise.anchors import Anchor
from timeloom_timex.normalise.context.surroundings import (
    NEAR,
    precedes_noun,
    signal,
    words_after,
    words_before,
)
from timeloom_timex.normalise.context.touching import (
    is_followed,
    is_led,
    whole_phrase,
    with_attached,
)
from timeloom_timex.normalise.parsing.parser import LONGEST_PHRASE
from timeloom_timex.normalise.parts import Parts

_POSSESSIVE, _CONTRACTED = listed("verbs.ending.possessive"), listed("verbs.ending.negative")
_NEGATORS = WORDS["negators"]
_NEGATOR_REACH = 10  # words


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
    runs_to: "Expression | None" = None  # the other end of the range that it begins
    days_later: int = 0  # -1 for "23:00" in "23:00 to 01:00 on 5 May"
    is_dayless: bool = False  # a time of habit, or one whose date cannot be read
    resolved: Anchor | None = None

    @classmethod
    def read(
        cls, id: str, mention: Mention, text: str, free: tuple[int, int] | None = None
    ) -> "Expression":
        """`free` is the text around the span that no other expression has taken."""
        start, end = mention.start, mention.end
        before, after = words_before(text, start), words_after(text, end)
        phrase = whole = text[start:end]
        if free and len(phrase) <= LONGEST_PHRASE:
            lead = text[max(free[0], start - NEAR) : start] if is_led(phrase, before) else ""
            trail = text[end : min(free[1], end + NEAR)] if is_followed(phrase, after) else ""
            whole = whole_phrase(phrase, lead, trail) if lead or trail else phrase
        parts = with_attached(whole[: LONGEST_PHRASE + 1], before, after)
        return cls(id, mention, text, phrase, parts, before, after)

    @cached_property
    def tense(self) -> ClauseTense | None:
        return clause_tense(self.text, self.mention.start, self.mention.end)

    @property
    def sentence_before(self) -> list[str]:
        """Those of `before` that are in its own sentence, the nearest first."""
        return list(takewhile(lambda word: not ends_sentence(word), reversed(self.before)))

    @property
    def sentence_after(self) -> list[str]:
        words = " ".join(self.after).split()
        return words[: next((n for n, word in enumerate(words, 1) if ends_sentence(word)), None)]

    @property
    def is_over(self) -> bool:
        """Whoever "left in May" or "did not pay until May" tells of a May that has come."""
        if self.tense not in PAST or signal(self.before) != "until":
            return self.tense in PAST
        words = paragraph_before(self.text, self.mention.start)[-_NEGATOR_REACH:]
        clause = takewhile(lambda word: word[-1] not in PUNCTUATION, reversed(words))
        return any(word in _NEGATORS or word.endswith(_CONTRACTED) for word in clause)

    @property
    def modifies_noun(self) -> bool:
        """As in "the May meeting" and "Friday's vote"."""
        if self.after and self.after[0].startswith(_POSSESSIVE):
            return True
        determiner = self.before and ASIDES.get(self.before[-1]) == "determiner"
        return bool(self.parts.period.definite or determiner) and precedes_noun(self.after)

    @property
    def opens_sentence(self) -> bool:
        """With its preposition, if it has one."""
        lead = self.before[:-1] if self.preposition else self.before
        return not lead or ends_sentence(lead[-1])

    @property
    def preposition(self) -> str | None:
        """The role of the preposition that governs it, as signals.toml names it."""
        return PREPOSITIONS.get(self.before[-1]) if self.before else None
