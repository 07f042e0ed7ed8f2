"""Dates that follow from another event's: "on 1 November, three days after talks failed"."""

from collections.abc import Iterator, Mapping

from timeloom_core.timeml.values import shift
from timeloom_timeline.dating.claims import Claim, Dating
from timeloom_timeline.dating.signals import OFFSETS
from timeloom_timeline.draft import Draft
from timeloom_timeline.hybrid.layout import Layout

# How many words may stand between the signal and the event that it introduces.
_REACH = 9
_NEIGHBOURS = 6


def offset_claims(
    draft: Draft, layout: Layout, known: Mapping[int, Claim]
) -> Iterator[tuple[int, Claim]]:
    for row, timex in draft.timexes.items():
        if timex.type != "DURATION" or timex.mod or not (found := _events(draft, layout, row)):
            continue
        origin, other, sign = found
        for dated, undated, direction in ((origin, other, sign), (other, origin, -sign)):
            claim = known.get(dated)
            if claim and (value := shift(claim.value, timex.value, direction)):
                date = draft.dates.date(value, *claim.evidence, timex.id)
                yield undated, Claim.of(Dating.WITHIN, date._replace(assumptions=claim.assumptions))


def _events(draft: Draft, layout: Layout, row: int) -> tuple[int, int, int] | None:
    """The event that a duration counts from, the event that it places, and the direction."""
    lemmas = draft.tokens.lemmas
    signal = int(layout.last_words[row]) + 1
    if signal == len(lemmas) or lemmas[signal] not in OFFSETS:
        return None
    near = [
        other
        for other in range(row - _NEIGHBOURS, row + _NEIGHBOURS + 1)
        if other in draft.events and layout.sentences[other] == layout.sentences[row]
    ]
    earlier, later = [n for n in near if n < row], [n for n in near if n > row]

    def beyond_comma(event: int) -> bool:
        return "," in lemmas[signal : layout.first_words[event]]

    if not later or layout.first_words[later[0]] - signal > _REACH or beyond_comma(later[0]):
        return None
    # A phrase that opens its sentence places the first event after its comma.
    placed = earlier[-1] if earlier else next(filter(beyond_comma, later), None)
    return None if placed is None else (later[0], placed, OFFSETS[lemmas[signal]])
