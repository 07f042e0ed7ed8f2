"""An expression's mirror matches the reversed text just where the expression lies behind."""

import pytest

from timeloom_timex.ptime.mirror import mirrored
from timeloom_timex.ptime.syntax import looks_far_behind
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.text import Text

TABLE = TypeTable.load("narrative")


def test_every_english_rule_looks_behind_as_it_is_written():
    examples = (
        example for rule in TABLE.rule for example in (rule.matches, rule.spares) if example
    )
    text = Text.of("\n".join(examples).replace("{", "").replace("}", ""))
    for source in {s for rule in TABLE.rule for s in (rule.after, rule.not_after) if s}:
        if mirror := mirrored(TABLE.expanded(source)):
            behind = TABLE.compile(f"(?<={source})").finditer(text.lower)
            ahead = TABLE.compile(f"(?={mirror})").finditer(text.backwards)
            assert {m.start() for m in behind} == {len(text.lower) - m.start() for m in ahead}, (
                source
            )


def test_order_edges_and_looks_are_turned_round():
    assert mirrored(r"^days? (?=\d)|(?<!a)[bc]{2}") == r"(?<=\d) s?yad\Z|[bc]{2}(?!a)"


@pytest.mark.parametrize("source", [r"(a)\1", r"(?i)at", r"\x61t", "at$", "(?m:^)at", "(?P<x>a)"])
def test_rarer_syntax_has_no_mirror(source):
    assert mirrored(source) is None


def test_only_a_look_behind_of_no_fixed_width_needs_the_slower_library():
    assert all(map(looks_far_behind, ["(?<=at )", r"x(?<!(?:a\d+))", r"(?<=\d{1,2})"]))
    assert not any(map(looks_far_behind, ["at +", r"(?<=\d{4}) +", "(?<=a(?= b))"]))
