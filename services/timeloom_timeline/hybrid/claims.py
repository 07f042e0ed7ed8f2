"""The network's answers as claims about dates, each with the chance that it is right."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from timeloom_core.algebra import COMMON
from timeloom_timeline.dating.claims import Claim, Dating
from timeloom_timeline.dating.dater import Findings
from timeloom_timeline.dating.mentions import points_back
from timeloom_timeline.dating.neighbours import Order
from timeloom_timeline.dating.resolver import LEAST_FOR_BOUND, LEAST_FOR_VALUE
from timeloom_timeline.dating.wording import cannot_date, worded_claim
from timeloom_timeline.drafting.dates import Date
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.hybrid.choices import (
    ENTRY,
    Choices,
    DateChoices,
    date_choices,
    mention_choices,
)
from timeloom_timeline.hybrid.kinship import Kinship
from timeloom_timeline.hybrid.layout import Layout
from timeloom_timeline.hybrid.network import HybridNetwork, Prediction, Probabilities, point

# The least probabilities that count. Some are set by judgement, the rest on development data.
SAME = 0.8  # that an event was mentioned before
SAME_NOUN = 0.4  # the same, of a noun that takes its event as known
ORDER = 0.85  # that it is before or after another in its sentence
ANOTHER_DAY = 0.97  # that it is not of the very day of writing, for a bound to leave that out
FINER = 0.5  # of a coarser date's chance, for the finer one to be given in its place
DATELINE = 0.7  # of the chance of a report's own date: news is often a day old
_WORTH_WEIGHING = 0.25
_SLIGHT = 0.02

_STARTS_WITHIN = [Dating.WITHIN, Dating.BEGINS]
_BEFORE, _AFTER = COMMON.index("BEFORE"), COMMON.index("AFTER")
Datings = dict[tuple[int, int], list[float]]  # the `dating` head, by an event's row and a date's
Pointed = dict[int, list[tuple[float, int, Date]]]  # each event's chances, rows and dates


def findings(
    network: HybridNetwork, draft: Draft, layout: Layout, prediction: Prediction
) -> Findings:
    datings = _datings(layout, prediction)
    claims = [*_paired_claims(draft, datings, with_values=network.dating is None)]
    claims += _claims_from_writing(draft, datings)
    repeats = {}
    if network.dating and network.joining and draft.events:
        kinship = Kinship(draft, layout)
        offered = date_choices(draft, layout, kinship)
        choices = mention_choices(draft, layout, kinship)
        chances = point(network.joining, prediction, choices)[:, :, 0]
        pointed = _pointed(draft, offered, point(network.dating, prediction, offered.choices))
        claims += _pointed_claims(draft, _shared(pointed, choices, chances), datings)
        earlier = np.take_along_axis(choices.rows, chances.argmax(axis=1)[:, None], axis=1)[:, 0]
        least = np.where([points_back(draft, row) for row in draft.events], SAME_NOUN, SAME)
        is_repeat = (chances.sum(axis=1) > least) & (chances.max(axis=1) > least / 2)
        repeats = dict(
            zip(choices.events[is_repeat].tolist(), earlier[is_repeat].tolist(), strict=True)
        )
    return Findings(claims, repeats, _orders(layout, prediction))


def _datings(layout: Layout, prediction: Prediction) -> Datings:
    """Only of the pairs in which the date may say something."""
    numbers = np.flatnonzero(prediction.dating[:, Dating.NOTHING] < 1 - _WORTH_WEIGHING)
    chances = prediction.dating[numbers].tolist()
    return {
        rows: chances[n] for n, rows in layout.event_date_pairs(prediction.pairs[numbers]).items()
    }


def _pointed(draft: Draft, offered: DateChoices, chances: Probabilities) -> Pointed:
    ranks, columns, _ = places = np.nonzero(chances > _SLIGHT)
    # The day of writing and an entry's date have no wording to read.
    rows = offered.choices.rows[ranks, columns] * (columns > ENTRY)
    pointed: Pointed = defaultdict(list)
    events = offered.choices.events[ranks]
    for event, chance, row, number in zip(
        *(c.tolist() for c in (events, chances[places], rows, offered.numbers[places])), strict=True
    ):
        if not (row and cannot_date(draft, event, row)):
            pointed[event].append((chance, row, offered.dates[number]))
    return pointed


def _shared(pointed: Pointed, mentions: Choices, chances: Probabilities) -> Pointed:
    """What chance a mention has left goes to the dates of those that it may be one with."""
    ranks, columns = places = np.nonzero(chances > _SLIGHT)
    links = mentions.events[ranks], mentions.rows[ranks, columns], chances[places]
    shared: Pointed = defaultdict(list, {event: list(own) for event, own in pointed.items()})
    for later, earlier, chance in zip(*(column.tolist() for column in links), strict=True):
        for taker, giver in ((later, earlier), (earlier, later)):
            left = chance * (1 - sum(option[0] for option in shared[taker]))
            shared[taker] += [
                (left * p, 0, date) for p, _, date in shared[giver] if left * p > _SLIGHT
            ]
    return shared


def _pointed_claims(
    draft: Draft, pointed: Pointed, datings: Datings
) -> Iterator[tuple[int, Claim]]:
    for event, options in pointed.items():
        for score, row, date in _likeliest(options):
            score *= _discount(draft, event, row, date)
            kinds = datings.get((event, row))
            lasts = kinds and kinds[Dating.BEGINS] > kinds[Dating.WITHIN]
            dating = Dating.BEGINS if lasts else Dating.WITHIN
            yield event, worded_claim(draft, event, row, date, dating, "pointer", score)


def _discount(draft: Draft, event: int, row: int, date: Date) -> float:
    """For a date that the event's own sentence does not state, against the day of writing."""
    day, voice = draft.writing_days[event], draft.outline.voice(draft.start(event))
    if day is None or (row and draft.sentences[row] == draft.sentences[event]):
        return 1
    kind, is_past = voice and voice.kind, draft.events[event].tense == "PAST"
    is_ahead = date.stretch.is_closed and date.stretch.low >= day.stretch.high
    # A letter or a court's paper recounts what happened before the day that it bears.
    if is_past and (is_ahead or (kind == "letter" and day.holds(date))):
        return 0
    is_report = draft.writing_rows[event] == 0 and kind != "message"
    return DATELINE if is_report and day.holds(date) else 1


