"""What makes no row, or no second row, and the dates that a row does not show."""

import pytest

import timeloom

HEADER = "From: Ida Kroll\nTo: Arne Holm\nDate: 13 March 2024 09:00\nSubject: Mill\n\n"


def rows(text, reference_time=None):
    document = {"id": "text", "text": text, "reference_time": reference_time}
    return [fact for fact in timeloom.chronology([document]).facts if fact.kind != "document"]


def values(found):
    return [fact.when.value if fact.when else None for fact in found]


@pytest.mark.parametrize(
    "line",
    [
        "Copyright , 2019 Valley Weaving Press",
        "Retrieved June 4, 2011.",
        "Publication Date: Monday June 4, 2018 Page B-2",
        "Survey Report 6-14-21.pdf",
        "http://example.com/feeds/val\nley/2018/06/04/eng-valley_times/page",
        "Could you please forward this to the surveyors?",
        "I am attaching the list of looms that we drew up.",
        "How has the work changed since last year?",
    ],
)
def test_boilerplate_and_housekeeping_make_no_row(line):
    assert rows(HEADER + line) == []


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("Copyright in the pattern was assigned on 4 June 2018.", "2018-06-04"),
        ("Did you sign the lease on 4 June 2018?", "2018-06-04"),
        ("I am attaching the lease that we signed on 4 June 2018.", "2018-06-04"),
        ("On 4 June 2018 she deleted ledger.xls", "2018-06-04"),
    ],
)
def test_a_date_that_is_tied_to_something_stays(line, value):
    assert values(rows(HEADER + line)) == [value]


def test_a_dateline_and_its_today_are_one_row():
    text = "LEEDS, March 12 /Newswire/ -- Valley Mills today announced that it has bought a rival."
    assert values(rows(text, "2024-03-13")) == ["2024-03-12"]


def test_a_day_and_its_hour_are_one_row():
    text = "Workers fled the mill on Monday when the alarm rang at 2:15 p.m."
    assert len(rows(text, "2024-03-13")) == 1


def test_a_courts_paper_does_not_lend_its_day_to_what_it_recounts():
    text = (
        "United States Court of Appeals\nFor the Ninth Circuit\n\nOPINION\n\nMarch 13, 2024\n\n"
        "Kroll sued the mill for unpaid wages. The district court dismissed her complaint."
    )
    found = rows(text)
    assert found
    assert "2024-03-13" not in values(found)


def test_a_year_that_only_sets_the_scene_makes_no_row():
    assert rows(HEADER + "You can find the 2023 price list on the website.") == []


def test_an_idle_today_makes_no_row():
    assert rows(HEADER + "This note reflects today's mood at the mill.") == []


def test_a_machines_stamp_in_a_message_makes_no_row():
    assert rows(HEADER + "2024-03-12 17:18:49 Valley Radio, Leeds") == []


def test_a_string_of_citations_makes_no_row():
    assert rows("Ames v. Bolt, 398 S.W.3d 303, 306 (Tex. 2012) (the bank paid the loan).") == []


def test_a_life_that_tells_of_the_death_has_one_row_for_it():
    text = "Ida Kroll (4 May 1901 – 2 June 1977) was a weaver. She died in Leeds on 2 June 1977."
    found = rows(text)
    assert values(found) == ["1901-05-04", "1977-06-02"]
    assert found[1].text.startswith("She died")


def test_a_title_yields_to_the_rows_of_its_day(tmp_path):
    report = tmp_path / "report.md"
    report.write_text("# 2024-03-12, loom fire\n\nOn 12 March 2024 a fire destroyed two looms.\n")
    assert [fact.text[:2] for fact in timeloom.chronology([report]).facts] == ["On"]


def test_what_a_court_decides_is_one_row_with_its_day():
    text = (
        "United States Court of Appeals\nFor the Ninth Circuit\n\nOPINION\n\nMarch 13, 2024\n\n"
        "We affirm. The statute is plain. For these reasons the judgment is affirmed."
    )
    [decision] = [fact for fact in rows(text) if "affirm" in fact.text]
    assert (decision.text[:3], decision.when.value) == ("For", "2024-03-13")


def test_the_story_of_a_cited_case_is_no_row():
    own = "Holm sued the county on 3 May 2019."
    cited = "See Ames v. Kroll, 12 F.3d 34 (5th Cir. 1994). In Ames, the county fired a weaver."
    found = rows(f"UNITED STATES COURT OF APPEALS\nFiled March 16, 2022\n\n{own} {cited}")
    assert [fact.text for fact in found] == [own]


@pytest.mark.parametrize(
    ("opening", "factuality"), [("She", "asserted"), ("If the war ended, she", "possible")]
)
def test_a_history_tells_with_would_what_came_to_pass(opening, factuality):
    found = rows(f"The ship was launched in 1939. {opening} would sail on 6 June 1940.")
    assert (found[-1].label, found[-1].factuality) == ("6 Jun 1940", factuality)


def test_a_denied_noun_does_not_deny_its_sentence():
    [fact] = rows("He was sentenced to life without parole and transferred to Odense.")
    assert fact.factuality == "asserted"


@pytest.mark.parametrize(
    ("text", "label", "factuality"),
    [
        ("The bank did not pay the builder until 3 May 2021.", "3 May 2021", "asserted"),
        ("Holm did not give notice of his intent to sue until June 1997.", "Jun 1997", "asserted"),
        ("Ida Kroll could not find work until 1998.", "1998", "asserted"),
        ("The mill will not open until 2 April.", "2 Apr 2024", "planned"),
        ("Holm did not mind staying until May 2021.", "until May 2021", "asserted"),
    ],
)
def test_a_delay_is_no_denial(text, label, factuality):
    [fact] = rows(text, "2024-03-13")
    assert (fact.label, fact.factuality) == (label, factuality)


def test_a_count_does_not_carry_the_past_into_the_future():
    found = rows("The mill opened this year. Holm sold the weir five years later.", "2024-03-13")
    assert "2029" not in values(found)
    found = rows("The mill opened in 2150. Holm sold the weir five years later.", "2024-03-13")
    assert values(found) == ["2150", "2155"]


def test_what_was_not_until_a_date_was_then():
    [fact] = rows("It was not until the 1970s that her work on looms was fully acknowledged.")
    assert fact.label == "1970s"
