"""Mentions of one event, which share a date."""

from collections.abc import Mapping

from timeloom_timeline.dating.claims import Claim

_SURE = 0.7


def first_mentions(repeats: Mapping[int, int], dated: Mapping[int, Claim]) -> dict[int, int]:
    """The first row of each repeated event. Two mentions that are surely dated apart stay apart."""
    firsts: dict[int, int] = {}
    sure = {row: claim for row, claim in dated.items() if claim.score >= _SURE}
    for row, earlier in sorted(repeats.items()):
        first = firsts.get(earlier, earlier)
        own, shared = sure.get(row), sure.get(first)
        if own is None or shared is None or own.allows(shared):
            firsts[row] = first
            if own and not (shared and shared.value):
                sure[first] = own
    return firsts
