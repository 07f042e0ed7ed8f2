"""What holds for every date and every text."""

from datetime import date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.stretches import extent, seconds
from tests.values.marked import normalise, values
from timeloom_core.english.lexicon import FILES
from timeloom_core.english.lists import keys, listed

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

DAY_FORMS = [
    "{0:%Y-%m-%d}", "{0:%Y/%m/%d}", "{0:%Y.%m.%d}", "{0:%Y%m%d}", "{0:%m/%d/%Y}", "{0:%d.%m.%Y}",
    "{0.month}-{0.day}-{0.year}", "{0.day} {0:%B %Y}", "{0:%B} {0.day}, {0:%Y}", "{0:%d-%b-%Y}",
    "{0:%d%b%Y}", "{0:%b-%d-%Y}", "{0:%Y %b %d}", "{0:%A, %b.} {0.day}, {0:%Y}",
    "the {0.day}th of {0:%B, %Y}", "{0:%a %d %b %Y}",
]  # fmt: skip
TIME_FORMS = ["{1}T{0:%H:%M}", "{1} {0:%H:%M}", "{1} at {0:%I:%M %p}", "{0:%I.%M%p} on {1}"]
days = st.dates(date(1100, 1, 1), date(2199, 12, 31))

KINDS = [f"{file}.{kind}" for file in FILES for kind in keys(file)]
# Every kind of word is as likely as any other.
words = st.one_of(
    *(st.sampled_from(listed(kind)) for kind in KINDS),
    st.from_regex(r"'?[0-9]{1,4}([-/.:][0-9]{1,4}){0,2}(th|s)?", fullmatch=True),
    st.text(st.characters(exclude_characters="{|}"), max_size=3),
)
spans = st.lists(words, min_size=1, max_size=5).map(lambda words: "{" + " ".join(words) + "}")
gaps = st.sampled_from([" ", "-", ", ", " to ", " at ", " of ", ". It will be in ", " since "])
texts = st.lists(st.tuples(gaps, spans).map("".join), max_size=4).map("".join)
references = st.none() | st.datetimes().map(datetime.isoformat) | st.dates().map(date.isoformat)


@seeded
@given(days)
def test_a_day_reads_back_from_every_form(day):
    for form in DAY_FORMS:
        assert values(f"{{{form.format(day)}}}") == [day.isoformat()], form


@seeded
@given(days, st.times(), st.sampled_from(DAY_FORMS), st.sampled_from(TIME_FORMS))
def test_a_time_reads_back_from_every_form(day, time, day_form, time_form):
    phrase = time_form.format(time, day_form.format(day))
    assert values(f"{{{phrase}}}") == [f"{day}T{time:%H:%M}"]


@pytest.mark.parametrize(("form", "reach"), [("%A", 6), ("%B %d", 360)])
@seeded
@given(today=days, data=st.data())
def test_tense_supplies_what_a_date_leaves_out(form, reach, today, data):
    day = today + timedelta(data.draw(st.integers(-reach, reach)))
    verb = "opened" if day < today else "will open"
    found = values(f"It {verb} on {{{day:{form}}}}.", reference_time=today.isoformat())
    assert found == [day.isoformat()]


@settings(seeded, max_examples=400)
@given(texts, references, st.none() | st.just("Pacific/Apia"))
def test_no_text_raises_and_bounds_agree_with_the_value(marked, reference_time, timezone):
    for timex in normalise(marked, reference_time, timezone=timezone):
        if timex.bounds:
            begins, ends = timex.bounds.begins_at, timex.bounds.ends_before
            local = [seconds(bound[: bound.index("T") + 9]) for bound in (begins, ends)]
            assert seconds(begins) <= seconds(ends)
            assert tuple(local) == extent(timex.value)
