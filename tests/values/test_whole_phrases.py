"""A value accounts for every time word and number in and touching its span, or there is none."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import timeloom
from tests.values import grammar
from tests.values.marked import normalise, values
from timeloom_core.english.lexicon import typed_words
from timeloom_core.english.lists import listed
from timeloom_timex.normalise.parsing import parser
from timeloom_timex.normalise.parsing.rules import RULES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
dated = grammar.days().map(lambda pair: (pair[0], str(pair[1])))
phrases = dated | grammar.times() | grammar.lengths()


def found(text):
    return timeloom.recognize(text, reference_time="2024-03-13").timexes


@seeded
@given(phrases)
def test_a_phrase_reads_back(pair):
    phrase, value = pair
    assert values(f"{{{phrase}}}") == [value]


@seeded
@given(grammar.day_ranges())
def test_a_range_reads_back(pair):
    marked, ends = pair
    assert values(f"It ran from {marked}.") == ends


@seeded
@given(dated | grammar.times())
def test_a_date_in_text_is_found_whole(pair):
    phrase, value = pair
    assert [timex.value for timex in found(f"It is dated {phrase}, he said.")] == [value]


@seeded
@given(grammar.lengths())
def test_a_length_in_text_is_found_whole(pair):
    phrase, value = pair
    assert [timex.value for timex in found(f"It lasted {phrase}, he said.")] == [value]


@seeded
@given(grammar.times(), st.data())
def test_a_spare_word_leaves_no_value(pair, data):
    phrase, _ = pair
    spare = data.draw(st.sampled_from(["77777", "the 40th", "1666", "3:33:33", "five weeks", "Q3"]))
    (timex,) = normalise(f"{{{phrase}, {spare}}}")
    assert timex.value is None
    assert timex.assumptions[0].startswith("no value, since")


@seeded
@given(grammar.impossible_days())
def test_an_impossible_date_has_no_value_and_anchors_nothing(phrase):
    _, broken, after = found(f"It began on 4 May 1700. It ended on {phrase}. The next day he left.")
    assert (broken.value, broken.bounds, after.value) == (None, None, "XXXX-XX-XX")
    assert broken.assumptions[0].startswith("no value, since")


@pytest.mark.parametrize(
    ("marked", "value"),
    [
        ("on Orthodox {Easter 2023}", "2023-04-16"),
        ("on {Christmas} Eve", "2023-12-24"),
        ("in {May two thousand} and nine.", "2009-05"),
        ("on the twenty {first of May 2020}", "2020-05-21"),
        ("on {31 December} 2123.", "2123-12-31"),
        ("on {31 December} 21234.", None),
        ("at a quarter past {4pm}", "2024-03-13T16:15"),
        ("for 10 {000 years}", "P10000Y"),
        ("for {an hour} and a quarter.", "PT1H15M"),
        ("It opens {the Monday} after next.", "2024-03-25"),
        ("on 417/{05/11/2021}", None),
        ("on Mexican {Independence Day}", None),
        ("It sold 500 {last year}.", "2023"),
        ("On {5 May 2020} 300 people came.", "2020-05-05"),
        ("It came on {March 5}, 300 of them.", "2024-03-05"),
    ],
)
def test_words_that_touch_a_span(marked, value):
    assert values(marked)[0] == value


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.example)
def test_each_rule_reads_its_example(rule, monkeypatch):
    taken = []

    def watched(*arguments):
        taken.append(rule.produce(*arguments))
        return taken[-1]

    rules = [(other.pattern, watched if other is rule else other.produce) for other in RULES]
    monkeypatch.setattr(parser, "_RULES", parser.Patterns(rules))
    assert parser.parse.__wrapped__(rule.example).fault is None
    assert any(taken)


def test_every_feast_resolves():
    feasts = [name for name in listed("feasts.holiday") if typed_words(name)[0].meaning != "?"]
    unresolved = [name for name in feasts if not normalise(f"{{{name} 2024}}")[0].bounds]
    assert unresolved == []


@pytest.mark.parametrize(
    "text",
    [
        "She worked from 6:00am to midnight in 1997.",
        "In 1997 she worked from 6 am until 11 pm.",
        "He usually leaves at 7 am.",
        "They used to open at 9:30 am.",
    ],
)
def test_a_habit_falls_on_no_day(text):
    clocks = [timex for timex in found(text) if timex.type == "TIME"]
    assert clocks
    assert all(timex.value.startswith("XXXX-XX-XXT") for timex in clocks)


@pytest.mark.parametrize(
    ("now", "value"),
    [
        ("2024-11-03T01:30-05:00", "2024-11-03T01:30-04:00"),
        ("2024-11-03T02:30-05:00", "2024-11-03T01:30-05:00"),
        ("2024-03-10T07:30Z", "2024-03-10T01:30"),
    ],
)
def test_an_hour_ago_across_a_change_of_clocks(now, value):
    assert values("{an hour ago}", reference_time=now, timezone="America/New_York") == [value]


def test_a_dash_between_two_dates_joins_no_year_to_the_next_month():
    timexes = found("The war ran February 1919-March 1921, and the truce 1921-April 1923.")
    assert [timex.value for timex in timexes] == ["1919-02", "1921-03", "1921", "1923-04"]
