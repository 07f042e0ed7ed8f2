"""Whole jobs, with real worker processes and a real Dask cluster."""

import json
import shutil
import subprocess
import time

import psutil
import pytest
from distributed import LocalCluster

from tests.cli.command import COMMAND, timeloom
from timeloom_timex.ptime.library import SHIPPED

RECORDS = 6_000


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """The arguments of a job whose second record is bad."""
    records = [
        {
            "id": f"r{n}",
            "text": f"It opened in {1900 + n % 100}. We left yesterday.",
            "date": "2024-03-13",
        }
        for n in range(RECORDS)
    ]
    records[1]["date"] = "soon"
    source = tmp_path_factory.mktemp("corpus") / "records.jsonl"
    source.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return ["batch", str(source), "--task", "recognize", "--workers", "2"]


@pytest.fixture(scope="module")
def finished(job):
    return timeloom(*job)


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


def started(job, output, *options):
    """The job in a process of its own, once it has written something."""
    process = subprocess.Popen([*COMMAND, *job, "-o", output, *options], stderr=subprocess.DEVNULL)
    while not (output.exists() and output.stat().st_size):
        assert process.poll() is None
        time.sleep(0.005)
    return process


def test_results_come_in_order_and_a_bad_record_stops_nothing(finished):
    lines = [json.loads(line) for line in finished.out.splitlines()]
    assert finished.code == 3
    assert [line["id"] for line in lines] == [f"r{n}" for n in range(RECORDS)]
    assert [timex["value"] for timex in lines[2]["result"]["timexes"]] == ["1902", "2024-03-12"]
    assert (lines[1]["result"], lines[1]["error"]["status"]) == (None, 422)
    assert "r1: Cannot read 'soon'" in finished.err
    assert finished.err.endswith("6,000 records, 1 failed.\n")


def test_a_killed_job_leaves_no_workers_and_resumes(job, finished, output):
    with started(job, output) as process:
        process_tree = psutil.Process(process.pid)
        process_tree.suspend()
        workers = process_tree.children()
        second = timeloom(*job, "-o", output)
        process.kill()
    assert "Another job is writing" in second.err
    assert 0 < output.read_bytes().count(b"\n") < RECORDS
    for worker in psutil.wait_procs(workers, timeout=2)[1]:
        assert worker.status() == psutil.STATUS_ZOMBIE

    assert "in an earlier run), 1 failed" in timeloom(*job, "-o", output).err
    assert output.read_text() == finished.out


@pytest.mark.parametrize("missing", [0, 1, 1000])
def test_a_line_cut_short_is_written_again(job, finished, output, missing):
    output.write_text(finished.out[: len(finished.out) - missing])
    assert timeloom(*job, "-o", output).code == 3
    assert output.read_text() == finished.out
    assert list(output.parent.iterdir()) == [output]


def test_other_output_is_never_overwritten(job, finished, output):
    others = [("My notes", []), (finished.out, ["--rho", "0.5"]), (f"{finished.out}more\n", [])]
    for content, options in others:
        output.write_text(content)
        code, _, err = timeloom(*job, *options, "-o", output)
        assert (code, output.read_text()) == (1, content)
        assert "left as it is" in err
        assert list(output.parent.iterdir()) == [output]


def test_an_option_that_would_fail_every_record_fails_once(job):
    code, out, err = timeloom(*job, "--patterns", "missing")
    assert (code, out, err.count("timeloom:")) == (1, "", 1)


def test_a_folder_gives_what_the_timeline_command_gives(tmp_path):
    (tmp_path / "a.txt").write_text("The bridge opened in 1962. It closed yesterday.")
    line = json.loads(timeloom("batch", tmp_path, "-r", "2024-03-13", "--workers", "1").out)
    alone = json.loads(
        timeloom("timeline", tmp_path / "a.txt", "-r", "2024-03-13", "-f", "json").out
    )
    assert line["result"] == alone | {"id": "a.txt"}


def test_a_folder_job_names_what_it_passed_over_and_never_reads_its_own_output(tmp_path):
    (tmp_path / "a.txt").write_text("It opened in 1962.")
    (tmp_path / "b.xlsx").write_text("PK")
    job = ["batch", tmp_path, "--task", "recognize", "--workers", "1", "-o", tmp_path / "out.txt"]
    for _ in ("first", "resumed"):
        code, _, err = timeloom(*job)
        assert (code, (tmp_path / "out.txt").read_text().count("\n")) == (0, 1)
        assert "Passed over 1 file of other kinds: b.xlsx" in err


def test_a_cluster_that_loses_a_worker_gives_the_same_output(job, finished, output):
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        with started(job, output, "--scheduler", cluster.scheduler_address) as process:
            psutil.Process(cluster.workers[0].pid).kill()
            assert output.read_bytes().count(b"\n") < RECORDS
        assert process.returncode == 3
    assert output.read_text() == finished.out


def test_a_pattern_set_that_was_replaced_is_not_mixed_in(tmp_path, output, monkeypatch):
    monkeypatch.setenv("TIMELOOM_PATTERNS_DIR", str(tmp_path))
    (tmp_path / "a.txt").write_text("It opened in 1962.")
    job = ["batch", tmp_path / "a.txt", "--task", "recognize", "--patterns", "own", "-o", output]
    for name, code in (("news", 0), ("news", 0), ("social", 1)):
        shutil.copytree(SHIPPED / name, tmp_path / "own", dirs_exist_ok=True)
        assert timeloom(*job, "--workers", "1").code == code
