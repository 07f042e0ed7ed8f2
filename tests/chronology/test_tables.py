"""Sources, order, ids and filters, and the stored format."""

from itertools import permutations
from pathlib import Path

import pytest

import timeloom
from timeloom.matter import account
from timeloom_core.wire.chronology import Chronology
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.chronology.accounts import Account

DOCUMENTS = [
    {"id": "a", "text": "Zoë Marsh sold the mill on 3 May 2021. A flood came in November 2019."},
    {"id": "b", "text": "Henry Platt bought the farm in 2021. The barn burned on 3 May 2021."},
    {"id": "c", "text": "Ida Kroll ran the shop from 1994 to 2020."},
]


def labels(chronology):
    return [fact.label for fact in chronology.facts]


def test_rows_and_ids_are_the_same_in_any_order_of_documents():
    first, *others = (timeloom.chronology(order).facts for order in permutations(DOCUMENTS))
    assert [f.label for f in first] == [
        "1994 – 2020",
        "Nov 2019",
        "2021",
        "3 May 2021",
        "3 May 2021",
    ]
    assert all(other == first for other in others)
    assert len({fact.id for fact in first}) == len(first)


def test_an_id_outlasts_more_documents_and_edits_elsewhere():
    ids = {fact.id for fact in timeloom.chronology(DOCUMENTS[:1]).facts}
    edited = {"id": "a", "text": "The river is wide. " + DOCUMENTS[0]["text"]}
    assert ids < {fact.id for fact in timeloom.chronology([*DOCUMENTS[1:], edited]).facts}


def test_times_in_different_zones_are_in_the_order_in_which_they_happened():
    text = "The alarm rang at 09:00 PST on 3 May 2021. The pump failed at 12:00 UTC on 3 May 2021."
    assert [f.text[4:8] for f in timeloom.chronology({"text": text}).facts] == ["pump", "alar"]


def test_an_undated_row_follows_its_place_in_its_document():
    text = "The mill opened in 2022. Nobody knows why. The barn burned in 1990."
    added = {"document": "d", "start": 25, "end": 42, "add": True, "date": "none"}
    chronology = timeloom.chronology([{"id": "d", "text": text}], corrections=[added])
    assert labels(chronology) == ["1990", "2022", ""]


def test_rows_without_dates_show_and_follow_their_relative_time():
    text = (
        "She was admitted with a cough. She was discharged five days after admission. "
        "She had fallen three days before admission."
    )
    shown = [label for label in labels(timeloom.chronology({"text": text})) if label]
    assert [label[:13] for label in shown] == ["3 days before", "5 days after "]


def test_a_row_follows_its_offset_though_another_event_stands_nearer_to_the_words():
    facts = timeloom.chronology(Path(__file__).parents[2] / "examples/patient").facts
    assert [fact.label[:2].strip() for fact in facts] == ["3", "1", "", "2", "12"]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"since": "2021-05"}, ["2021", "3 May 2021", "3 May 2021"]),
        ({"until": "2019"}, ["1994 – 2020", "Nov 2019"]),
        ({"since": "2020", "until": "2020"}, ["1994 – 2020"]),
        ({"person": "zoe marsh"}, ["3 May 2021"]),
        ({"person": "Mars"}, []),
        ({"words": "BARN burned"}, ["3 May 2021"]),
        ({"document": "c"}, ["1994 – 2020"]),
        ({"tag": "Water"}, ["Nov 2019"]),
        ({"min_confidence": 1, "tag": "water"}, ["Nov 2019"]),
    ],
)
def test_filters(filters, expected):
    tagged = {"document": "a", "start": 41, "end": 46, "tags": ["water"], "date": "2019-11"}
    chronology = timeloom.chronology(DOCUMENTS, filters=filters, corrections=[tagged])
    assert labels(chronology) == expected
    assert chronology.filters.model_dump(exclude_none=True) == filters


def test_shared_options_fill_in_each_document():
    documents = [{"text": "She left on 03/04/2021."}]
    documents.append({"text": "He came on 03/04/2021.", "date_order": "MDY"})
    assert labels(timeloom.chronology(documents, date_order="DMY")) == ["4 Mar 2021", "3 Apr 2021"]


def test_the_sources_text_is_left_out_unless_asked_for():
    assert timeloom.chronology(DOCUMENTS[2]).documents[0].text is None
    shown = timeloom.chronology(DOCUMENTS[2], include_text=True).documents[0]
    assert shown.text == DOCUMENTS[2]["text"]


def test_a_folder_s_own_chronologies_and_system_files_are_not_documents(tmp_path):
    (tmp_path / "a.txt").write_text(DOCUMENTS[0]["text"], "utf-8")
    first = timeloom.chronology(tmp_path)
    for format in ("json", "csv", "html", "ics"):
        (tmp_path / f"matter.{format}").write_text(first.export(format), "utf-8")
    (tmp_path / "matter.docx").write_bytes(first.export("docx"))
    (tmp_path / "Thumbs.db").write_bytes(bytes(range(256)))
    (tmp_path / "desktop.ini").write_text("[.ShellClassInfo]", "utf-16")
    assert timeloom.chronology(tmp_path) == first
    with pytest.raises(timeloom.InvalidInput, match="is a chronology file"):
        timeloom.chronology(tmp_path / "matter.json")
    saved = timeloom.Chronology.model_validate_json((tmp_path / "matter.json").read_bytes())
    assert saved.rows() == first.rows()


def test_folders_files_and_documents(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/a.txt").write_text(DOCUMENTS[0]["text"], "utf-8")
    (tmp_path / "b.txt").write_text(DOCUMENTS[1]["text"], "utf-8")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(64))
    chronology = timeloom.chronology([tmp_path, tmp_path / "b.txt"])
    assert [source.id for source in chronology.documents] == ["b.txt", "sub/a.txt"]
    assert chronology.warnings[0].startswith("photo.png is left out.")
    read = timeloom.read(tmp_path / "b.txt")
    assert timeloom.chronology(read).facts == timeloom.chronology(str(tmp_path / "b.txt")).facts
    with pytest.raises(timeloom.InvalidInput, match=r"photo\.png"):
        timeloom.chronology(tmp_path / "photo.png")
    with pytest.raises(timeloom.InvalidInput, match="Give a text as"):
        timeloom.chronology("She left on Friday.")


def test_an_account_is_whole_after_being_stored():
    kept = account(TimelineRequest(**DOCUMENTS[0]))
    assert Account.model_validate_json(kept.model_dump_json()) == kept


def test_a_file_of_format_1_opens_whole_and_its_corrections_apply():
    file = Path(__file__).parents[1] / "released/chronology-1.json"
    stored = Chronology.model_validate_json(file.read_bytes())
    documents = [d.model_dump(include={"id", "text", "reference_time"}) for d in stored.documents]
    again = timeloom.chronology(documents, corrections=stored.corrections)

    def changed(chronology):
        facts = (*chronology.facts, *chronology.hidden)
        return sorted((f.corrected, f.note or "", f.tags) for f in facts if f.corrected)

    assert len(changed(stored)) == 5
    assert (changed(again), again.warnings) == (changed(stored), [])
