import json
import re
import socket
import subprocess
import sys

import pytest

from tests.cli.command import COMMAND, timeloom
from tests.exports.timelines import during, timeline_of
from tests.http.support import impostor
from timeloom.terminal.timeline import timeline_lines
from timeloom_timeline.exports.entries import Report

TEXT = "Zoë built the bridge in 1962.\nEngineers closed it on 8 March 2024.\n"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text(TEXT, encoding="utf-8")
    return path


def reply(*arguments, stdin=b""):
    code, out, err = timeloom(*arguments, "--format", "json", stdin=stdin)
    assert (code, err) == (0, "")
    return json.loads(out)


def test_recognize_prints_a_table():
    code, out, _ = timeloom("recognize", "-r", "13 March 2024", stdin=b"She left on Friday.")
    assert code == 0
    assert out.splitlines()[3].split()[:4] == ["12-18", "Friday", "DATE", "2024-03-08"]


def test_options_reach_the_request():
    options = ["--date-order", "dmy", "--timezone", "Asia/Tokyo", "--model", "c-tlm"]
    timeline = reply("timeline", *options, stdin=b"She left on 04/07/2021.")
    assert timeline["model"] == "c-tlm"
    assert timeline["timexes"][0]["bounds"]["begins_at"] == "2021-07-04T00:00:00+09:00"


def test_timeline_prints_events_in_order(file):
    out = timeloom("timeline", file).out
    assert 0 < out.index("*built*") < out.index("8 Mar 2024") < out.index("*closed*")


@pytest.mark.parametrize(
    ("text", "encoding", "options"),
    [
        (TEXT, "utf-8-sig", []),
        (TEXT.replace("\n", "\r\n"), "utf-8", []),
        (TEXT.replace("8 March", "8\r\nMarch"), "utf-8", []),
        (f"{TEXT}\0", "utf-8", []),
        (TEXT, "cp1252", ["--encoding", "cp1252"]),
        (TEXT, "cp1252", []),
        (TEXT, "utf-16-le", []),
        (TEXT, "utf-16", ["--encoding", "utf-16"]),
    ],
)
def test_files_as_people_save_them_give_the_same_values_at_their_own_offsets(
    text, encoding, options
):
    timexes = reply("recognize", *options, stdin=text.encode(encoding))["timexes"]
    assert [timex["value"] for timex in timexes] == ["1962", "2024-03-08"]
    assert all(text[timex["start"] : timex["end"]] == timex["text"] for timex in timexes)


@pytest.mark.parametrize(
    ("suffix", "opening"),
    [
        (".svg", "<svg"),
        (".html", "<!doctype"),
        (".tml", "<?xml"),
        (".csv", "order"),
        (".json", "{"),
    ],
)
def test_the_output_suffix_chooses_the_format(file, suffix, opening):
    assert timeloom("timeline", file, "-o", file.with_suffix(suffix)) == (0, "", "")
    assert file.with_suffix(suffix).read_text(encoding="utf-8-sig").startswith(opening)


def test_a_table_saved_to_a_file_has_no_colours(file):
    timeloom("timeline", file, "-o", file.with_name("table.txt"))
    assert file.with_name("table.txt").read_text("utf-8") == timeloom("timeline", file).out


def test_an_exported_timeml_file_is_input_with_its_date_and_links(file):
    xml = timeloom("timeline", file, "-r", "2024-03-13", "-f", "timeml").out.encode()
    timeline = reply("timeline", "--use-links", stdin=xml)
    assert timeline["reference"]["value"] == "2024-03-13"
    assert "given" in {link["origin"] for link in timeline["tlinks"]}


def test_a_timeml_file_without_events_has_them_found():
    timeline = reply("timeline", stdin=f"<TimeML><TEXT>{TEXT}</TEXT></TimeML>".encode())
    assert timeline == reply("timeline", stdin=TEXT.encode())


