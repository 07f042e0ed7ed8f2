"""Bodies, batches and errors, which are the same in both services."""

import json
import socket

import pytest

from tests.http.support import FRIDAY, impostor, ok, refused

JSON = {"Content-Type": "application/json"}
SECRET = "Quillfeather"


@pytest.mark.parametrize(
    ("content_type", "encoding"),
    [
        ("text/plain", "utf-8"),
        ("text/plain; charset=UTF-8", "utf-8-sig"),
        ("text/plain; charset=windows-1252", "cp1252"),
        ("text/plain; charset=latin1", "latin1"),
        ("text/plain; charset=utf-16", "utf-16"),
        ("application/x-www-form-urlencoded", "utf-8"),
    ],
)
def test_plain_text_takes_its_options_from_the_query(endpoint, content_type, encoding):
    service, route = endpoint
    text, options = "Zoë resigned on Friday.", {"reference_time": "2024-03-13", "rho": 0.9}
    plain = service.post(
        route, content=text.encode(encoding), params=options, headers={"Content-Type": content_type}
    )
    assert ok(plain) == ok(service.post(route, json={"text": text} | options))


def test_json_is_known_without_its_content_type(timex):
    as_curl_sends_it = {"Content-Type": "application/x-www-form-urlencoded"}
    response = timex.post("/recognize", content=json.dumps(FRIDAY), headers=as_curl_sends_it)
    assert ok(response) == ok(timex.post("/recognize", json=FRIDAY))


def test_the_query_fills_in_only_what_the_body_leaves_out(timex):
    query = {"reference_time": "1999-01-01", "id": "from the query"}
    result = ok(timex.post("/recognize", json=FRIDAY, params=query))
    assert (result["id"], result["timexes"][0]["value"]) == ("from the query", "2024-03-08")


def test_empty_text_is_an_empty_result(endpoint):
    service, route = endpoint
    assert ok(service.post(route, json={"text": ""}))["timexes"] == []
    assert ok(service.post(f"{route}/batch", json={"documents": []})) == {"results": []}


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"text": None}, "text"),
        ({"refrence_time": "2024-03-13"}, "refrence_time"),
        ({"reference_time": SECRET}, "reference_time"),
        ({"reference_time": "0000-01-01"}, "reference_time"),
        ({"reference_time": "2024-03-13+02:00"}, "reference_time"),
        ({"timezone": "../zoneinfo/UTC"}, "timezone"),
        ({"rho": 1.5}, "rho"),
        ({"rho": True}, "rho"),
        ({"patterns": "../models/general"}, "general"),
        ({"timexes": [{"id": "far", "start": 5, "end": 500}]}, "far"),
        ({"timexes": [{"id": "t1", "start": "five", "end": 6}]}, "timexes[0].start"),
        ({"text": f"{SECRET} \ud83d"}, "lone surrogate"),
        ({"id": "\udc00"}, "lone surrogate"),
    ],
)
def test_a_bad_field_is_named_and_fails_no_other_document(endpoint, fields, named):
    service, route = endpoint
    bad = {"text": f"{SECRET} resigned on Friday."} | fields
    detail = refused(service.post(route, content=json.dumps(bad), headers=JSON), 422)
    assert named in detail
    assert SECRET not in detail

    batch = json.dumps({"documents": [FRIDAY, bad, FRIDAY]})
    first, second, third = ok(service.post(f"{route}/batch", content=batch))["results"]
    assert first == third == {"result": ok(service.post(route, json=FRIDAY)), "error": None}
    assert (second["result"], second["error"]["detail"]) == (None, detail)


def test_a_reserved_id_fails_no_other_timeline(timeline):
    bad = FRIDAY | {"events": [{"id": "t0", "start": 4, "end": 12}]}
    batch = {"documents": [bad, FRIDAY]}
    first, second = ok(timeline.post("/timeline/batch", json=batch))["results"]
    assert "reserved" in first["error"]["detail"]
    assert second == {"result": ok(timeline.post("/timeline", json=FRIDAY)), "error": None}


