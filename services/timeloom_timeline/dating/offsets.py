"""Dates that follow from another event's: "on 1 November, three days after talks failed"."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from timeloom_core.english.signals import CLAUSE_BREAKS, NOT_OFFSETS, OFFSETS
from timeloom_core.time.durations import shift
from timeloom_timeline.dating.claims import Claim, Claims, Dating
from timeloom_timeline.drafting.draft import Draft

# How many words may stand between the signal and the event that it introduces.
_REACH = 9
_NEIGHBOURS = 6


class Counted(NamedTuple):
    """An event's place from another."""

    origin: int  # a row
    offset: str  # an ISO 8601 duration, with a minus if it lies earlier


class Carried(NamedTuple):
    claims: Claims
    counted: dict[int, Counted]
    barred: set[int]  # rows that count from something undated, which no other date may claim


def carry(draft: Draft, known: Mapping[int, Claim], firsts: Mapping[int, int]) -> Carried:
    """`firsts` gives the first mention of each repeated event."""
    return Carried(list(_offset_claims(draft, known)), {}, set())


def _offset_claims(draft: Draft, known: Mapping[int, Claim]) -> Iterator[tuple[int, Claim]]:
    for row, timex in draft.timexes.items():
        if timex.type != "DURATION" or timex.mod or not (sign := _direction(draft, row)):
            continue
        if (placed := _placed_event(draft, row)) is None:
            continue
        for dated, undated, direction in ((row + 1, placed, sign), (placed, row + 1, -sign)):
            claim = known.get(dated)
            # Of something that lasts, it is not clear which end the duration counts from.
            if claim is None or (claim.end.is_closed and claim.end != claim.begin):
                continue
            if value := shift(claim.value, timex.value, direction):
                date = draft.dates.date(value, *claim.evidence, timex.id)
                yield (
                    undated,
                    Claim.of(
                        Dating.WITHIN,
                        date._replace(assumptions=claim.assumptions),
                        "offset",
                        claim.score,
                    ),
                )


def _direction(draft: Draft, row: int) -> int:
    """1 or -1 if this duration counts from the next entity, an event; else 0."""
    lemmas = draft.tokens.lemmas
    first, signal = draft.first_words[row], draft.last_words[row] + 1
    if row + 1 not in draft.events or draft.sentences[row + 1] != draft.sentences[row]:
        return 0
    origin = draft.first_words[row + 1]
    if (
        not 0 < origin - signal <= _REACH
        or NOT_OFFSETS.intersection(lemmas[max(first - 1, 0) : signal])
        or CLAUSE_BREAKS.intersection(lemmas[signal:origin])
        # In "served twelve years before retiring", the duration is how long the first lasted.
        or (
            origin == signal + 1
            and draft.tokens.tags[origin] == "VBG"
            and lemmas[signal] != "after"
        )
    ):
        return 0
    return OFFSETS.get(lemmas[signal], 0)


def _placed_event(draft: Draft, row: int) -> int | None:
    """The last event before the duration or, if it opens its sentence, the first after a comma."""
    near = [
        other
        for other in range(row - _NEIGHBOURS, row + _NEIGHBOURS + 1)
        if other in draft.events and draft.sentences[other] == draft.sentences[row]
    ]
    if near[0] < row:
        return max(other for other in near if other < row)
    words = draft.tokens.words
    return next(
        (n for n in near if "," in words[draft.last_words[row] : draft.first_words[n]]), None
    )
