"""Everything in a timex besides its value."""

import pytest
from dateutil.rrule import rrulestr

import timeloom
from tests.values.marked import normalise, unmark, values
from timeloom_core.wire.recognize import Bounds, GivenTimex, Range, RecognizeRequest
from timeloom_timex.mention import Mention
from timeloom_timex.normalise import Normaliser


def only(marked, **options):
    (timex,) = normalise(marked, **options)
    return timex


def days(begins, ends):
    return Bounds(
        begins_at=begins and f"{begins}T00:00:00", ends_before=ends and f"{ends}T00:00:00"
    )


@pytest.mark.parametrize(
    ("marked", "kind", "mod"),
    [
        ("in {early March}", "DATE", "START"),
        ("in {the mid-1990s}", "DATE", "MID"),
        ("by {the end of 2020}", "DATE", "END"),
        ("at {around 6 pm}", "TIME", "APPROX"),
        ("{last night}", "TIME", None),
        ("for {more than a week}", "DURATION", "MORE_THAN"),
        ("for {nearly two years}", "DURATION", "LESS_THAN"),
        ("for {at least 30 days}", "DURATION", "EQUAL_OR_MORE"),
        ("for {up to six hours}", "DURATION", "EQUAL_OR_LESS"),
        ("{every Monday}", "SET", None),
        ("{now}", "DATE", None),
    ],
)
def test_type_and_mod(marked, kind, mod):
    timex = only(marked)
    assert (timex.type, timex.mod) == (kind, mod)


@pytest.mark.parametrize(
    ("marked", "signal", "opened"),
    [
        ("Sales have risen since {last quarter}.", "since", days("2023-10-01", None)),
        ("It was built before {2020}.", "before", days(None, "2020-01-01")),
        ("It was built prior to {2020}.", "before", days(None, "2020-01-01")),
        ("It was built after {2020}.", "after", days("2021-01-01", None)),
        ("It ran until {May 2020}.", "until", days(None, "2020-06-01")),
        ("Reply no later than {Friday}.", "by", days(None, "2024-03-16")),
        ("It is a {pre-1990} design.", "before", days(None, "1990-01-01")),
        ("Reply by {5 pm}.", "by", Bounds(begins_at=None, ends_before="2024-03-13T17:00:00")),
        ("File on or after {1 May 2020}.", "since", days("2020-05-01", None)),
        ("It applies from {May 2020} onwards.", "since", days("2020-05-01", None)),
        ("It is a post-{2020} van.", "after", days("2021-01-01", None)),
        ("It ended three weeks after {1 May 2020}.", None, None),
        ("It was built in {2020}.", None, None),
    ],
)
def test_signal(marked, signal, opened):
    timex = only(marked)
    assert (timex.signal, timex.signal_bounds) == (signal, opened)
    assert timex.bounds.begins_at and timex.bounds.ends_before


@pytest.mark.parametrize(
    ("marked", "first", "last"),
    [
        ("It ran {14}-{17 June 2022}.", "t1", "t2"),
        ("It ran from {1994} until {2003}.", "t1", "t2"),
        ("It ran between {April} and {August 2019}.", "t1", "t2"),
        ("It ran from {23:10} on {4 May 2023} to {01:45} on {5 May 2023}.", "t1", "t3"),
        ("Allow {two} to {three weeks}.", "t1", "t2"),
    ],
)
def test_both_ends_name_their_range(marked, first, last):
    timexes = normalise(marked)
    ranges = {timex.id: timex.range for timex in timexes if timex.range}
    assert ranges == dict.fromkeys((first, last), Range(first=first, last=last))
    assert not any(timex.signal for timex in timexes)


@pytest.mark.parametrize(
    "marked",
    [
        "It flooded in {1947} and {1968}.",
        "It was moved from {Tuesday} to {Thursday}.",
        "It runs {every Tuesday} until {June}.",
        "It rose in {2019} - {three years} of rain.",
    ],
)
def test_no_range(marked):
    assert not any(timex.range for timex in normalise(marked))