def _likeliest(options: list[tuple[float, int, Date]]) -> list[tuple[float, int, Date]]:
    """The finest date that is likely enough, and the likeliest that it rules out.

    A date is as likely as all those within it together: a doubt between two days is none of
    their month.
    """
    if sum(option[0] for option in options) < _WORTH_WEIGHING:
        return []
    # Each value stands once, with the words that are likeliest to be its evidence.
    chances: dict[str, float] = defaultdict(float)
    distinct: dict[str, tuple[int, Date]] = {}
    for chance, row, date in sorted(options, key=lambda option: -option[0]):
        chances[date.value] += chance
        distinct.setdefault(date.value, (row, date))
    ranked: list[tuple[float, int, Date]] = [
        (sum(chances[v] for v, (_, d) in distinct.items() if d is date or date.holds(d)), row, date)
        for row, date in distinct.values()
    ]
    ranked.sort(key=lambda option: -option[0])
    least = max(LEAST_FOR_VALUE, FINER * ranked[0][0])
    likely = [option for option in ranked if option[0] >= least] or ranked[:1]
    best = min(likely, key=lambda option: option[2].stretch.length)
    rivals = [
        o
        for o in ranked
        if o[0] > _WORTH_WEIGHING and not o[2].holds(best[2]) and not best[2].holds(o[2])
    ]
    return [best, *rivals[:1]]


def _paired_claims(
    draft: Draft, datings: Datings, *, with_values: bool
) -> Iterator[tuple[int, Claim]]:
    """What a date says of the events near it. The pointer is better at values, if there is one."""
    for (event, row), chances in datings.items():
        date = draft.dates.by_row.get(row) if row else draft.writing_days[event]
        if row and (draft.outline.aside(draft.start(row)) or cannot_date(draft, event, row)):
            continue
        starts_within = sum(chances[dating] for dating in _STARTS_WITHIN)
        if date and with_values and starts_within > _WORTH_WEIGHING:
            dating = max(_STARTS_WITHIN, key=chances.__getitem__)
            yield event, worded_claim(draft, event, row, date, dating, "pair", starts_within)
        dating = max(list(Dating)[Dating.ENDS :], key=chances.__getitem__)
        if date and row and chances[dating] > _WORTH_WEIGHING:
            yield event, worded_claim(draft, event, row, date, dating, "pair", chances[dating])


def _claims_from_writing(draft: Draft, datings: Datings) -> Iterator[tuple[int, Claim]]:
    """What is told as past may have happened that very day, so the day is seldom left out."""
    for (event, row), chances in datings.items():
        if row or (day := draft.writing_days[event]) is None:
            continue
        for dating, with_the_day in (
            (Dating.BEFORE, (Dating.WITHIN, Dating.ENDS)),
            (Dating.AFTER, (Dating.WITHIN, Dating.BEGINS)),
            (Dating.SPANS, ()),
        ):
            strictly = chances[dating] > ANOTHER_DAY
            score = chances[dating] + (0 if strictly else sum(chances[d] for d in with_the_day))
            if chances[dating] > _WORTH_WEIGHING and score >= LEAST_FOR_BOUND:
                yield event, Claim.of(dating, day, "writing", score, strictly=strictly)


def _orders(layout: Layout, prediction: Prediction) -> list[Order]:
    first, second = prediction.pairs.T
    relations, chances = prediction.relation.argmax(axis=1), prediction.relation.max(axis=1)
    sure = (
        (chances > ORDER)
        & np.isin(relations, [_BEFORE, _AFTER])
        & (layout.sentences[first] == layout.sentences[second])
        & layout.is_event[first]
        & layout.is_event[second]
    )
    in_order = np.where(
        (relations == _BEFORE)[:, None], prediction.pairs, prediction.pairs[:, ::-1]
    )
    return list(map(Order, *in_order[sure].T.tolist(), chances[sure].tolist()))
