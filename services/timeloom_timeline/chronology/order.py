"""Rows in the order of their labels."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from math import inf, isfinite
from typing import NamedTuple

from timeloom_core.time.moments import DAY, Moment
from timeloom_core.wire.chronology import Fact
from timeloom_core.wire.timeline import When
from timeloom_timeline.chronology.accounts import ChainPlace


class Row(NamedTuple):
    fact: Fact
    document: str  # where the words that it shows stand
    start: int
    counted: ChainPlace | None


def in_order(rows: Sequence[Row]) -> list[Fact]:
    """An undated row follows the dated one before it in its document, or leads the first."""
    rows = sorted(rows, key=lambda row: (row.document, row.start))
    runs: list[tuple[tuple[Moment, float], list[Fact]]] = []
    adrift: list[Fact] = []
    for _, own in groupby(rows, lambda row: row.document):
        run: list[Fact] = []
        is_dated = False
        for fact in _by_relative_time(list(own)):
            if place := _place(fact.when):
                run = [] if is_dated else run
                runs.append((place, run))
                is_dated = True
            run.append(fact)
        adrift += [] if is_dated else run
    offsets = _usual_offsets([moment for (moment, _), _ in runs])

    def key(place: tuple[Moment, float]) -> tuple[float, float, float]:
        moment, length = place
        day = moment.local // DAY
        if length >= DAY:
            return day, -inf, -length
        return day, moment.seconds + offsets[day] if moment.is_zoned else moment.local, -length

    runs.sort(key=lambda run: key(run[0]))
    return [fact for _, run in runs for fact in run] + adrift


def _by_relative_time(rows: Sequence[Row]) -> list[Fact]:
    """Undated rows that count from one event change places among themselves to follow it."""
    facts = [row.fact for row in rows]
    chains: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for place, row in enumerate(rows):
        if row.counted and _place(row.fact.when) is None:
            chains[row.counted.origin].append((row.counted.seconds, place))
    for chain in chains.values():
        for (_, place), (_, source) in zip(chain, sorted(chain), strict=True):
            facts[place] = rows[source].fact
    return facts


def _place(when: When | None) -> tuple[Moment, float] | None:
    """The first moment that its label names, and how long it may take to begin."""
    if when is None:
        return None
    begin, end = when.begin.stretch(), when.end.stretch()
    edges = (begin.low, end.low, begin.high, end.high)
    moment = next((edge for edge in edges if isfinite(edge.seconds)), None)
    return (moment, begin.length) if moment else None


def _usual_offsets(moments: Sequence[Moment]) -> dict[float, float]:
    """For each day, the zone in which its times that state none are taken to be."""
    counts: dict[float, Counter[float]] = defaultdict(Counter)
    for moment in moments:
        if moment.is_zoned:
            counts[moment.local // DAY][moment.local - moment.seconds] += 1
    return {day: count.most_common(1)[0][0] for day, count in counts.items()}
