"""The last few merges, since a page sends the same accounts again with each correction.

Only a digest and the statements' numbers are kept, and no answer depends on them.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from timeloom_timeline.chronology.accounts import Account, Groups
from timeloom_timeline.chronology.merging import merge

_KEPT = 8  # of some 13 MB each, at the default limits


@dataclass(frozen=True)
class RecentMerges:
    """Safe to share between threads."""

    _by_digest: dict[bytes, Groups] = field(default_factory=dict)  # the least lately used first

    def merge(self, accounts: Sequence[Account]) -> Groups:
        digest = hashlib.sha256()
        for account in accounts:
            digest.update(account.model_dump_json().encode())
        key = digest.digest()
        self._by_digest[key] = groups = self._by_digest.pop(key, None) or merge(accounts)
        for stale in list(self._by_digest)[:-_KEPT]:
            self._by_digest.pop(stale, None)
        return groups