@pytest.mark.parametrize("suffix", ["", "/batch"])
@pytest.mark.parametrize(
    "body",
    [b"", b'{"text": "cut', b"[]", b"null", b'{"text": "\xff"}', b"[" * 100_000, b"1" * 100_000],
    ids=lambda body: str(body[:12]),
)
def test_broken_json_is_refused(endpoint, suffix, body):
    service, route = endpoint
    assert refused(service.post(route + suffix, content=body, headers=JSON), 422)


def test_the_sender_of_a_pdf_is_told_where_to_send_it(timex):
    assert "/read or /timeline" in refused(timex.post("/recognize", content=b"%PDF-1.4 2020"), 422)


@pytest.mark.parametrize(
    ("written", "usual"),
    [
        ("2024-03-13T09:30Z", "2024-03-13T09:30Z"),
        ("2024-03-13 09:30", "2024-03-13T09:30:00"),
        ("20240313", "2024-03-13"),
        ("2024-W11-3", "2024-03-13"),
    ],
)
def test_a_reference_time_is_echoed_as_timeml_spells_it(timeline, written, usual):
    result = ok(timeline.post("/timeline", json={"text": "", "reference_time": written}))
    assert result["reference"]["value"] == usual


@pytest.mark.parametrize(
    "fields",
    [
        {"text": "She\0 resigned\0 on Friday.\0"},
        {"text": "It began last week, a year before yesterday.", "reference_time": "0001-01-01"},
        {"text": "It ends tomorrow or next year.", "reference_time": "9999-12-31T23:59:59-12:00"},
        {"text": "It ran from 0000-01-01 to 31 December 9999."},
        {"text": "x" * 1_000_000},
        {"text": "7" * 100_000},
        {"text": "3 May 2021, " * 500},
    ],
    ids=["NUL", "year 1", "year 9999", "year 0", "no space", "digits", "only dates"],
)
def test_odd_text_gets_an_answer_that_slices_back(endpoint, fields):
    service, route = endpoint
    timexes = ok(service.post(route, json=fields))["timexes"]
    assert all(fields["text"][t["start"] : t["end"]] == t["text"] for t in timexes)


def test_xml_cannot_name_a_file_or_a_url(timeline, tmp_path):
    (file := tmp_path / "private.txt").write_text(SECRET)
    with impostor() as website:
        doctypes = [
            f'[<!ENTITY x SYSTEM "{file.as_uri()}">]',
            f'[<!ENTITY x SYSTEM "{website.url}/entity">]',
            f'SYSTEM "{website.url}/timeml.dtd"',
            '[<!ENTITY y "yy"><!ENTITY x "&y;&y;&y;">]',
        ]
        for doctype in doctypes:
            xml = f"<!DOCTYPE TimeML {doctype}><TimeML><TEXT>&x;</TEXT></TimeML>"
            assert SECRET not in refused(timeline.post("/timeline/timeml", content=xml), 422)
    assert website.asked == []


def test_a_large_body_is_refused_before_it_is_sent(endpoint):
    service, route = endpoint
    with socket.create_connection((service.base_url.host, service.base_url.port)) as connection:
        head = f"POST {route} HTTP/1.1\r\nHost: test\r\nContent-Length: 40000000\r\n\r\n"
        connection.sendall(head.encode())
        assert connection.recv(1024).startswith(b"HTTP/1.1 413")


def test_wrong_paths_methods_and_types_are_problems_too(endpoint):
    service, route = endpoint
    assert "/docs" in refused(service.get("/absent"), 404)
    assert refused(service.post(f"{route}/", json=FRIDAY), 404)
    assert refused(service.get(route), 405)
    assert service.get(route).headers["allow"] == "POST"
    picture = service.post(route, content=b"GIF89a", headers={"Content-Type": "image/gif"})
    assert "text/plain" in refused(picture, 415)
    assert "colour" in refused(service.post(route, json=FRIDAY, params={"colour": "red"}), 422)


def test_a_query_becomes_a_window(timex):
    query = {"text": "outages in the last 6 months", "reference_time": "2024-03-13"}
    window = ok(timex.post("/window", json=query))
    assert (window["words"], window["bounds"]["begins_at"]) == ("outages", "2023-09-13T00:00:00")
