import pytest

from tests.timeline.support import by_word, link, spans


def test_an_event_has_the_precision_of_its_date(build):
    timeline = build("The quarry closed in June 2009.", reference_time="2024-03-13")
    when = by_word(timeline)["closed"].when
    assert (when.value, when.evidence) == ("2009-06", ["t1"])
    assert (when.begin.begins_at, when.begin.ends_before) == (
        "2009-06-01T00:00:00",
        "2009-07-01T00:00:00",
    )


def test_a_neighbours_date_bounds_an_event_but_does_not_date_it(build):
    text = "The mayor resigned on 4 May 2021 after auditors discovered the fraud."
    when = by_word(build(text))["discovered"].when
    assert (when.value, when.begin.begins_at) == (None, None)
    assert (when.end.ends_before, when.evidence) == ("2021-05-05T00:00:00", ["t1"])


def test_nothing_is_dated_without_a_date(build):
    timeline = build("He opened the door and shouted.")
    assert [event.when for event in timeline.events] == [None, None]


def test_a_date_without_a_year_has_a_value_and_no_bounds(build):
    when = by_word(build("The goods arrived on March 5."))["arrived"].when
    assert (when.value, when.begin.begins_at, when.end.ends_before) == ("XXXX-03-05", None, None)


def test_the_guesses_behind_a_date_go_with_it(build):
    timeline = build("The deed was signed on 04/07/2021.")
    assert by_word(timeline)["signed"].when.assumptions == timeline.timexes[0].assumptions != []


@pytest.mark.parametrize(
    ("text", "word", "value"),
    [
        ("The ship sank on 2 March 2020, two days after it sailed.", "sailed", "2020-02-29"),
        ("She retired in 1990, five years before she died.", "died", "1995"),
        ("Ten days after he fell on 1 May 2020, he died.", "died", "2020-05-11"),
    ],
)
def test_a_duration_carries_a_date_to_another_event(build, text, word, value):
    when = by_word(build(text))[word].when
    assert (when.value, sorted(when.evidence)) == (value, ["t1", "t2"])


def test_a_scheduled_event_in_the_present_tense_is_planned(build):
    timeline = build("The creditors meet on 18 March 2024.", reference_time="2024-03-13")
    assert by_word(timeline)["meet"].factuality == "planned"


@pytest.mark.parametrize("model", ["hybrid", "tl2rtl"])
@pytest.mark.parametrize(
    ("relation", "value", "begin", "end"),
    [
        ("IS_INCLUDED", "2001", (2001, 2002), (2001, 2002)),
        ("BEFORE", None, (None, 2001), (None, 2001)),
        ("AFTER", None, (2002, None), (2002, None)),
        ("INCLUDES", None, (None, 2001), (2002, None)),
        ("BEGUN_BY", "2001", (2001, 2002), (2002, None)),
    ],
)
def test_the_callers_link_to_a_date_overrules_the_texts(build, model, relation, value, begin, end):
    text = "They argued in 1950. Nothing else is known of 2001."
    timeline = build(
        text,
        model=model,
        events=spans(text, "argued"),
        timexes=spans(text, "2001"),
        tlinks=[link("argued", relation, "2001")],
    )
    when = timeline.events[0].when
    years = [
        tuple(bound and int(bound[:4]) for bound in (bounds.begins_at, bounds.ends_before))
        for bounds in (when.begin, when.end)
    ]
    assert (when.value, *years) == (value, begin, end)


@pytest.mark.parametrize(
    ("text", "word", "value", "begins_before", "ends_from"),
    [
        ("She ran the archive from 1994 to 2003.", "ran", "1994", "1995", "2003"),
        ("The chapel burned between 1994 and 2003.", "burned", None, "2004", "1994"),
    ],
)
def test_a_range_dates_both_ends(build, text, word, value, begins_before, ends_from):
    when = by_word(build(text))[word].when
    assert (when.value, when.evidence) == (value, ["t1", "t2"])
    assert (when.begin.begins_at[:4], when.begin.ends_before[:4]) == ("1994", begins_before)
    assert (when.end.begins_at[:4], when.end.ends_before[:4]) == (ends_from, "2004")


@pytest.mark.parametrize(
    ("text", "word", "wrong"),
    [
        ("He stayed for three days after the crash on 5 March 2020.", "stayed", "2020-03-08"),
        ("She taught ten years before joining Acme in 2005.", "taught", "1995"),
        ("Pay within 30 days after notice was served on 1 March 2024.", "Pay", "2024-03-31"),
        ("He died two days after Easter and was buried on 2 May 1901.", "died", "1901-05-04"),
        ("She worked there from 1994 to 2003, two years before it failed.", "failed", "1996"),
        ("It paid five business days after the bill came on 1 March 2024.", "paid", "2024-03-06"),
        ("The Companies Act 2006 took effect.", "took", "2006"),
        ("They sued under the Securities Act of 1933.", "sued", "1933"),
        ("The ship sank before 1912.", "sank", "1912"),
        ("She emigrated after 1985.", "emigrated", "1985"),
    ],
)
def test_a_date_that_the_text_does_not_give_is_not_claimed(build, text, word, wrong):
    when = build(text, events=spans(text, word)).events[0].when
    assert (when and when.value) != wrong


