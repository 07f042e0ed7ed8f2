import pytest

from tests.timeline.support import by_word

SURGERY = "She underwent surgery on 3 March 2020."
ADMITTED = "She was admitted on 1 March 2020."


@pytest.mark.parametrize(
    ("text", "word", "value"),
    [
        ("The option will expire 45 days after January 20, 2025.", "expire", "2025-03-06"),
        (f"{ADMITTED} The pain had begun 3 days before admission.", "begun", "2020-02-27"),
        (f"The pain had begun 3 days before admission. {ADMITTED}", "begun", "2020-02-27"),
        (f"{ADMITTED} On hospital day 3 she collapsed.", "collapsed", "2020-03-03"),
        (f"{SURGERY} On post-operative day 2 she developed fever.", "developed", "2020-03-05"),
        (f"{SURGERY} On POD 2 she collapsed. Three days later she died.", "died", "2020-03-08"),
        (
            f"{SURGERY} She recovered, and a week after the operation she left.",
            "left",
            "2020-03-10",
        ),
        (
            "A colectomy was performed on 3 May 2020. She left 4 days after surgery.",
            "left",
            "2020-05-07",
        ),
        (f"{SURGERY} At the 6-month follow-up she reported no pain.", "reported", "2020-09"),
        (
            "She was born on 1 January 1970. At the age of 34 she founded a bakery.",
            "founded",
            "2004",
        ),
        (
            "He was admitted with a cough. He died on 9 May 2020, 4 days after admission.",
            "admitted",
            "2020-05-05",
        ),
        (
            "He was admitted. He fell 2 days after admission. "
            "He died on 9 May 2020, 4 days after admission.",
            "fell",
            "2020-05-07",
        ),
        ("It paid five business days after the bill came on 1 March 2024.", "paid", "2024-03-08"),
    ],
)
def test_an_offset_dates_the_event_that_it_places(build, text, word, value):
    assert by_word(build(text))[word].when.value == value


@pytest.mark.parametrize(
    ("text", "options", "word", "ends_before"),
    [
        (
            'It starts on March 1, 2024 (the "Start Date"). '
            "Buyer shall pay within 30 days after the Start Date.",
            {},
            "pay",
            "2024-04-01",
        ),
        (
            "The tenant shall vacate within 60 days of the End Date.",
            {"anchors": {"End Date": "2024-05-01"}},
            "vacate",
            "2024-07-01",
        ),
        (
            "Seller shall give notice at least 10 Business Days prior to June 28, 2024.",
            {"holidays": "US"},
            "give",
            "2024-06-14",
        ),
        ("Within 10 days after 1 May 2024, the Buyer shall sign.", {}, "sign", "2024-05-12"),
    ],
)
def test_a_limit_bounds_it(build, text, options, word, ends_before):
    when = by_word(build(text, reference_time="2024-02-20", **options))[word].when
    assert (when.value, when.begin.ends_before[:10]) == (None, ends_before)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The Borrower shall repay the loan 30 days after the Funding Date.", "repay"),
        ("It was signed on 1 May 2008. The Borrower shall repay it within 30 days.", "repay"),
        ("It was signed on 1 May 2008. He resigned two weeks after the audit.", "resigned"),
    ],
)
def test_an_event_counted_from_an_undated_origin_has_no_date(build, text, word):
    when = by_word(build(text, reference_time="2008-06-02"))[word].when
    assert not (when and when.value)


def test_evidence_names_the_whole_chain(build):
    text = f"{SURGERY} On POD 2 she collapsed. Three days later she died."
    assert by_word(build(text))["died"].when.evidence == ["t1", "t2", "t3"]


REPORT = "He was admitted. He had fallen 3 days before admission. On day 5 he recovered."


def test_a_report_with_no_date_has_an_axis_from_admission(build):
    events = by_word(build(REPORT))
    for word, offset in (("fallen", "-P3D"), ("recovered", "P5D")):
        assert events[word].when is None
        assert (events[word].relative.event, events[word].relative.offset) == (
            events["admitted"].id,
            offset,
        )


def test_an_anchor_dates_the_whole_axis(build):
    events = by_word(build(REPORT, anchors={"admission": "2020-03-01"}))
    dates = [events[word].when.value for word in ("fallen", "admitted", "recovered")]
    assert dates == ["2020-02-27", "2020-03-01", "2020-03-06"]


def test_a_step_does_not_reach_past_an_impossible_date(build):
    text = "It began on 4 May 2020. It ended on 31 June 2021. After three days he left."
    when = by_word(build(text))["left"].when
    assert not (when and when.value)
