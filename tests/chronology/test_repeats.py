"""One happening makes one row, and a row quotes the words of its own date."""

import pytest

import timeloom

FILLER = "The valley depends on its orchards, and they depend on the river. " * 10
HEADER = (
    "From: Ann Doe <ann@example.com>\nTo: Bob Roe <bob@example.com>\n"
    "Date: Fri, 15 Mar 2024 09:00:00 +0000\nSubject: The mill\n\n"
)


def facts(text):
    found = timeloom.chronology([{"id": "text", "text": text}]).facts
    return [fact for fact in found if fact.kind != "document"]


def dated(text):
    return [(fact.label, fact.text) for fact in facts(text) if fact.when]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        (
            "Holm bought the mill in 1956, and his son sold it in 1980.",
            ["Holm bought the mill in 1956", "his son sold it in 1980."],
        ),
        ("She visited Moscow in 1956 and Peking in 1957.", ["She visited Moscow in 1956", ...]),
        (
            "Holm bought the mill in 1956 and in 1980 he sold it.",
            ["Holm bought the mill in 1956", "in 1980 he sold it."],
        ),
        ("Holm came in 1956 and left in 1980.", ["Holm came in 1956", ...]),
        ("She wrote Low Tide (1962), The Ferry (1968).", ["She wrote Low Tide (1962)", ...]),
        ("The mill, which opened in 1956 and closed in 1980, was Holm's.", [..., ...]),
        ("He won the title in 1971, 1974 and 1980.", [..., ..., ...]),
    ],
)
def test_each_date_has_its_clause_where_one_reads_alone(text, quoted):
    assert [words for _, words in dated(text)] == [text if q is ... else q for q in quoted]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("The pump failed on 11 May 2021 and 12 May 2021.", "11 May 2021 – 12 May 2021"),
        ("Inquiries began in July and August 2021.", "Jul 2021 – Aug 2021"),
        ("The mill burned down in 1902 or 1903.", "between 1902 and 1903"),
        ("On 29 June 2021 the price was higher than in 1999.", "29 Jun 2021"),
        ("On 3 May 2019 the mill took on a weaver for the 2020 season.", "3 May 2019"),
        ("Holm said on 9 May 2021 that the mill burned down on 3 May 2021.", "3 May 2021"),
        (
            "In November 2013 the mill was fined for a fire that broke out on 2 November 2013.",
            "2 Nov 2013",
        ),
        ("The mill thrived in the 1960s and 1970s.", "1960s – 1970s"),
        ("On 26 May 2019 she lost her seat in the 2019 election.", "26 May 2019"),
    ],
)
def test_one_happening_with_two_dates_is_one_row(text, label):
    assert dated(text) == [(label, text)]


def test_a_birth_is_told_once_at_its_finest():
    lead = "Ida Kroll (4 May 1901 – 2 June 1977) was a Danish weaver."
    birth = "Kroll was born in Odense in 1901."
    assert dated(f"{lead}\n\n{birth}") == [("4 May 1901", birth), ("2 Jun 1977", lead)]


def test_another_persons_life_does_not_date_the_sentence():
    rows = dated("In 1925 she married Jens Holm (1899–1960).")
    assert [row for row in rows if row[0] != "1925"] == [("1899 – 1960", "Jens Holm (1899–1960)")]


@pytest.mark.parametrize(
    "text",
    [
        "The mill dismissed all but five weavers, down from 230 in 2008.",
        "The mill sold its cloth at the lowest price since 1987.",
        "The mill paid more than it did in 1999.",
    ],
)
def test_a_yardstick_dates_nothing(text):
    assert dated(text) == []


def test_more_than_a_number_is_no_yardstick():
    assert [label for label, _ in dated("The mill sold more than 300 bales in 1999.")] == ["1999"]


def test_a_plain_heading_yields_to_the_sentences_of_its_years():
    sentence = "In 1952 Holm bought the old mill from a weaver who was leaving for Odense."
    assert dated(f"Holm was a miller.\n\nEarly years (1948–1953)\n\n{sentence}") == [
        ("1952", sentence)
    ]


@pytest.mark.parametrize(
    ("headline", "place"),
    [
        ("COUNTY SELLS THE OLD MILL AFTER ALL THESE YEARS OF TALK", ""),
        ("County Sells the Old Mill After All These Years of Talk", "ODENSE (Agency) - "),
    ],
)
def test_a_headline_does_not_run_into_its_story(headline, place):
    story = f"{place}The county sold the mill on 3 May 2021."
    assert dated(f"{headline}\n{story}") == [("3 May 2021", story)]