def test_a_bad_file_stops_none_of_the_others(file):
    code, out, err = timeloom("recognize", "missing.txt", file, "-f", "json")
    assert (code, json.loads(out)["id"]) == (1, str(file))
    assert err == "timeloom: missing.txt: No such file or directory.\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["recognize", "--encoding", "utf-8"], TEXT.encode("cp1252"), "not utf-8 text"),
        (["recognize"], b"%PDF-1.7", "This PDF is damaged"),
        (["recognize"], b"<TimeML><TEXT>", "Not well-formed XML at line 1"),
        (["recognize", "--encoding", "klingon"], b"", "--encoding"),
        (["recognize", "-r", "04/07/2021"], b"", "--date-order"),
        (["recognize", "-r", "2024-02-30"], b"", "Cannot read '2024-02-30'"),
        (["recognize", "--timezone", "Mars"], b"", "IANA"),
        (["recognize", "--rho", "2"], b"", "rho"),
        (["recognize", "--nothing"], b"", "No such option"),
        (["recognize", "."], b"", "timeloom batch"),
        (["recognize", "-o", "out.csv"], b"", "--format"),
        (["timeline", "--model", "best"], b"It ran.", "hybrid"),
        (["timeline", "-o", "out.pdf"], b"", "--format"),
        (["timeline", "-o", "no/such/folder.svg"], b"It ran.", "No such file"),
        (["timeline", "a.txt", "b.txt", "-f", "svg"], b"", "one input at a time"),
        (["timeline", "--use-links"], b"It ran.", "TLINKs"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(arguments, stdin, cause):
    code, out, err = timeloom(*arguments, stdin=stdin)
    assert code != 0
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_an_input_is_never_overwritten(file):
    assert "is also an input" in timeloom("timeline", file, "-o", file).err
    with file.open() as piped:
        run = subprocess.run([*COMMAND, "recognize", "-o", file], stdin=piped, capture_output=True)
    assert b"is also an input" in run.stderr
    assert file.read_text(encoding="utf-8") == TEXT


@pytest.mark.parametrize("width", [80, 130])
def test_the_screen_gets_caveats_and_none_of_the_texts_escape_codes(width):
    text = "It did not \x1b]0;title\x07 [bold]open\u202e " + "and so on " * 20
    event = {"when": during("1962"), "factuality": "negated"}
    chronology = Report(timeline_of(text, [("open", event)]), text)
    shown = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(timeline_lines("\x1b[2J", chronology, width)))
    assert "[negated]" in shown
    assert "[bold]open" in shown
    assert not set(shown) & set("\x1b\x07\u202e")
    assert max(map(len, shown.splitlines())) <= width


def test_a_server_gives_the_same_results(file, services):
    for command, url in [("recognize", services.timex_url), ("timeline", services.timeline_url)]:
        assert reply(command, file, "--server", url) == reply(command, file)
    assert "port 8002" in timeloom("timeline", file, "--server", services.timex_url).err


def test_a_server_with_a_key_names_the_variable_for_it(file):
    with impostor(401) as server:
        assert "TIMELOOM_API_KEY" in timeloom("recognize", file, "--server", server.url).err


def test_a_server_that_is_down_is_named(file):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        code, _, err = timeloom("recognize", file, "--server", url)
    assert code == 1
    assert f"Cannot reach {url}" in err


@pytest.mark.parametrize(
    "command", [[], ["recognize"], ["timeline"], ["chronology"], ["batch"], ["demo"]]
)
def test_help_has_an_example(command):
    code, out, _ = timeloom(*command, "--help")
    assert code == 0
    assert "Example" in out


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition(" ")[2] for line in log.splitlines()}
    assert "typer" in imported
    assert not imported & {"pydantic", "numpy", "httpx", "timeloom_timeline", "timeloom_timex"}


def test_the_demo_shows_the_matter_through_both_services():
    code, out, _ = timeloom("demo")
    assert code == 0
    assert "14 Feb 2024" in out
    for source in ("agreement.txt", "letter.pdf, p. 1", "memo.docx", "thread.eml/report.txt"):
        assert source in out


def test_anchors_and_holidays_date_a_deadline():
    text = b"Pay within 3 Business Days after the Closing Date."
    done = timeloom("recognize", "--anchor", "closing=2024-07-02", "--holidays", "US", stdin=text)
    assert "from 2024-07-02, before 2024-07-09" in done.out
    assert "NAME=DATE" in timeloom("recognize", "--anchor", "2024-07-02", stdin=text).err
