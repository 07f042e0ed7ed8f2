"""The lazy greedy selection, against the poster's algorithm as printed and against brute force."""

import random
from itertools import combinations

import pytest

from timeloom_timex.ptime.selection import EPSILON, Candidate, Selector, total_gain

RHOS = [1.0, 0.9, 0.75, 0.5, 0.0]


def instance(seed):
    rng = random.Random(seed)
    patterns = sorted({tuple(rng.choices("ABC", k=rng.randint(1, 4))) for _ in range(10)})
    candidates = [Candidate(pattern, rng.choice([0, 1, 1, 2, 3, 8]), "") for pattern in patterns]
    return candidates, {pattern: rng.randint(1, 5) for pattern in patterns}


def cov(p, e):
    return len(p) / len(e) if "".join(p) in "".join(e) else 0


def gain(chosen, expressions):
    best = {e: max((cov(each.pattern, e) for each in chosen), default=0) for e in expressions}
    return sum(count * best[e] for e, count in expressions.items())


def cost(chosen):
    return sum(each.cost for each in chosen)


def budget(expressions, rho):
    return round(sum(expressions.values()) * (1 - rho), 6)


def greedy_select(initial, candidates, expressions, limit):
    chosen, rest = list(initial), [each for each in candidates if each not in initial]

    def added(each):
        return round(gain([*chosen, each], expressions) - gain(chosen, expressions), 9)

    while rest:
        best = max(rest, key=lambda each: added(each) / (each.cost + EPSILON))
        if cost([*chosen, best]) <= limit and (added(best) > 0 or best.cost == 0):
            chosen.append(best)
        rest.remove(best)
    return chosen


def literal(candidates, expressions, limit):
    first = greedy_select([], candidates, expressions, limit)
    best = max(candidates, key=lambda each: round(gain([each], expressions), 9))
    if best.cost > limit:
        return first
    second = greedy_select([best], candidates, expressions, limit)
    return first if gain(first, expressions) > gain(second, expressions) + 1e-6 else second


@pytest.mark.parametrize("seed", range(40))
def test_lazy_selection_is_the_literal_algorithm(seed):
    candidates, expressions = instance(seed)
    for rho in RHOS:
        chosen = [choice.candidate for choice in Selector(candidates, expressions).select(rho)]
        assert chosen == literal(candidates, expressions, budget(expressions, rho))


@pytest.mark.parametrize("seed", range(10))
def test_selection_keeps_the_budget_and_its_share_of_the_best_gain(seed):
    candidates, expressions = instance(seed)
    subsets = [s for size in range(len(candidates) + 1) for s in combinations(candidates, size)]
    outcomes = [(cost(subset), gain(subset, expressions)) for subset in subsets]
    for rho in RHOS:
        limit = budget(expressions, rho)
        choices = Selector(candidates, expressions).select(rho)
        chosen = [choice.candidate for choice in choices]
        best = max(gained for spent, gained in outcomes if spent <= limit)
        assert cost(chosen) <= limit
        assert total_gain(choices) == pytest.approx(gain(chosen, expressions))
        assert 0.35 * best <= total_gain(choices) <= best + 1e-6


def test_one_valuable_pattern_beats_a_cheap_one_that_would_crowd_it_out():
    cheap, valuable = Candidate(("A",), 1, ""), Candidate(("B",), 11, "")
    choices = Selector([cheap, valuable], {("A",): 2, ("B",): 20}).select(0.5)
    assert [choice.candidate for choice in choices] == [valuable]


def test_less_partial_credit_spends_the_budget_on_whole_extents():
    candidates = [Candidate(p, 1, "") for p in [("B", "C"), ("A", "B", "C"), ("D",)]]
    expressions = {("B", "C"): 13, ("A", "B", "C"): 5, ("D",): 2}

    def second_choice(credit):
        return Selector(candidates, expressions, credit).select(0.9)[1].candidate.pattern

    assert second_choice(1) == ("D",)
    assert second_choice(0.25) == ("A", "B", "C")