def test_a_count_from_a_vague_date_is_as_vague():
    text = "The mill closed in September 2014. Two weeks later, Holm sold it to a weaver."
    assert dated(text)[-1][0] == "between Sep 2014 and Oct 2014"


def test_a_sentence_that_a_document_has_twice_is_one_fact():
    twice = "The county condemned the old mill on 3 May 2021. "
    [fact] = [fact for fact in facts(f"{twice}{FILLER}{twice}") if fact.when]
    assert len(fact.citations) == 2


def test_a_summary_yields_to_the_story():
    summary = "Holm was convicted in 1984 and sentenced to life in prison. "
    story = "Holm was convicted on all charges on 17 June 1984, and sentenced to life in prison."
    assert dated(f"{summary}{FILLER}{story}") == [("17 Jun 1984", story)]


@pytest.mark.parametrize(
    "head",
    [
        "Mill Is Sold\nBy Ida Kroll\n\n03/08/2024\nThe Valley Times\n\n",
        "FOR IMMEDIATE RELEASE\nMarch 8, 2024\n\n",
        "ODENSE, March 8 (Agency) - ",
        "Mill Is Sold\nIda Kroll, Valley Times\n\n( March 14, 2024 )\n\nMarch 8--",
    ],
)
def test_a_pasted_article_counts_from_its_own_day(head):
    sale = "The county sold the old mill to a weaver from Odense on\nTuesday, and it was glad."
    [fact] = facts(f"{HEADER}I saw this.\n\n{head}{sale}\n")
    assert (fact.label, fact.text) == ("5 Mar 2024", sale.replace("\n", " "))
    assert fact.citations[0].author is None


@pytest.mark.parametrize(
    "line",
    [
        "(See attached file: Survey 3-12-24.doc)",
        "<<Survey (03-12-24).doc>> <<Plan 3-11-24.xls>>",
        "03/12/2024 03:31 PM (Embedded image)",
    ],
)
def test_a_mail_programs_dates_make_no_rows(line):
    assert facts(f"{HEADER}{line}\n") == []


def test_a_csv_files_lines_are_rows_without_its_header():
    lines = ["Lease signed,3 May 2021,Ann Doe", '"Keys handed over, late",9 June 2021,Bob Roe']
    assert [words for _, words in dated("\n".join(["event,date,who", *lines]))] == lines


def test_a_terminals_colours_are_not_quoted():
    lines = [
        "2023-05-04 09:12 \x1b[32mINFO\x1b[0m Disk alert",
        "\x1b[1;31m2023-05-04 09:40 Failover",
    ]
    assert [words[17:] for _, words in dated("\n".join(lines))] == ["INFO Disk alert", "Failover"]


def test_a_day_that_is_named_twice_over_is_one_row():
    [fact] = facts(f"{HEADER}The bond must be issued before March 25th (Monday, March 25).\n")
    assert fact.kind == "deadline"


def test_the_end_of_a_week_is_not_named_as_a_sunday():
    [fact] = facts(f"{HEADER}Comments are due by the end of next week.\n")
    assert fact.label == "by week of 18 Mar 2024"


def test_an_undated_retelling_is_no_row():
    told = "The county condemned the old stone mill on 3 May 2021."
    again = "The old stone mill was condemned by the county after an inspection."
    assert [fact.text for fact in facts(f"{told} {FILLER}{again}") if "mill" in fact.text] == [told]


def test_a_death_in_brackets_yields_to_the_story_of_that_day():
    lead = "Ida Kroll (4 May 1901 – 2 June 1977) was a Danish weaver."
    death = "A lorry ran her over in Odense on 2 June 1977."
    assert dated(f"{lead}\n\n{death}") == [("4 May 1901", lead), ("2 Jun 1977", death)]


def test_a_winter_that_the_text_gives_no_year_names_both():
    assert dated(f"{HEADER}The mill froze last winter.")[0][0] == "winter 2023–24"


def test_a_life_in_brackets_does_not_stand_for_the_deeds_beside_it():
    line = "2. Ida Kroll (1901–1977, Odense), married in 1925 Jens Holm, a miller."
    assert "1925" in [label for label, _ in dated(f"The weaver had two children.\n\n{line}")]
