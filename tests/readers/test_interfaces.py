"""Files through Python, the commands, `batch` and HTTP."""

import json
import resource
import subprocess
from pathlib import Path

import pytest

import timeloom as api
from tests.cli.command import COMMAND, timeloom
from tests.http.support import client, ok, refused
from tests.readers.making import PICTURE, lines, mail, mbox, pdf, word
from timeloom_core.wire.timeline import Timeline

PARAGRAPHS = [
    "10 January 2024",
    "Dear Zoë,",
    "The surveyor visited yesterday. The roof – it’s old – fell last Friday.",
    "We bought the café on 12 February 2021.",
    "Yours sincerely,",
    "Ann Doe",
]
LETTER = "\n\n".join(PARAGRAPHS)
RTF = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in "\\par ".join(PARAGRAPHS))
LETTERS = {
    "a.txt": LETTER.encode(),
    "windows.txt": LETTER.replace("\n", "\r\n").encode("cp1252"),
    "wide.txt": LETTER.encode("utf-16"),
    "a.eml": bytes(mail(LETTER, cte="base64")),
    "a.docx": word(*PARAGRAPHS),
    "a.pdf": pdf(lines(LETTER)),
    "a.rtf": f"{{\\rtf1\\ansi {RTF}}}".encode(),
    "a.html": "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS).encode(),
    "a.md": LETTER.encode(),
}
DATES = {"visited": "2024-01-09", "fell": "2024-01-05", "bought": "2021-02-12"}
CARRIER = bytes(
    mail("It rained yesterday.", attachments=[("a.pdf", LETTERS["a.pdf"]), ("s.pdf", pdf(PICTURE))])
)


def dates(reply):
    return {
        e["text"]: e["when"] and e["when"]["value"] for e in reply["events"] if e["text"] in DATES
    }


