"""`timeloom chronology`, with real files, workers and a real Dask cluster."""

import json
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from distributed import LocalCluster

import timeloom as python
from tests.cli.command import COMMAND, timeloom
from timeloom_core.wire.chronology import Filters

EXAMPLE = Path(__file__).parents[2] / "examples" / "matter"
CORRECTION = {"document": "flood.txt", "quote": "damaged", "date": "2019-11-05"}


@pytest.fixture(autouse=True)
def matter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    Path("docs/flood.txt").write_text("A flood damaged the mill in November 2019.")
    Path("docs/sale.txt").write_text("Ann Doe sold the farm on 3 May 2021.")
    Path("fire.txt").write_text("A fire destroyed the barn in 2022.")
    Path("fixes.json").write_text(json.dumps([CORRECTION]))


def run(arguments, code=0):
    done = timeloom("chronology", *arguments.split())
    assert done.code == code, done.err
    return done


def stored(name="m.json"):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def dates(name="m.json"):
    return [fact["when"]["value"] for fact in stored(name)["facts"]]


def cached():
    return b"".join(path.read_bytes() for path in Path(".m.json.timeloom").iterdir())


def test_json_is_what_python_gives():
    shutil.copytree(EXAMPLE, "matter")
    run("matter -o m.json")
    assert stored() == python.chronology("matter").model_dump(mode="json")


def test_with_no_output_it_prints_a_table_and_leaves_nothing_behind():
    before = set(Path().rglob("*"))
    out = run("docs --since 2020").out
    assert "Filtered" in out and "3 May 2021" in out and "sale.txt" in out and "flood" not in out
    assert set(Path().rglob("*")) == before


def test_only_what_changed_is_read_again_and_what_is_stale_is_dropped():
    assert ".m.json.timeloom" in run("docs -o m.json").err
    assert Path(".m.json.timeloom").stat().st_mode & 0o077 == 0
    assert "Read 0 documents" in run("docs -o m.json --detail all").err
    run("m.json -o m.json")
    assert stored()["detail"] == "all"
    Path("docs/sale.txt").write_text("Ann Doe sold the orchard on 4 May 2021.")
    assert "Read 1 document;" in run("docs -o m.json").err
    assert dates() == ["2019-11", "2021-05-04"]
    assert b"orchard" in cached() and b"farm" not in cached()
    assert "Read 2 documents" in run("docs -o m.json --date-order DMY").err
    for entry in Path(".m.json.timeloom").glob("*.account"):
        entry.write_bytes(entry.read_bytes()[:50])
    assert "Read 2 documents" in run("docs -o m.json --date-order DMY").err


def test_corrections_outlast_runs_and_are_not_doubled():
    run("docs -o m.json --corrections fixes.json")
    first = Path("m.json").read_bytes()
    for again in ("docs --corrections fixes.json", "docs", "m.json"):
        run(f"{again} -o m.json")
        assert Path("m.json").read_bytes() == first
    assert dates() == ["2019-11-05", "2021-05-03"]
    assert "no longer fits" in run("fire.txt -o m.json").err
    run("docs -o m.json")
    assert Path("m.json").read_bytes() == first


def test_an_older_copy_does_not_undo_a_later_correction():
    run("docs -o m.json --corrections fixes.json --include-text")
    shutil.copy("m.json", "old.json")
    Path("fixes.json").write_text(json.dumps([CORRECTION | {"date": "2019-11-06"}]))
    run("m.json -o m.json --corrections fixes.json")
    run("old.json -o m.json")
    assert dates()[0] == "2019-11-06"


def test_a_chronology_is_filtered_exported_and_added_to_without_its_files():
    run("docs -o m.json --corrections fixes.json")
    shutil.rmtree("docs")
    run("m.json --since 2019 -o some.json")
    run("some.json --until 2020 -o fewer.json")
    assert dates("fewer.json") == ["2019-11-05"]
    assert "since 2019" in stored("fewer.json")["warnings"][0]
    assert "cited passages only" not in run("m.json -f html").out
    assert "Read 1 document;" in run("m.json fire.txt -o m.json").err
    assert dates() == ["2019-11-05", "2021-05-03", "2022"]
    assert "flood.txt, sale.txt" in run("some.json fire.txt", code=1).err


def test_a_file_of_the_web_page_keeps_its_pages_anchors_corrections_and_text():
    text = "😀 Birch shall pay within 30 days after the Effective Date."
    pages = [{"kind": "page", "start": 0, "end": len(text) + 1, "page": 4}]
    saved = python.chronology(
        {"id": "deed", "text": text, "segments": pages},
        anchors={"Effective Date": "2024-03-01"},
        corrections=[{"document": "deed", "start": 15, "end": 18, "note": "Paid"}],
        offset_unit="utf16",
        include_text=True,
    )
    Path("m.json").write_text(saved.model_dump_json(), encoding="utf-8")
    run("m.json fire.txt -o m.json")
    assert stored()["facts"][1:] == saved.model_dump(mode="json")["facts"]
    assert all(document["text"] for document in stored()["documents"])
    assert (saved.facts[0].citations[0].page, stored()["corrections"][0]["quote"]) == (4, "pay")


