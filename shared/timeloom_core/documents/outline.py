"""Which segments hold a place in the text."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from typing import get_args

from timeloom_core.documents.types import AsideKind, Segment

_ASIDES = get_args(AsideKind)


class _Innermost:
    """The text, cut wherever the innermost segment of some kinds changes."""

    def __init__(self, segments: Sequence[Segment], kinds: Collection[str]) -> None:
        self._cuts = [0]
        self._segments: list[Segment | None] = [None]
        if not segments:
            return
        around: list[Segment] = []
        for segment in sorted((s for s in segments if s.kind in kinds), key=in_text_order):
            self._close(around, segment.start)
            around.append(segment)
            self._cuts.append(segment.start)
            self._segments.append(segment)
        self._close(around, max((segment.end for segment in around), default=0))

    def _close(self, around: list[Segment], offset: int) -> None:
        while around and around[-1].end <= offset:
            self._cuts.append(max(around.pop().end, self._cuts[-1]))
            self._segments.append(around[-1] if around else None)

    def __call__(self, offset: int) -> Segment | None:
        return self._segments[bisect_right(self._cuts, offset) - 1]


class Outline:
    """Each attribute takes an offset, and gives the innermost such segment there, or None."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.page = _Innermost(segments, {"page"})
        self.voice = _Innermost(segments, {"message", "letter"})
        self.entry = _Innermost(segments, {"entry"})
        self.aside = _Innermost(segments, _ASIDES)


def in_text_order(segment: Segment) -> tuple[int, int]:
    """Of two that start together, the outer comes first."""
    return segment.start, -segment.end
