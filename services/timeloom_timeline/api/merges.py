"""The last few merges, since a page sends the same accounts again with each correction.

Only a digest and the statements' numbers are kept, and no answer depends on them.
"""

import hashlib
from collections.abc import Sequence

from timeloom_core.memo import Recent
from timeloom_timeline.chronology.accounts import Account, Groups
from timeloom_timeline.chronology.merging import merge

_KEPT = 8  # of some 13 MB each, at the default limits


class RecentMerges:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._by_digest: Recent[Groups] = Recent(_KEPT)

    def merge(self, accounts: Sequence[Account]) -> Groups:
        digest = hashlib.sha256()
        for account in accounts:
            digest.update(account.model_dump_json().encode())
        return self._by_digest.get(digest.digest(), lambda: merge(accounts))
