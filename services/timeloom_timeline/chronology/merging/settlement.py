"""What the statements of one fact come to together: its date, and what is disputed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from timeloom_core.wire.chronology import Conflict
from timeloom_timeline.chronology.accounts import Statement
from timeloom_timeline.chronology.merging.dates import extent_of, gaps, lengths
from timeloom_timeline.exports.names import name_value

_MOST_DATES = 32  # that are compared with each other


class Settlement(NamedTuple):
    dated_by: int  # the statement that gives the fact its date
    conflicts: list[Conflict]


def settle(statements: Sequence[Statement]) -> Settlement:
    """For one fact's statements, in the order of its citations. A person may have grouped them."""
    if len(statements) == 1 and not statements[0].misfit:
        return Settlement(0, [])
    dated_by, disputed = _dating(statements)
    return Settlement(dated_by, [*disputed, *_denials(statements), *_misfits(statements)])


def _dating(statements: Sequence[Statement]) -> tuple[int, list[Conflict]]:
    """The date that most sources allow and, of those within it, the most exact."""
    valued = [n for n, each in enumerate(statements) if each.citation.value]
    firm = [n for n in valued if statements[n].is_firm]
    holders: dict[str, list[int]] = defaultdict(list)
    for index in firm or valued:
        holders[statements[index].citation.value or ""].append(index)
    if not holders:
        return min(range(len(statements)), key=lambda n: _vagueness(statements[n])), []
    values = sorted(holders, key=lambda value: (-len(holders[value]), value))[:_MOST_DATES]
    best = [
        min(holders[value], key=lambda n: (not statements[n].is_key, _doubt(statements[n])))
        for value in values
    ]
    if len(values) == 1:
        return best[0], []

    extents = np.array([extent_of(value) for value in values])
    wordings = [{_wording(statements[n]) for n in holders[value]} for value in values]
    between = gaps(extents[:, None], extents)
    support = (between < 0) @ [len(each) for each in wordings]
    is_within = (between < 0) & (lengths(extents) <= lengths(extents)[:, None])

    def demerit(number: int) -> tuple[object, ...]:
        is_plan, *rest = _doubt(statements[best[number]])
        return values[number].startswith("X"), is_plan, -support[number], *rest, values[number]

    chosen = min(range(len(values)), key=demerit)
    within = [chosen, *np.flatnonzero(is_within[chosen]).tolist()]
    chosen = min(within, key=lambda n: (_vagueness(statements[best[n]]), demerit(n)))
    # Copies of one message differ only by the clocks of those who quoted it.
    clashing = {n for n, m in np.argwhere(between >= 0).tolist() if wordings[n] != wordings[m]}
    if not (firm and clashing) or all(each.kind == "document" for each in statements):
        return best[chosen], []
    names = [name_value(values[n]) for n in sorted(clashing, key=values.__getitem__)]
    detail = f"The sources give dates that cannot both hold: {' and '.join(names)}."
    cited = sorted(index for n in clashing for index in holders[values[n]])
    return best[chosen], [Conflict(kind="date", detail=detail, citations=cited)]


def _wording(statement: Statement) -> str:
    """The same for every copy of one source, so that it has one vote."""
    cited = statement.citation
    words = "".join([cited.text, *(quote.text for quote in cited.evidence[:1])])
    return "".join(filter(str.isalnum, words)).casefold()


def _doubt(statement: Statement) -> tuple[bool, float]:
    when = statement.when
    return statement.citation.factuality != "asserted", -((when and when.confidence) or 0)


def _vagueness(statement: Statement) -> tuple[bool, float]:
    when = statement.when
    return when is None, when.begin.stretch().length if when else inf


def _denials(statements: Sequence[Statement]) -> Iterator[Conflict]:
    sides = [
        [n for n, each in enumerate(statements) if each.citation.factuality == "asserted"],
        [n for n, each in enumerate(statements) if each.is_denial],
    ]
    if not all(sides):
        return
    asserted, denied = ({_wording(statements[n]) for n in side} for side in sides)
    if asserted != denied:
        detail = "One source asserts what another denies."
        yield Conflict(kind="denial", detail=detail, citations=sorted(sides[0] + sides[1]))


def _misfits(statements: Sequence[Statement]) -> Iterator[Conflict]:
    holders = defaultdict(list)
    for index, each in enumerate(statements):
        if each.misfit:
            holders[each.misfit].append(index)
    for detail, cited in holders.items():
        yield Conflict(kind="weekday", detail=detail, citations=cited)
