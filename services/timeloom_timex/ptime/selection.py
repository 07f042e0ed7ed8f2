"""Pattern selection: the most Gain within the budget |E|(1 - ρ), by Algorithms 1 and 2."""

import heapq
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from timeloom_timex.ptime.matching import Matcher
from timeloom_timex.ptime.tokens import Pattern

EPSILON = 1e-6


class Candidate(NamedTuple):
    pattern: Pattern
    cost: int  # its matches in the training text that lie within no expression
    example: str


class Choice(NamedTuple):
    candidate: Candidate
    gain: float  # what it added to the patterns chosen before it


class Selector:
    """Cov(p, e) depends only on e's types, so E is kept as a count of each type sequence.

    The poster's Cov gives "sixth day" two thirds of "the sixth day", so the pattern that gets the
    extent right seems to add little. A `partial_credit` below the poster's 1 makes it count.
    """

    def __init__(
        self,
        candidates: Sequence[Candidate],
        expressions: Mapping[Pattern, int],
        partial_credit: float = 1,
    ) -> None:
        self._candidates = candidates
        self._counts = list(expressions.values())
        # Cov is |p|/|e| where p matches within e. Otherwise it is 0: the poster's 1 is a misprint.
        coverage: dict[Pattern, dict[int, float]] = {each.pattern: {} for each in candidates}
        matcher = Matcher(coverage)
        for index, expression in enumerate(expressions):
            for first, end in matcher.matches(expression):
                share = (end - first) / len(expression)
                coverage[expression[first:end]][index] = 1 if share == 1 else share * partial_credit
        self._coverage = [coverage[each.pattern] for each in candidates]

    def select(self, rho: float) -> list[Choice]:
        """Algorithm 1: the better of a greedy run and one that starts from the best pattern."""
        budget = round(sum(self._counts) * (1 - rho), 6)
        nothing = [0.0] * len(self._counts)
        gains = [self._gain(index, nothing) for index in range(len(self._candidates))]
        best = gains.index(max(gains))
        plain = self._greedy(gains, None, budget)
        if self._candidates[best].cost > budget:
            return plain
        seeded = self._greedy(gains, best, budget)
        return plain if total_gain(plain) > total_gain(seeded) else seeded

    def _greedy(self, gains: list[float], seed: int | None, budget: float) -> list[Choice]:
        """Algorithm 2, lazily: gains only shrink, so only the top of the heap is recomputed.

        Ties go to the earlier candidate. As printed, the algorithm would spend what is left of
        the budget on patterns that add nothing; here those are taken only if they cost nothing.
        """
        covered = [0.0] * len(self._counts)
        heap = [(self._priority(index, gain, seed), index) for index, gain in enumerate(gains)]
        heapq.heapify(heap)
        chosen = []
        while heap:
            bound, index = heapq.heappop(heap)
            candidate = self._candidates[index]
            if candidate.cost > budget:
                continue
            gain = self._gain(index, covered)
            if (priority := self._priority(index, gain, seed)) > bound:
                heapq.heappush(heap, (priority, index))
            elif gain > 0 or candidate.cost == 0:
                chosen.append(Choice(candidate, gain))
                budget -= candidate.cost
                for expression, share in self._coverage[index].items():
                    covered[expression] = max(covered[expression], share)
        return chosen

    def _priority(self, index: int, gain: float, seed: int | None) -> float:
        return float("-inf") if index == seed else -gain / (self._candidates[index].cost + EPSILON)

    def _gain(self, index: int, covered: list[float]) -> float:
        gain = 0.0
        for expression, share in self._coverage[index].items():
            if share > covered[expression]:
                gain += self._counts[expression] * (share - covered[expression])
        return round(gain, 9)  # so that equal gains tie, whatever order they were summed in


def total_gain(choices: Sequence[Choice]) -> float:
    return round(sum(choice.gain for choice in choices), 6)
