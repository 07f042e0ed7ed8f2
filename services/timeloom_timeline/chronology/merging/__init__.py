"""Which statements tell of one fact, and what they come to together.

Copies become one source. Indexes offer each source a few others, and a small network scores the
pairs. Those that agree are clustered; then clusters that are one disputed event are joined.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from timeloom_timeline.chronology.accounts import Account, Mention
from timeloom_timeline.chronology.merging.agreement import Agreement, rivals
from timeloom_timeline.chronology.merging.arrays import components, neighbours
from timeloom_timeline.chronology.merging.candidates import candidates
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.copies import originals, sources
from timeloom_timeline.chronology.merging.linkage import clusters
from timeloom_timeline.chronology.merging.scorer import Lexicon, Scorer
from timeloom_timeline.chronology.merging.settlement import settle
from timeloom_timeline.chronology.merging.table import Table
from timeloom_timeline.chronology.merging.verdicts import Judge
from timeloom_timeline.events.spans import Ints

__all__ = ["Survey", "merge", "settle"]


class Survey(NamedTuple):
    """A matter's statements, up to the point where the scorer is needed."""

    sources: Ints  # of every statement
    rows: Ints  # the statements that `contexts` holds: one of each source, and no messages
    contexts: Contexts

    @classmethod
    def of(cls, accounts: Sequence[Account], lexicon: Lexicon) -> "Survey":
        table = Table.of(accounts)
        numbers = sources(table)
        rows = originals(table, numbers)
        rows = rows[~table.is_paper[rows]]
        return cls(numbers, rows, lexicon.contexts(table[rows]))


def merge(accounts: Sequence[Account], scorer: Scorer | None = None) -> list[list[Mention]]:
    """Every statement, in exactly one group. The accounts come in the order of their ids."""
    if not any(each.statements for each in accounts):
        return []
    facts = _facts(accounts, scorer or Scorer.load())
    mentions = ((n, i) for n, each in enumerate(accounts) for i in range(len(each.statements)))
    groups: dict[int, list[Mention]] = {}
    for mention, fact in zip(mentions, facts.tolist(), strict=True):
        groups.setdefault(fact, []).append(mention)
    return list(groups.values())


def _facts(accounts: Sequence[Account], scorer: Scorer) -> Ints:
    """A number for each statement."""
    numbers, rows, contexts = Survey.of(accounts, scorer.lexicon)
    links = rows[_links(contexts, scorer)] if len(rows) > 1 else np.zeros((2, 0), np.int64)
    return components(len(numbers), numbers[links])[numbers]


def _links(contexts: Contexts, scorer: Scorer) -> Ints:
    table, settings = contexts.table, scorer.manifest.settings
    pairs = candidates(contexts)
    chances, retold, disputed = Judge(contexts, scorer).verdicts(pairs)
    least, doubt = settings["least"], settings["doubt"]
    agreement = Agreement(table, pairs[:, retold])
    homes = clusters(len(table), pairs, chances, least, doubt, agreement.join)
    homes[agreement.outvoted] = len(table) + np.arange(len(agreement.outvoted))
    within = neighbours(homes, np.arange(len(table)), reach=1)
    return np.hstack([within, rivals(table, homes, pairs, disputed)])