def test_anchor_names_what_was_counted_from():
    timexes = normalise("{Yesterday} we read of {3 May 1911}. {The next day} he left for {a week}.")
    assert [timex.anchor for timex in timexes] == ["t0", None, "t2", None]


@pytest.mark.parametrize(
    ("phrase", "quant", "freq", "rule"),
    [
        ("every Monday", "EVERY", None, "FREQ=WEEKLY;BYDAY=MO"),
        ("every two weeks", "EVERY", None, "FREQ=WEEKLY;INTERVAL=2"),
        ("every other Friday", "EVERY", None, "FREQ=WEEKLY;INTERVAL=2;BYDAY=FR"),
        ("each quarter", "EACH", None, "FREQ=MONTHLY;INTERVAL=3"),
        ("every half hour", "EVERY", None, "FREQ=MINUTELY;INTERVAL=30"),
        (
            "every weekday at 9",
            "EVERY",
            None,
            "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;BYHOUR=9;BYMINUTE=0",
        ),
        ("daily at 7:30 pm", "EVERY", None, "FREQ=DAILY;BYHOUR=19;BYMINUTE=30"),
        ("the first Monday of every month", "EVERY", None, "FREQ=MONTHLY;BYDAY=1MO"),
        ("the last Friday of each month", "EACH", None, "FREQ=MONTHLY;BYDAY=-1FR"),
        ("the 25th of each month", "EACH", None, "FREQ=MONTHLY;BYMONTHDAY=25"),
        ("the last day of each month", "EACH", None, "FREQ=MONTHLY;BYMONTHDAY=-1"),
        ("every Christmas", "EVERY", None, "FREQ=YEARLY;BYMONTH=12;BYMONTHDAY=25"),
        ("once a week", None, "1X", "FREQ=WEEKLY"),
        ("twice a year", None, "2X", None),
        ("three times a day", None, "3X", None),
        ("every morning", "EVERY", None, None),
        ("every few days", "EVERY", None, None),
        ("every 4-6 hours", "EVERY", None, None),
        ("every Easter", "EVERY", None, None),
        ("every business day", "EVERY", None, None),
    ],
)
def test_set(phrase, quant, freq, rule):
    timex = only(f"It runs {{{phrase}}}.")
    assert (timex.type, timex.quant, timex.freq, timex.rrule) == ("SET", quant, freq, rule)
    assert rule is None or rrulestr(rule)[0]


@pytest.mark.parametrize(
    ("marked", "guess"),
    [
        ("Signed {04/07/2021}.", "month-first"),
        ("Signed {6/21/58}.", "1958"),
        ("It opened at {4:30}.", "after noon"),
        ("It began at {10:00 CST}.", "CST"),
        ("It shut on {Labor Day 2020}.", "US"),
        ("Signed {Monday, 5 May 2020}.", "weekday"),
    ],
)
def test_each_guess_is_named(marked, guess):
    assert guess in " ".join(only(marked).assumptions)


@pytest.mark.parametrize("marked", ["{25/11/2022}", "{2021-04-07}", "{yesterday}", "{4:30 pm}"])
def test_a_certain_value_has_no_assumptions(marked):
    assert only(marked).assumptions == []


@pytest.mark.parametrize(
    ("options", "begins_at"),
    [
        ({}, "2024-03-12T00:00:00"),
        ({"timezone": "Asia/Tokyo"}, "2024-03-12T00:00:00+09:00"),
        ({"reference_time": "2024-03-13T08:00-05:00"}, "2024-03-12T00:00:00-05:00"),
    ],
)
def test_bounds_carry_an_offset_when_one_is_known(options, begins_at):
    assert only("{yesterday}", **options).bounds.begins_at == begins_at


def test_an_ambiguous_zone_does_not_take_the_offset_of_the_request():
    timex = only("{10:00 IST on 2 May 2022}", timezone="America/Chicago")
    assert timex.bounds.begins_at == "2022-05-02T10:00:00"