def test_a_changed_file_replaces_its_saved_text_but_a_broken_one_does_not():
    run("docs -o m.json --include-text")
    Path("sale.txt").write_bytes(b"%PDF-1.4 cut")
    run("m.json sale.txt -o m.json", code=3)
    assert dates() == ["2019-11", "2021-05-03"]
    Path("sale.txt").write_text("Ann Doe sold the farm on 4 May 2021.")
    assert "Replaced" in run("m.json sale.txt -o m.json").err
    assert (dates(), stored()["warnings"]) == (["2019-11", "2021-05-04"], [])


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("m.json", '{"name": "mine"}', "not a chronology"),
        ("m.json", '{"format": 2, "rows": []}', "Upgrade"),
        ("m.json", '{"format": 1, "documents": [], "facts": [', "line 1"),
        ("m.csv", '{"format": 1, "documents": [], "facts": []}', "is a chronology file"),
        ("m.docx", "My brief", "left as it is"),
        ("docs/sale.txt", "It was sold.", "left as it is"),
    ],
)
def test_other_files_are_never_written_over(name, content, words):
    Path(name).write_text(content)
    assert words in run(f"docs -o {name}", code=1).err
    assert Path(name).read_text() == content


@pytest.mark.parametrize(
    "mistake",
    ["m.json --since 2020", "dosc", "docs --corrections fire.txt", "docs --model none", "empty"],
)
def test_a_mistake_costs_nothing(mistake):
    run("docs -o m.json")
    Path("empty").mkdir()
    before = Path("m.json").read_bytes(), sorted(cached())
    assert run(f"{mistake} -o m.json", code=1).err.count("\n") == 1
    assert (Path("m.json").read_bytes(), sorted(cached())) == before


def test_a_bad_file_is_named_and_stops_no_other():
    Path("docs/scan.png").write_bytes(b"\x89PNG")
    assert "scan.png is left out. This is a picture" in run("docs -o m.json", code=3).err
    run("m.json fire.txt -o m.json")
    assert len(dates()) == 3 and "scan.png" in stored()["warnings"][0]


def test_exports_in_the_folder_are_not_read_and_are_written_again_alike():
    suffixes = ["json", "xlsx", "docx", "csv", "html", "ics", "txt", "timelinejs.json"]
    names = [f"docs/m.{suffix}" for suffix in suffixes]
    rounds = []
    for _ in range(2):
        assert all("2 facts from 2 doc" in run(f"docs -o {name}").err for name in names)
        rounds.append([Path(name).read_bytes() for name in names])
    assert rounds[0] == rounds[1]


def test_a_small_matter_starts_no_workers(monkeypatch):
    monkeypatch.setattr("timeloom.cli.matters.cores", lambda: 8)
    monkeypatch.setattr("timeloom.corpus.workers.ProcessPoolExecutor", None)
    assert "from 5 documents" in timeloom("chronology", EXAMPLE).out


def test_a_killed_run_resumes_and_neither_order_nor_workers_matter():
    for n in range(60):
        text = f"Mill {n} opened in {1900 + n}. It closed ten years later.{' ' * 3000}"
        Path(f"docs/{n}.txt").write_text(text)
    with subprocess.Popen(
        [*COMMAND, "chronology", "docs", "-o", "m.json", "--workers", "1"]
    ) as job:
        while not any(Path(".m.json.timeloom").glob("*.file")):
            assert job.poll() is None
            time.sleep(0.005)
        job.kill()
    assert not Path("m.json").exists()
    assert "; 0 needed" not in run("docs -o m.json --workers 2").err
    backwards = " ".join(map(str, sorted(Path("docs").iterdir(), reverse=True)))
    run(f"{backwards} -o here.json --workers 1 --no-cache")
    assert not Path(".here.json.timeloom").exists()
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        run(f"docs -o dask.json --scheduler {cluster.scheduler_address}")
    assert len({Path(f"{name}.json").read_bytes() for name in ("m", "here", "dask")}) == 1


@pytest.mark.parametrize("name", Filters.model_fields)
def test_every_filter_is_an_option(name):
    value = "1" if name == "min_confidence" else "2020"
    out = run(f"docs --{name.replace('_', '-')} {value} -f json").out
    assert json.loads(out)["filters"][name] in (value, 1)


def test_an_anchor_that_no_document_names_is_reported():
    done = run("docs --anchor flod=2019-11-04 --anchor farm=2019-11-04 --anchor birth=1950")
    assert "'flod'" in done.err
    assert done.err.count("anchor") == 1


def test_a_calendar_is_summed_up_by_its_deadlines():
    Path("docs/due.txt").write_text("Comments are due by 5 March 2024.")
    assert "m.ics: 1 deadline, out of 3 facts" in run("docs -o m.ics").err
