"""The hybrid model never contradicts the calendar."""

import random
from itertools import combinations

import pytest

from tests.stretches import seconds
from tests.timeline.support import by_word, link, spans

FILLER = "The crew loaded the wagons, and the driver waited until they finished. "


def assert_in_calendar_order(timeline):
    dated = [(e.when.begin, e.interval.start) for e in timeline.events if e.when]
    dated += [(t.bounds, t.interval.start) for t in timeline.timexes if t.bounds]
    for pair in combinations(dated, 2):
        for (this, here), (that, there) in (pair, pair[::-1]):
            ends, begins = this.ends_before, that.begins_at
            if ends and begins and seconds(ends) <= seconds(begins):
                assert here < there


@pytest.mark.parametrize("reference_time", [None, "2024-03-13", "1987-05-05T10:00:00+02:00"])
def test_dates_far_apart_in_the_text_keep_their_order(build, reference_time):
    text = f"The mill closed in 1990. {FILLER * 150}The mill opened in 1985."
    events = by_word(build(text, reference_time=reference_time))
    assert (events["opened"].when.value, events["closed"].when.value) == ("1985", "1990")
    assert events["opened"].interval.end < events["closed"].interval.start


@pytest.mark.parametrize("seed", range(4))
def test_shuffled_dates_come_out_in_order(build, seed):
    generator = random.Random(seed)
    dates = [
        "44 BC",
        "1066",
        "March 1985",
        "3 March 1985",
        "1985",
        "the 1990s",
        "2031",
        "last week",
    ]
    verbs = ["flooded", "burned", "reopened", "collapsed", "was sold"]
    text = " ".join(
        f"The hall {generator.choice(verbs)} in {date} after a storm damaged it."
        for date in generator.choices(dates, k=30)
    )
    assert_in_calendar_order(build(text, reference_time=generator.choice([None, "2024-03-13"])))


def test_dated_events_lie_on_the_right_side_of_the_reference_time(build):
    timeline = build(
        "The plant will open in 2030. The firm bought the land in 2019.",
        reference_time="2024-03-13",
    )
    events, now = by_word(timeline), timeline.reference.interval
    assert events["bought"].interval.end < now.start
    assert now.end < events["open"].interval.start


def test_an_unknown_reference_time_falls_between_past_and_future(build):
    timeline = build("The firm bought the land in 2019. The plant will open in 2030.")
    years, now = by_word(timeline), timeline.reference.interval
    assert years["2019"].interval.end < now.start < now.end < years["2030"].interval.start


def test_times_in_different_zones_are_ordered_by_the_instant(build):
    text = "It failed at 2024-02-06T09:00:00-08:00. It restarted at 2024-02-06T15:00:00Z."
    failure, restart = build(text).timexes
    assert restart.interval.end < failure.interval.start


def test_the_calendar_outranks_the_callers_links(build):
    text = "She moved in 1990. She married in 1985."
    wrong = link("moved", "BEFORE", "married")
    timeline = build(text, events=spans(text, "moved", "married"), tlinks=[wrong])
    assert [event.text for event in timeline.events] == ["married", "moved"]
    assert [broken.model_dump() for broken in timeline.unsatisfied] == [wrong]


@pytest.mark.parametrize(
    ("first", "second", "third"),
    [
        ("at 13:05", "at 14:10", "at 14:50"),
        ("at 23:10", "at 23:55", "at 00:20"),
        ("on 28 December", "on 8 January", "on 20 January"),
    ],
)
def test_values_without_a_year_are_still_ordered(build, first, second, third):
    text = f"The valve closed {third}. The operator arrived {first}. The alarm sounded {second}."
    assert [event.text for event in build(text).events] == ["arrived", "sounded", "closed"]


def test_what_is_before_a_years_first_day_is_before_the_year(build):
    text = "She married in 1990. Then he left. The law came on 1 January 1990."
    given = [link("left", "BEFORE", "t2")]
    assert_in_calendar_order(build(text, events=spans(text, "married", "left"), tlinks=given))
