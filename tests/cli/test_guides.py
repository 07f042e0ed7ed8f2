"""Each guide's commands run, and each row that it shows is in what the last of them gave."""

import re
import shlex
from pathlib import Path

import pytest

from tests.cli.command import timeloom
from timeloom_timeline.handover.stored import read_chronology
from timeloom_timeline.handover.table import Table

ROOT = Path(__file__).parents[2]


def rows_of(arguments):
    asked = arguments[: arguments.index("-o")] if "-o" in arguments else arguments
    table = Table(read_chronology(timeloom(*asked, "-f", "json").out.encode()))
    return [(line.date.label, line.marked_text, "; ".join(line.references)) for line in table]


def is_shown_as(cells, row):
    """An ellipsis stands for any words."""
    patterns = (".*".join(re.escape(part.strip()) for part in cell.split("…")) for cell in cells)
    return all(map(re.fullmatch, patterns, row))


@pytest.mark.parametrize("name", ["matter", "patient", "contract"])
def test_a_guide_runs_as_written(name, tmp_path, monkeypatch):
    guide = (ROOT / "docs" / "guides" / f"{name}.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(ROOT / "examples")
    for corrections in re.findall(r"```json\n(.*?)```", guide, re.DOTALL):
        Path("corrections.json").write_text(corrections, encoding="utf-8")
    checked = 0
    for line in guide.splitlines():
        if line.startswith("timeloom "):
            arguments = shlex.split(line)[1:]
            assert timeloom(*arguments).code == 0, line
        elif line.startswith("| Date "):
            rows = rows_of(arguments)
        elif line.startswith("| "):
            assert any(is_shown_as(line.strip("|").split("|"), row) for row in rows), (line, rows)
            checked += 1
    assert checked