@pytest.mark.parametrize(
    ("text", "word", "value"),
    [
        ("In 1801, he was sent to Harrow, where he remained until July 1805.", "sent", "1801"),
        ("In March 1965, they married. In 1970, they divorced.", "married", "1965-03"),
        ("From 1947 to 1960, he taught at Berkeley, where in 1952, he met Ann.", "taught", "1947"),
        ("He studied law, and in 2015 the firm was sold.", "sold", "2015"),
    ],
)
def test_a_date_that_opens_a_clause_dates_its_verb(build, text, word, value):
    assert by_word(build(text, reference_time="2024-03-13"))[word].when.value == value


def test_until_dates_an_events_end(build):
    when = by_word(build("He ran until 1995.", reference_time="2024-03-13"))["ran"].when
    assert (when.value, when.end.begins_at[:4], when.end.ends_before[:4]) == (None, "1995", "1996")


def test_a_link_that_agrees_with_the_text_leaves_its_value(build):
    text = "He moved in 1990 and she left in June 1990."
    timeline = build(text, events=spans(text, "moved"), tlinks=[link("moved", "BEFORE", "t2")])
    assert timeline.events[0].when.value == "1990"


def test_mentions_of_one_event_share_its_date(build):
    text = "He was discharged on 2 June 2021. Nobody rang him. His discharge surprised the family."
    events = by_word(build(text))
    assert events["discharge"].same_as == events["discharged"].id
    assert events["discharge"].when == events["discharged"].when


def test_a_stated_date_is_surer_than_a_borrowed_one(build):
    events = by_word(build("The ferry sank on 9 May 2019. Divers searched the wreck."))
    borrowed = events["searched"].when
    assert events["sank"].when.confidence >= 0.9
    assert not (borrowed and borrowed.value) or borrowed.confidence < events["sank"].when.confidence


def test_a_header_gives_no_event_and_no_event_its_time(build):
    text = (
        "From: Ann Doe\nTo: Bob Roe\nDate: Tue, 5 Mar 2024 09:14:27 +0000\n"
        "Subject: Meeting cancelled\n\nWe signed the lease today."
    )
    (event,) = build(text).events
    assert (event.text, event.when.value) == ("signed", "2024-03-05")


def test_what_is_told_as_past_takes_no_later_date_from_another_sentence(build):
    text = "The mill will reopen in May 2025. The owners signed the lease and hired a foreman."
    events = by_word(build(text, reference_time="2024-03-13"))
    assert events["reopen"].when.value == "2025-05"
    assert events["signed"].when.value is events["hired"].when.value is None


def test_a_letter_lends_its_day_to_nothing_that_it_recounts(build):
    text = "3 March 2022\n\nDear Ms Hale,\n\nThe surveyor inspected the roof.\n\nYours,\nAnn Doe"
    when = by_word(build(text))["inspected"].when
    assert (when.value, when.begin.ends_before[:7]) == (None, "2022-03")


def test_a_later_mention_shares_its_events_date(build):
    text = (
        "The tank exploded on 4 May 2019. Investigators met in June 2019. "
        "They found that the explosion killed two people."
    )
    events = by_word(build(text))
    assert events["explosion"].when.value == events["killed"].when.value == "2019-05-04"


@pytest.mark.parametrize("opening", ["Notes for the archive\n\n", "This page is kept in a box. "])
def test_unrelated_words_before_a_text_change_no_date(build, opening):
    text = (
        "The county closed the mill on Monday. Inspectors had found rot in its beams last year. "
        "The owner protested, and said that he would appeal in April."
    )

    def dates(before):
        events = build(before + text, reference_time="2024-03-13").events
        own = [event for event in events if event.start >= len(before)]
        return [(event.text, event.when and event.when.value) for event in own]

    assert dates(opening) == dates("")


@pytest.mark.parametrize(
    "text", ["In the past month, the mill hired ten weavers.", "It hired them in the past month."]
)
def test_a_period_that_ends_with_the_writing_bounds_its_verb(build, text):
    when = by_word(build(text, reference_time="2024-03-13"))["hired"].when
    assert when.value is None
    assert (when.begin.begins_at[:10], when.end.ends_before[:10]) == ("2024-02-13", "2024-03-13")


def test_a_stated_limit_bounds_its_event(build):
    text = "The tenant shall repair the roof no later than 1 June 2024."
    when = by_word(build(text, reference_time="2024-04-04"))["repair"].when
    assert when.end.ends_before == "2024-06-02T00:00:00"


def test_until_does_not_govern_what_happened_then(build):
    timeline = build("He stayed there until January 1945, when he was made commander.")
    assert by_word(timeline)["made"].when.value == "1945-01"
