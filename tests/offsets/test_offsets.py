import random
from datetime import date, timedelta

import pytest

import timeloom

WRITTEN = "2024-03-13"


def offsets(text, **options):
    found = timeloom.recognize(text, **{"reference_time": WRITTEN, **options}).timexes
    return [timex.offset for timex in found if timex.offset]


def days(bounds):
    ends = bounds and (bounds.begins_at, bounds.ends_before)
    return ends and tuple(end and end.removesuffix("T00:00:00") for end in ends)


@pytest.mark.parametrize(
    ("text", "reading", "origin"),
    [
        ("Pay 30 days after notice.", "P30D after exactly", "notice"),
        ("Pay within ninety (90) days of the sale, in cash.", "P90D after within", "the sale"),
        ("Pay within thirty ( 30 ) days after demand .", "P30D after within", "demand"),
        ("Ask not less than 3 Business Days before Closing.", "P3D before at_least B", "Closing"),
        ("Ask no later than 5 days prior to the vote.", "P5D before at_least", "the vote"),
        ("Ask no earlier than 5 days prior to the vote.", "P5D before within", "the vote"),
        ("You have 30 days to appeal.", "P30D after within", None),
        ("Holm has 14 days from notice in which to cure.", "P14D after within", "notice"),
        ("Ask 30 days or more before the end.", "P30D before at_least", "the end"),
        ("It ends on sixty (60) days' prior written notice.", "P60D before at_least", None),
        ("Give 9 days notice to us before moving.", "P9D before at_least", "moving"),
        ("Pay by the fourth (4th) day following mailing.", "P4D after within", "mailing"),
        ("It ends on the first anniversary of the sale.", "P1Y after exactly", "the sale"),
        (
            "It binds for two years after expiry or termination.",
            "P2Y after within",
            "expiry or termination",
        ),
        (
            "Pay within 5 days (or sooner) after Buyer gets the bill.",
            "P5D after within",
            "Buyer gets the bill",
        ),
        (
            "Within one (1) year and six (6) months after the sale, pay.",
            "P1Y6M after within",
            "the sale",
        ),
        ("A scan a month after surgery showed nothing.", "P1M after exactly", "surgery"),
        ("Two days after the fall she walked.", "P2D after exactly", "the fall"),
        ("Fever began on post-operative day 2.", "P2D after exactly", "post-operative"),
        ("Fever began on hospital day 5.", "P4D after exactly", "hospital"),
        ("Fever began on day 5.", "P5D after exactly", None),
        ("She left 3 days later.", "P3D after exactly", None),
        ("At the 6-month follow-up she was well.", "P6M after exactly", None),
        ("He had a 2-month history of cough.", "P2M before exactly", None),
        ("She retired at age 34.", "P34Y after exactly", None),
        ("The trade settles T+2.", "P2D after exactly B", "T"),
    ],
)
def test_an_amount_gets_its_direction_limit_and_origin_but_no_date(text, reading, origin):
    [offset] = offsets(text)
    business = " B" if offset.business_days else ""
    assert f"{offset.amount} {offset.direction} {offset.limit}{business}" == reading
    assert (offset.origin and text[offset.origin.start : offset.origin.end]) == origin
    assert offset.bounds is None


@pytest.mark.parametrize(
    "text",
    [
        "He spent three years in prison.",
        "The town is two hours from the coast.",
        "The term was cut to 20 days from 30 days.",
        "Rent is due on the first day of each month.",
        "It was signed on the 19th day of October, 2004.",
        "A 45-year-old man had a 10-day hospital stay.",
        "It came two days earlier than planned.",
        "It came 3 days ago.",
        "She toured 1950s post-war Britain on New Years Day 1971.",
    ],
)
def test_other_amounts_count_from_nothing(text):
    assert offsets(text) == []


@pytest.mark.parametrize(
    "definition",
    [
        'It starts on March 1, 2024 (the "Start Date").',
        "It starts on 1 March 2024 (hereinafter called the “Start Date”).",
        '"Start Date" means March 1, 2024.',
        "The Start Date shall be 1 March 2024.",
        "Start date: 2024-03-01\n\n",
        "| Start Date | 1 March 2024 |\n\n",
        'This Lease is made as of March 1, 2024. "Start Date" is the date hereof.',
        '"Sale" means 28 February 2024. "Start Date" means the date that is 2 days after the Sale.',
        'It starts two days after 28 February 2024 (the "Start Date").',
    ],
)
def test_a_defined_term_is_an_origin(definition):
    offset = offsets(f"{definition} Pay within 30 days after the Start Date.")[-1]
    assert days(offset.bounds) == ("2024-03-01", "2024-04-01")


