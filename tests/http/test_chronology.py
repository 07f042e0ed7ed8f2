import gzip
import json

import pytest

import timeloom
from tests.http.support import ok, refused

LETTER = {"id": "letter", "text": "The surveyor visited yesterday.", "reference_time": "2024-02-02"}
NOTE = {"id": "note", "text": "A flood damaged the mill in November 2019."}
MAIL = b"From: Ann Doe <ann@example.org>\nDate: 5 Feb 2024 09:00 +0000\n\nWe signed it yesterday.\n"


def dates(reply):
    return [fact["when"]["value"] for fact in reply["facts"] if fact["kind"] == "event"]


def test_the_service_answers_as_python_does(timeline):
    reply = ok(timeline.post("/chronology", json={"documents": [LETTER, NOTE]}))
    assert dates(reply) == ["2019-11", "2024-02-01"]
    assert reply == timeloom.chronology([LETTER, NOTE]).model_dump(mode="json")


def test_accounts_stand_in_for_their_documents(timeline):
    accounts = ok(timeline.post("/chronology/accounts", json={"documents": [LETTER]}))
    mixed = ok(timeline.post("/chronology", json=accounts | {"documents": [NOTE]}))
    assert mixed == ok(timeline.post("/chronology", json={"documents": [LETTER, NOTE]}))


def test_the_same_accounts_sent_again_keep_nothing_of_an_earlier_request(timeline):
    documents = [NOTE, NOTE | {"id": "copy"}]
    body = ok(timeline.post("/chronology/accounts", json={"documents": documents}))
    split = {"corrections": [{"document": "copy", "start": 8, "end": 15, "split": True}]}
    other = ok(timeline.post("/chronology/accounts", json={"documents": [NOTE, LETTER]}))
    replies = [ok(timeline.post("/chronology", json=b)) for b in (body, body | split, other, body)]
    assert [len(reply["facts"]) for reply in replies] == [1, 2, 2, 1]
    assert replies[0] == replies[-1]


def test_a_chronology_file_is_not_read_as_prose(timeline):
    saved = timeline.post("/chronology", json={"documents": [NOTE]}).content
    reply = timeline.post("/chronology", files={"file": ("matter.json", saved)})
    assert reply.status_code == 422
    assert "matter.json: This is a chronology file" in reply.json()["detail"]


def test_several_files_at_once_with_options_and_filters_in_the_query(timeline):
    files = [("file", ("note.txt", NOTE["text"])), ("file", ("mail.eml", MAIL))]
    reply = ok(timeline.post("/chronology?since=2020&include_text=true", files=files))
    assert dates(reply) == ["2024-02-04"]
    assert [d["id"] for d in reply["documents"]] == ["note.txt", "mail.eml"]
    assert reply["documents"][0]["text"] == NOTE["text"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"documents": [NOTE, NOTE]}, "2 documents have the id 'note'"),
        ({"documents": [NOTE | {"events": [{"id": "e", "start": 1, "end": 99}]}]}, "note: "),
        ({"documents": [NOTE], "filters": {"since": "soon"}}, "filters.since"),
    ],
)
def test_errors_say_what_is_at_fault(timeline, body, words):
    assert words in refused(timeline.post("/chronology", json=body), 422)


@pytest.mark.parametrize("format", ["xlsx", "docx", "csv", "html", "timelinejs", "ics", "json"])
def test_exports_are_those_of_python(timeline, format):
    body = {"documents": [LETTER, NOTE]}
    response = timeline.post(f"/chronology/export?format={format}&since=2020", json=body)
    expected = timeloom.chronology([LETTER, NOTE], filters={"since": "2020"}).export(format)
    assert response.content == (expected if isinstance(expected, bytes) else expected.encode())
    assert response.headers["content-disposition"].startswith('attachment; filename="chronology.')


def test_a_file_with_its_sources_can_be_read_again_to_the_same_result(timeline):
    page = {"kind": "page", "start": 0, "end": 20, "page": 7}
    document = {"id": "a", "text": "It shut on 03/05/2021.", "segments": [page]}
    options = {"include_text": True, "date_order": "DMY"}
    saved = ok(timeline.post("/chronology", json={"documents": [document], **options}))
    again = [{"id": s["id"], "text": s["text"], **s["read_with"]} for s in saved["documents"]]
    assert ok(timeline.post("/chronology?include_text=true", json={"documents": again})) == saved
    assert (dates(saved), saved["facts"][0]["citations"][0]["page"]) == (["2021-05-03"], 7)


def test_a_stored_chronology_is_filtered_and_exported_without_its_sources(timeline):
    body = {"documents": [LETTER, NOTE]}
    stored = {"chronology": ok(timeline.post("/chronology", json=body))}
    path = "/chronology/export?format=csv&since=2020"
    assert timeline.post(path, json=stored).text == timeline.post(path, json=body).text
    assert "Send it alone" in refused(timeline.post(path, json=stored | body), 422)


@pytest.mark.parametrize(
    "change",
    [
        {"part_of": 99},
        {"same_as": 0},
        {"when": {"begin": {"begins_at": "soon"}, "end": {}, "evidence": []}},
        {"citation": {"document": "another", "start": 0, "end": 3}},
        {"citation": {"document": "note", "start": 0, "end": 300}},
    ],
)
def test_a_damaged_account_is_refused(timeline, change):
    body = ok(timeline.post("/chronology/accounts", json={"documents": [NOTE]}))
    body["accounts"][0]["statements"][0] |= change
    assert "accounts[0]" in refused(timeline.post("/chronology", json=body), 422)


def test_the_limits_are_shown_and_held(timeline):
    limits = ok(timeline.get("/info"))["limits"]
    documents = [{"text": ""}] * (limits["max_documents"] + 1)
    assert "max_documents" in refused(
        timeline.post("/chronology", json={"documents": documents}), 413
    )
    corrections = [{"document": "a", "start": 0, "end": 1}] * (limits["max_facts"] + 1)
    body = {"corrections": corrections}
    assert "max_facts" in refused(timeline.post("/chronology", json=body), 413)


def test_a_body_may_be_compressed_within_the_limit_on_unpacking(timeline):
    def post(packed):
        headers = {"Content-Type": "application/json", "Content-Encoding": "gzip"}
        return timeline.post("/chronology", content=packed, headers=headers)

    plain = json.dumps({"documents": [LETTER]}).encode()
    packed = gzip.compress(plain)
    assert ok(post(gzip.compress(plain[:20]) + gzip.compress(plain[20:]))) == ok(post(packed))
    assert "gzip" in refused(post(packed + b"more"), 422)
    assert ok(post(packed)) == ok(timeline.post("/chronology", json={"documents": [LETTER]}))
    assert "gzip" in refused(post(packed[:-9]), 422)
    limit = ok(timeline.get("/info"))["file_limits"]["max_unpacked_bytes"]
    half = gzip.compress(bytes(limit // 2 + 1), 1)
    assert "max_unpacked_bytes" in refused(post(gzip.compress(bytes(limit + 1), 1)), 413)
    assert "max_unpacked_bytes" in refused(post(half + half), 413)