def test_fiscal_periods_need_the_start_of_the_year():
    assert only("{fiscal 2022}").bounds is None
    assert only("{fiscal 2022}", fiscal_year_start=1).bounds == days("2022-01-01", "2023-01-01")
    assert only("{fiscal 2022}", fiscal_year_start=10).bounds == days("2021-10-01", "2022-10-01")
    assert only("{Q2 FY22}", fiscal_year_start=10).bounds == days("2022-01-01", "2022-04-01")


THREAD = """I sent it {yesterday}.

On {Tue, 14 Feb 2023 at 16:20}, Ann Okoro <ann@example.org>
wrote:
> It failed {yesterday}.
>
> On {1 Feb 2023}, Ben wrote:
>> It ships {tomorrow}.
>
> Call me {tomorrow}.

It works {today}.

---------- Forwarded message ---------
From: Cy <cy@example.org>
Date: {Mon, 3 Jan 2022 09:00:00 +0100}
Subject: Parts

They came {last week}.
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_quoted_message_has_its_own_reference_time(line_end):
    timexes = normalise(THREAD.replace("\n", line_end))
    assert [(timex.value, timex.anchor) for timex in timexes if timex.anchor] == [
        ("2024-03-12", "t0"),
        ("2023-02-13", "t2"),
        ("2023-02-02", "t4"),
        ("2023-02-15", "t2"),
        ("2024-03-13", "t0"),
        ("2021-W52", "t8"),
    ]


def test_a_time_above_the_recipients_dates_a_message():
    assert values("Ann Lee\n{08/21/2000 03:14 PM}\nTo: Bob\n\nCall {tomorrow}.")[1] == "2000-08-22"


def test_the_date_on_a_form_stands_in_only_for_a_missing_reference_time():
    form = "Date: {3 May 2020}\nSeen {yesterday}."
    assert values(form)[1] == "2024-03-12"
    assert values(form, reference_time=None)[1] == "2020-05-02"


def given(marked, *attributes):
    text, spans = unmark(marked)
    mentions = [
        Mention(
            span.start, span.end, [], "given", GivenTimex(start=span.start, end=span.end, **fields)
        )
        for span, fields in zip(spans, attributes, strict=True)
    ]
    return (
        Normaliser()
        .normalise(RecognizeRequest(text=text, reference_time="2024-03-13"), mentions)
        .timexes
    )


def test_a_given_value_stands_and_anchors_what_follows():
    first, second = given(
        "It fell on {D-Day} and rose {the next day}.",
        {"id": "x", "value": "1944-06-06"},
        {"id": "y"},
    )
    assert (first.id, first.type, first.bounds) == ("x", "DATE", days("1944-06-06", "1944-06-07"))
    assert (second.id, second.value, second.anchor) == ("y", "1944-06-07", "x")


def test_a_given_type_decides_the_reading():
    (timex,) = given("It will open in {two days}.", {"id": "x", "type": "DURATION"})
    assert (timex.type, timex.value, timex.bounds) == ("DURATION", "P2D", None)


def test_a_span_that_says_nothing_gets_a_null_value():
    (timex,) = given("It fell on {the big one}.", {"id": "x"})
    assert (timex.value, timex.bounds) == (None, None)


def test_a_reply_given_back_is_unchanged():
    marked = "Since {fiscal 2022} it has run {daily}, {9}-{5 pm}, but it shut on {04/07/2023}."
    first = normalise(marked)
    again = given(marked, *(timex.model_dump(exclude={"start", "end"}) for timex in first))
    assert again == [timex.model_copy(update={"found_by": "given"}) for timex in first]


def test_a_date_in_a_margin_does_not_move_the_story():
    margin = "Filed: 12/22/2020"
    text = f"She sued on 5 May 2020.\n\n{margin}\n\nHe replied the following day."
    start = text.index(margin)
    segments = [{"kind": "margin", "start": start, "end": start + len(margin)}]
    assert timeloom.recognize(text, segments=segments).timexes[-1].value == "2020-05-06"


def test_a_year_alone_on_its_line_begins_a_new_part_of_the_story():
    text = "He won on 9 May 2016.\n\n2017\n\nHe played on 21 February. He had qualified in 2016."
    assert timeloom.recognize(text).timexes[2].value == "2017-02-21"