def saved(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder / name


@pytest.fixture(scope="module")
def service(services):
    with client(services.timeline_url) as connected:
        yield connected


@pytest.mark.parametrize("name", LETTERS)
def test_one_letter_gives_the_same_dates_in_every_format(name, tmp_path, service):
    file = saved(tmp_path, {name: LETTERS[name]})
    [document] = api.read(file)
    assert (document.id, document.reference_time[:10]) == (name, "2024-01-10")
    replies = [
        api.timeline(document).model_dump(),
        json.loads(timeloom("timeline", file, "-f", "json").out),
        ok(service.post("/timeline", content=LETTERS[name], params={"filename": name})),
    ]
    assert [(dates(reply), reply["warnings"]) for reply in replies] == [(DATES, [])] * 3


def test_a_document_gives_what_its_bare_text_gives(tmp_path):
    [document] = api.read(saved(tmp_path, {"a.txt": LETTERS["a.txt"]}))
    assert "letter" in {segment.kind for segment in document.segments}
    for options in ({}, {"reference_time": "2020-06-02"}):
        assert api.timeline(document, **options) == api.timeline(LETTER, id="a.txt", **options)


def test_a_callers_date_outranks_a_mails_but_not_its_attachments():
    out = timeloom("recognize", "-f", "json", "-r", "2020-06-02", stdin=CARRIER).out
    found = [
        {t["text"]: t["value"] for t in json.loads(line)["timexes"]} for line in out.splitlines()
    ]
    assert [values.get("yesterday") for values in found] == ["2020-06-01", "2024-01-09", None]


def test_the_terminal_shows_warnings_and_a_bad_file_stops_no_other(tmp_path):
    good = saved(tmp_path, {"bad.pdf": b"%PDF-1.4", "m.eml": CARRIER})
    code, out, err = timeloom("timeline", tmp_path / "bad.pdf", good)
    assert (code, "m.eml/a.pdf" in out, err.count("\n")) == (1, True, 2)
    assert "bad.pdf: This PDF is damaged" in err
    assert "m.eml/s.pdf: There is no text layer on page 1" in err
    assert "leaves out 2 more documents" in timeloom("timeline", good, "-f", "csv").err


def test_a_write_that_fails_leaves_the_earlier_file_and_names_it(tmp_path):
    output = saved(tmp_path, {"a.txt": LETTERS["a.txt"], "out.json": b"Earlier."})
    ended = subprocess.run(
        [*COMMAND, "recognize", tmp_path / "a.txt", "-o", output],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        text=True,
    )
    assert (ended.returncode, output.read_bytes(), len([*tmp_path.iterdir()])) == (
        1,
        b"Earlier.",
        2,
    )
    assert f"Cannot write {output}" in ended.stderr


def test_batch_writes_a_line_a_document_and_resumes_at_whole_files(tmp_path):
    saved(
        tmp_path,
        {"b.mbox": mbox(mail("One."), mail("Two.")), "bad.docx": b"PK\x03\x04", "m.eml": CARRIER},
    )
    output = tmp_path / "out.jsonl"
    job = ["batch", tmp_path, "--task", "recognize", "--workers", "1", "-o", output]
    code, _, err = timeloom(*job)
    whole = output.read_bytes()
    assert [json.loads(line)["id"] for line in whole.splitlines()] == [
        "b.mbox/1", "b.mbox/2", "bad.docx", "m.eml", "m.eml/a.pdf", "m.eml/s.pdf",
    ]  # fmt: skip
    assert (code, err.splitlines()[-1]) == (3, "4 records, 6 documents, 1 failed, 1 with warnings.")
    last = whole.rindex(b"\n", 0, -1) + 1
    for left in (whole[:last], whole[: last + 15], whole[: last + 9] + bytes(99), whole + bytes(9)):
        output.write_bytes(left)
        assert timeloom(*job).err.endswith("6 documents, 1 failed, 1 with warnings.\n")
        assert output.read_bytes() == whole


def test_http_loses_no_document_of_a_file(service):
    alone = ok(service.post("/timeline", content=CARRIER))
    assert "2 more documents in the file: a.pdf, s.pdf" in alone["warnings"][0]
    form = [("file", ("m.eml", CARRIER, "message/rfc822")), ("file", ("bad.pdf", b"%PDF-"))]
    *results, bad = ok(service.post("/timeline/batch", files=form))["results"]
    assert [outcome["result"]["id"] for outcome in results] == [
        "m.eml",
        "m.eml/a.pdf",
        "m.eml/s.pdf",
    ]
    assert bad["error"]["detail"].startswith("bad.pdf: This PDF is damaged")


def test_a_files_segments_are_counted_in_the_callers_unit(service, tmp_path):
    file = saved(tmp_path, {"a.md": "😀😀😀\n\n# Log\n\nIt fell.".encode()})
    query = {"filename": "a.md", "offset_unit": "utf16"}
    served = ok(service.post("/timeline", content=file.read_bytes(), params=query))
    local = api.recognize(api.read(file)[0], offset_unit="utf16").model_dump()
    for reply in (served, local):
        assert [(s["start"], s["end"]) for s in reply["segments"]] == [(8, 11)]


def test_http_reads_exports_and_refuses_files(service):
    [document] = ok(service.post("/read", files={"file": ("a.docx", LETTERS["a.docx"])}))[
        "documents"
    ]
    assert (document["text"], dates(ok(service.post("/timeline", json=document)))) == (
        LETTER,
        DATES,
    )
    export = service.post("/timeline/export?format=csv", content=LETTERS["a.pdf"])
    assert "2021-02-12" in export.text
    most = ok(service.get("/info"))["file_limits"]["max_pages"]
    assert "max_pages" in refused(service.post("/timeline", content=pdf(*[b""] * (most + 1))), 413)


def test_the_first_releases_batch_output_opens_and_is_never_mixed_with_todays(tmp_path):
    released = (Path(__file__).parents[1] / "released" / "batch.jsonl").read_bytes()
    events = Timeline.model_validate(json.loads(released)["result"]).events
    assert {event.text for event in events} == set(DATES)
    output = saved(tmp_path, {"a.txt": LETTERS["a.txt"], "out.jsonl": released})
    assert "left as it is" in timeloom("batch", tmp_path, "-o", output).err
    assert output.read_bytes() == released
