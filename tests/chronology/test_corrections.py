"""Corrections are tied to words, and outlast whatever leaves those words standing."""

import pytest

import timeloom
from timeloom.matter import account
from timeloom_core.wire.timeline import TimelineRequest

TEXT = (
    "A flood damaged the mill in November 2019. The weather is a worry. "
    "The surveyor visited on 1 February 2024. The inspection took place on 9 March 2021."
)
OTHER = {"id": "other", "text": "The bank called in the loan on 5 May 2022."}


def mark(words, source=TEXT, **changes):
    start = source.index(words)
    return {"document": "letter", "start": start, "end": start + len(words), **changes}


def corrected(*corrections, text=TEXT, others=(), **options):
    documents = [*others, {"id": "letter", "text": text}]
    return timeloom.chronology(documents, corrections=corrections, **options)


def fact(chronology, words):
    [found] = [f for f in chronology.facts if any(words in c.text for c in f.citations)]
    return found


def test_a_new_date_moves_the_row_and_leaves_the_source_its_own():
    before, after = corrected(), corrected(mark("visited", date="2018-01-31"))
    moved = after.facts[0]
    assert (moved.when.value, moved.label, moved.corrected) == (
        "2018-01-31",
        "31 Jan 2018",
        ["date"],
    )
    assert (moved.id, moved.citations[0].value) == (before.facts[-1].id, "2024-02-01")
    assert fact(corrected(mark("visited", date="none")), "surveyor").when is None


def test_words_notes_and_tags_and_the_later_correction_wins():
    first = mark("visited", text="First survey", note="Ask", tags=["roof"])
    row = fact(corrected(first, mark("visited", note="Asked")), "surveyor")
    assert (row.text, row.note, row.tags) == ("First survey", "Asked", ["roof"])
    assert row.corrected == ["text", "note", "tags"]
    undone = fact(corrected(first, mark("visited", text="", note="", tags=[])), "surveyor")
    assert undone == fact(corrected(), "surveyor")


def test_a_hidden_fact_is_set_aside_and_can_come_back():
    hide = mark("visited", hidden=True)
    chronology = corrected(hide)
    assert [f.when.value for f in chronology.facts] == ["2019-11", "2021-03-09"]
    assert [f.when.value for f in chronology.hidden] == ["2024-02-01"]
    assert corrected(hide, mark("visited", hidden=False)).facts == corrected().facts


@pytest.mark.parametrize("words", ["flood", "damaged", "November 2019", "the mill", TEXT[:42]])
def test_any_of_a_rows_words_will_do(words):
    chronology = corrected(mark(words, note="Insured"))
    assert [f.note for f in chronology.facts] == ["Insured", None, None]


def test_an_event_hidden_in_full_detail_does_not_hide_its_sentences_row():
    text = "The surveyor visited the mill and measured it on 1 February 2024."
    [row] = corrected(text=text).facts
    passing = "measured" if text.startswith("visited", row.citations[0].event.start) else "visited"
    stored = corrected(mark(passing, text, hidden=True), text=text, detail="all").corrections
    assert corrected(*stored, text=text).facts == [row]


def test_an_added_fact_takes_further_corrections():
    words = "The weather is a worry."
    row = fact(corrected(mark(words, tags=["risk"]), mark(words, add=True, date="2020")), words)
    assert (row.text, row.when.value, row.corrected) == (words, "2020", ["date", "tags", "added"])


def test_merging_and_splitting():
    merge = mark("visited", merge_with=mark("took"))
    row = fact(corrected(merge), "surveyor")
    assert [c.value for c in row.citations] == ["2024-02-01", "2021-03-09"]
    assert row.corrected == ["merged"]

    twin = {"id": "twin", "text": TEXT}
    assert len(fact(corrected(others=[twin]), "surveyor").citations) == 2
    apart = corrected(mark("visited", split=True), others=[twin]).facts[-2:]
    assert [[c.document for c in f.citations] for f in apart] == [["letter"], ["twin"]]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "A new opening line, about who visited whom. " + TEXT,
        TEXT.replace("The surveyor visited", "\n> The surveyor\n> visited"),
        TEXT.replace("The weather is a worry. ", "😀 "),
        TEXT.replace("1 February", "2 February"),
    ],
)
def test_a_correction_outlasts_edits_more_documents_and_another_model(text):
    stored = corrected(mark("visited", note="Ask")).corrections
    again = corrected(*stored, text=text, others=[OTHER], model="c-tlm")
    assert (fact(again, "surveyor").note, again.warnings) == ("Ask", [])
    [kept] = again.corrections
    assert text[kept.start : kept.end] == "visited"


@pytest.mark.parametrize(
    ("change", "text", "reason"),
    [
        ({}, "Her aunt visited in 2020.", "its words are not found"),
        ({"document": "gone"}, TEXT, "no such document"),
        ({"start": 0, "end": len(TEXT), "quote": None}, TEXT, "belong to 3 facts"),
        ({"start": -4, "end": 10**9, "quote": None}, TEXT, "its words are not found"),
    ],
)
def test_one_that_no_longer_fits_is_reported_and_kept(change, text, reason):
    [stored] = corrected(mark("visited", hidden=True)).corrections
    stored = stored.model_copy(update=change)
    chronology = corrected(stored, text=text)
    assert (chronology.corrections, chronology.hidden) == ([stored], [])
    assert reason in chronology.warnings[0]


def test_offsets_are_in_the_callers_unit():
    text = f"😀😀 {TEXT}"
    place = mark("visited", text, note="Ask")
    place |= {"start": place["start"] + 2, "end": place["end"] + 2}
    kept = account(TimelineRequest(id="letter", text=text))
    chronology = timeloom.chronology([kept], corrections=[place], offset_unit="utf16")
    assert chronology.corrections[0].quote == "visited"
    assert chronology.facts[-1].citations[0].event.start == place["start"]


def test_a_date_that_is_none_is_refused():
    with pytest.raises(timeloom.InvalidInput, match=r"corrections\[0\].date"):
        corrected(mark("visited", date="2024-02-30"))