@pytest.mark.parametrize(
    "text",
    [
        '"End Date" is the earlier of the sale and 1 May 2009. Pay 3 days after the End Date.',
        '"End Date" means 1 May 2020. "End Date" means 2 May 2021. Pay 3 days after the End Date.',
        '"End Date" means 2 days after the End Date. Pay 3 days after the End Date.',
        "This Lease is made as of 1 May 2020. Pay 3 days after termination of this Lease.",
        "Pay 3 days after the date hereof.",
        "Pay 3 days after the end of the month.",
        "Pay 3 days after the 2019 report is filed.",
    ],
)
def test_a_doubtful_origin_gives_no_date(text):
    assert offsets(text)[-1].bounds is None


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("It ends 45 days after January 20, 2025.", {}, ("2025-03-06", "2025-03-07")),
        ("It ends one month after 31 January 2024.", {}, ("2024-02-29", "2024-03-01")),
        ("Pay 3 days after the end of March 2024.", {}, ("2024-04-03", "2024-04-04")),
        ("Reply within 14 days of our letter dated 3 May 2023.", {}, ("2023-05-03", "2023-05-18")),
        ("Ask at least 10 Business Days before June 28, 2024.", {}, (None, "2024-06-15")),
        (
            "Ask at least 10 Business Days before June 28, 2024.",
            {"holidays": "US"},
            (None, "2024-06-14"),
        ),
        ("Pay one working day after 2 March 2024.", {}, ("2024-03-04", "2024-03-05")),
        (
            "Pay 2 days after the Closing Date.",
            {"anchors": {"closing date": date(2024, 5, 1)}},
            ("2024-05-03", "2024-05-04"),
        ),
        (
            "Fever began on POD 2.",
            {"anchors": {"The operation": "2020-03-03"}},
            ("2020-03-05", "2020-03-06"),
        ),
        (
            "She retired at age 34.",
            {"anchors": {"birth": "1970-06-01"}},
            ("2004-06-01", "2005-06-01"),
        ),
        ("She retired at age 34.", {"anchors": {"birth": "1970"}}, ("2004-01-01", "2005-12-31")),
        (
            "Call 24 hours after the start.",
            {"anchors": {"start": "2024-03-30T12:00"}, "timezone": "Europe/London"},
            ("2024-03-31T13:00:00+01:00", "2024-03-31T13:01:00+01:00"),
        ),
        ("It ends 9000 years after 1 May 2020.", {}, None),
    ],
)
def test_bounds_follow_from_the_origin(text, options, expected):
    [offset] = offsets(text, **options)
    assert days(offset.bounds) == expected


def test_business_days_agree_with_counting_them_one_by_one():
    rng = random.Random(0)
    for _ in range(50):
        start, count = date(2020, 1, 1) + timedelta(rng.randrange(2000)), rng.randrange(2, 40)
        step, day = rng.choice((1, -1)), start
        for _ in range(count):
            while (day := day + timedelta(step)).weekday() > 4:
                pass
        text = f"Pay {count} business days {'after' if step > 0 else 'before'} the sale."
        [offset] = offsets(text, anchors={"sale": start})
        assert days(offset.bounds)[0] == day.isoformat()


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"anchors": {"Closing Date": "30 February"}}, "Closing Date"),
        ({"anchors": {"sale": "2024-02-30"}}, "sale"),
        ({"anchors": {"the Sale": "2020", "sale": "2021"}}, "the Sale"),
        ({"holidays": "Narnia"}, "Narnia"),
        ({"holidays": "US-ZZ"}, "US-ZZ"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, named):
    with pytest.raises(timeloom.InvalidInput, match=named):
        timeloom.recognize("Pay.", **options)


def test_an_origin_is_in_the_callers_unit_and_a_reply_is_valid_input():
    text = "🙂🙂 Pay within 30 days after the sale."
    options = {"offset_unit": "utf16", "anchors": {"sale": "2024-03-01"}}
    found = timeloom.recognize(text, **options).timexes
    assert found[0].offset.origin.start == text.index("the sale") + 2
    assert timeloom.recognize(text, timexes=found, **options).timexes[0].offset == found[0].offset
    assert timeloom.timeline(text, **options).timexes[0].offset == found[0].offset


def test_a_given_span_gets_its_offset():
    [offset] = offsets("Pay 30 days after notice.", timexes=[{"id": "a", "start": 4, "end": 11}])
    assert offset.origin.text == "notice"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sales rose in the last 6 months.", ("2023-09-13", "2024-03-14")),
        ("Ship within the next two weeks.", ("2024-03-13", "2024-03-28")),
        ("Delete files older than 2 years.", (None, "2022-03-13")),
        ("She wrote it in the last 6 months of her life.", None),
        ("Over the next two years he wrote a novel.", None),
    ],
)
def test_a_rolling_window_has_bounds(text, expected):
    [timex] = timeloom.recognize(text, reference_time=WRITTEN).timexes
    assert (timex.type, days(timex.bounds)) == ("DURATION", expected)
    assert timeloom.recognize(text).timexes[0].bounds is None
