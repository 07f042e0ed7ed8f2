"""Which statements tell of one fact, and what they come to together."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from timeloom_core.wire.chronology import Conflict
from timeloom_timeline.chronology.accounts import Account, Mention, Statement


class Settlement(NamedTuple):
    dated_by: int  # the statement that gives the fact its date
    conflicts: list[Conflict]


def merge(accounts: Sequence[Account]) -> list[list[Mention]]:
    """Every statement, in exactly one group. The accounts come in the order of their ids."""
    groups: dict[object, list[Mention]] = defaultdict(list)
    for number, account in enumerate(accounts):
        keys: list[object] = []
        for index, statement in enumerate(account.statements):
            earlier = statement.same_as
            keys.append(_wording(statement) if earlier is None else keys[earlier])
            groups[keys[-1]].append((number, index))
    return list(groups.values())


def settle(statements: Sequence[Statement]) -> Settlement:
    """For one fact's statements, in the order of its citations. A person may have grouped them."""

    def vagueness(index: int) -> tuple[bool, float]:
        when = statements[index].when
        return when is None, when.begin.stretch().length if when else inf

    return Settlement(min(range(len(statements)), key=vagueness), [])


def _wording(statement: Statement) -> object:
    cited = statement.citation
    word = cited.event and cited.event.start - cited.start
    return statement.kind, cited.text, word, cited.value, cited.author
