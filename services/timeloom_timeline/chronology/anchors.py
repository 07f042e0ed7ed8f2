"""Anchors that name nothing in any document, as a misspelt one does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from timeloom_core import deadline
from timeloom_core.english.origins import IMPLIED, name_of
from timeloom_timeline.chronology.accounts import Account
from timeloom_timeline.dating.offsets import ANCHORED


def idle_anchors(accounts: Sequence[Account]) -> Iterator[str]:
    """A warning for each."""
    given: dict[str, list[Account]] = defaultdict(list)
    for account in accounts:
        anchors = (account.source.read_with or {}).get("anchors")
        for name in anchors if isinstance(anchors, dict) else ():
            given[name].append(account)
    for name, own in given.items():
        if name_of(name) not in IMPLIED and not any(_names(account, name) for account in own):
            yield f"No document names the anchor {name!r}, so it dates nothing. Check its spelling."


def _names(account: Account, name: str) -> bool:
    deadline.check()
    text, used = account.text.casefold(), ANCHORED.format(name)
    return all(word in text for word in name_of(name).casefold().split()) or any(
        each.when and used in each.when.assumptions for each in account.statements
    )
