"""Cues only save work: they may never rule out an expression that would match."""

import random
from pathlib import Path

import pytest

from timeloom_timex.ptime.annotations import read_annotations
from timeloom_timex.ptime.cues import GLANCE, Side
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.text import Text

TABLE = TypeTable.load("narrative")


def allows(source, text, step=1):
    glance = text[:GLANCE] if step > 0 else text[-GLANCE:]
    return bool(Side(TABLE, [source], step).allows[glance])


@pytest.mark.parametrize(
    ("source", "fits", "other"),
    [
        (r" (?:ago|\d\d? min)", " 45 min", " 456 min"),
        (r",? <month>", "\n  june", " judge"),
        (r"<stop>", "", " and"),
        (r"(?!x)[-/]\d+", "/٢٠", "/a"),
        (r"(?:a|b){0,2}c", "abc", "d"),
    ],
)
def test_the_text_after_a_token_rules_an_expression_out(source, fits, other):
    assert allows(source, fits)
    assert not allows(source, other)


def test_the_text_before_a_token_is_read_backwards():
    assert allows(r"^|\b(?:at|until) ", "wait until ", -1)
    assert allows(r"^|\b(?:at|until) ", "", -1)
    assert not allows(r"^|\b(?:at|until) ", "tilting ", -1)


@pytest.mark.parametrize(
    "source", [r"(?i:ago)", r"(?i)ago", r"\x61go", r"(?:ago){e<=1}", r"[[:alpha:]]go", "(?m:$)"]
)
def test_rarer_syntax_allows_anything(source):
    assert allows(source, "zzzz") and allows(source, "zzzz", -1)


def test_no_english_rule_is_ruled_out_where_it_matches():
    marked = read_annotations(Path(__file__).parents[2] / "data" / "timexes")
    sentences = random.Random(0).sample([each.text for each in marked], 200)
    sentences += [rule.matches.replace("{", "").replace("}", "") for rule in TABLE.rule]
    for name, form, step in [("after", "(?<={})", -1), ("before", "(?={})", 1)]:
        sources = sorted({getattr(rule, name) for rule in TABLE.rule} - {None})
        side = Side(TABLE, sources, step)
        for place, source in enumerate(sources):
            finder = TABLE.compile(form.format(source))
            for lower in (Text.of(sentence).lower for sentence in sentences):
                for at in (found.start() for found in finder.finditer(lower)):
                    glance = lower[at : at + GLANCE] if step > 0 else lower[:at][-GLANCE:]
                    assert side.allows[glance] >> place & 1, (source, lower, at)
