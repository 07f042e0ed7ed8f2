"""Every rule of the English types does to its examples what it says."""

import pytest

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_timex.mention import Mention
from timeloom_timex.ptime.index import RuleIndex
from timeloom_timex.ptime.postprocess import Ranges
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.text import Text
from timeloom_timex.ptime.tokens import Typer

TABLE = TypeTable.load("narrative")  # the English rules, and its own


def unmarked(example):
    return Text.of(example.replace("{", "").replace("}", "")), example.index("{")


@pytest.fixture(scope="module")
def rule_of():
    """Gives the number of the rule that types an example's token, if any does."""
    index, fired = RuleIndex(TABLE), {}

    def watch(typing, number):
        condition = typing.holds

        def holds(text, start, end):
            held = condition is None or condition(text, start, end)
            if held:
                fired[start] = number
            return held

        typing.holds = holds

    for number, typing in enumerate(reversed(index.typings)):
        watch(typing, number)
    typer = Typer(index, EnglishAnalyser.load())

    def rule_of(example):
        text, start = unmarked(example)
        fired.clear()
        typer.type(text)
        return fired.get(start)

    return rule_of


@pytest.mark.parametrize("number", range(len(TABLE.rule)), ids=lambda n: TABLE.rule[n].matches)
def test_a_rule_types_one_example_and_spares_the_other(rule_of, number):
    rule = TABLE.rule[number]
    assert rule_of(rule.matches) == number
    assert rule_of(rule.spares) != number


@pytest.mark.parametrize("rule", TABLE.range, ids=lambda rule: rule.matches)
def test_a_range_rule_takes_one_number_and_spares_the_other(rule):
    ranges = Ranges(TABLE.model_copy(update={"range": [rule]}))

    def is_taken(example):
        text, start = unmarked(example)
        end = example.index("}") - 1
        edges = range(start) if rule.side == "after" else range(end, len(text.lower))
        return any(
            found.found_by == "range" and found.start <= start < end == found.end
            for edge in edges
            for found in ranges.complete(text.lower, [Mention(edge, edge, rule.edge, "pattern")])
        )

    assert is_taken(rule.matches)
    assert not is_taken(rule.spares)
