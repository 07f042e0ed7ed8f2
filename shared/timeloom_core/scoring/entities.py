"""TempEval-3's entity scores: strict and relaxed extents, and attributes on relaxed matches."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from timeloom_core.scoring.counts import Score
from timeloom_core.timeml.types import Entity

Gold = TypeVar("Gold", bound=Entity)
System = TypeVar("System", bound=Entity)


def align(gold: Sequence[Gold], system: Sequence[System]) -> list[tuple[Gold, System]]:
    """Pair each gold entity with the first overlapping system entity that is still free."""
    candidates = _distinct(system)
    pairs = []
    index = 0
    for entity in _distinct(gold):
        while index < len(candidates) and candidates[index].end <= entity.start:
            index += 1
        if index < len(candidates) and candidates[index].start < entity.end:
            pairs.append((entity, candidates[index]))
            index += 1
    return pairs


def score_entities(
    documents: Iterable[tuple[Sequence[Entity], Sequence[Entity]]], attributes: Sequence[str] = ()
) -> dict[str, Score]:
    """Score (gold, system) pairs: `strict`, `relaxed`, and one score for each attribute."""
    scores = dict.fromkeys(("strict", "relaxed", *attributes), Score())
    for gold, system in documents:
        pairs = align(gold, system)
        right = {
            "strict": sum((g.start, g.end) == (s.start, s.end) for g, s in pairs),
            "relaxed": len(pairs),
        }
        for name in attributes:
            right[name] = sum(getattr(g, name) == getattr(s, name) for g, s in pairs)
        predicted, expected = len(_distinct(system)), len(_distinct(gold))
        for name, count in right.items():
            scores[name] += Score(count, predicted, count, expected)
    return scores


def _distinct(entities: Sequence[Gold]) -> list[Gold]:
    """One entity for each stretch of text: second instances and empty tags do not count."""
    by_span = {(e.start, e.end): e for e in reversed(entities) if e.end > e.start}
    return [by_span[span] for span in sorted(by_span)]
