"""Bounds from a dated event nearby: "resigned on Monday after X" bounds X."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from timeloom_core.english.signals import SIGNALS
from timeloom_timeline.dating.claims import Claim, Dating
from timeloom_timeline.drafting.dates import Date
from timeloom_timeline.drafting.draft import Draft

_STATED = 0.95
_NOUN_REACH = 3  # words from "after" to its noun


class Order(NamedTuple):
    earlier: int
    later: int
    chance: float


def stated_orders(draft: Draft) -> Iterator[Order]:
    """As in "Long after his death, a bridge was built": a clause's verb against a noun."""
    lemmas, tags, sentences = draft.tokens.lemmas, draft.tokens.tags, draft.sentences
    for row in draft.events:
        word = draft.last_words[row]
        if not tags[word].startswith("NN"):
            continue
        signal = word - 1
        while signal > max(word - _NOUN_REACH, 0) and tags[signal] in ("DT", "PRP$", "JJ"):
            signal -= 1
        if (side := SIGNALS.get(lemmas[max(signal, 0)])) not in ("after", "before"):
            continue
        opens = sentences[row - 1] != sentences[row] and lemmas[word + 1 : word + 2] == [","]
        other = draft.events.get(verb := row + 1 if opens else row - 1)
        if other and sentences[verb] == sentences[row] and other.tense in ("PAST", "FUTURE"):
            yield Order(row, verb, _STATED) if side == "after" else Order(verb, row, _STATED)


def inherited_claims(
    orders: Iterable[Order], dated: Mapping[int, Claim]
) -> Iterator[tuple[int, Claim]]:
    for earlier, later, chance in orders:
        for row, other, dating in ((earlier, later, Dating.BEFORE), (later, earlier, Dating.AFTER)):
            own, claim = dated.get(row), dated.get(other)
            if claim and claim.begin.is_closed and not (own and own.value):
                date = Date("", claim.begin, claim.evidence, claim.assumptions)
                yield row, Claim.of(dating, date, "order", chance * claim.score, strictly=False)
