"""What the images rely on, as far as it can be checked without a container engine."""

import re
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest

from timeloom.servers import free_port, launched

REQUIREMENTS = Path(__file__).parents[2] / "requirements"


def names(*requirements):
    return {re.match(r"[\w-]+", line)[0].lower().replace("_", "-") for line in requirements}


@pytest.mark.parametrize("service", ["timex", "timeline"])
def test_an_image_has_the_versions_that_are_tested(service):
    def pins(name):
        return set(re.findall(r"\S+==\S+", (REQUIREMENTS / f"{name}.txt").read_text()))

    assert pins(service)
    assert pins(service) - pins("lock") == set()


@pytest.mark.parametrize(
    ("service", "foreign"),
    [
        ("timex", {"timeloom_timeline", "onnxruntime", "tokenizers", "scipy", "jinja2", "torch"}),
        ("timeline", {"timeloom_timex", "torch", "transformers"}),
    ],
)
def test_a_service_imports_nothing_that_its_image_lacks(service, foreign, tmp_path):
    with (
        (tmp_path / "imports").open("wb") as log,
        launched(service, free_port(), {"PYTHONPROFILEIMPORTTIME": "1"}, log=log) as server,
    ):
        server.wait_until_loaded()
    imported = set(re.findall(r"\| +(\w+)", (tmp_path / "imports").read_text()))
    assert f"timeloom_{service}" in imported
    assert not imported & foreign

    declared = names(*(line for line in requires("timeloom") if "extra ==" not in line))
    homes = packages_distributions()
    needed = declared & names(*(home for module in imported for home in homes.get(module, ())))
    assert needed <= names(*(REQUIREMENTS / f"{service}.txt").read_text().splitlines()[1:])


def test_the_timeline_service_leaves_no_trace_at_home(tmp_path, monkeypatch):
    """ONNX Runtime's telemetry, unless switched off, starts by writing a device id there."""
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    with launched("timeline", free_port(), home) as server:
        server.wait_until_loaded()
    assert list(tmp_path.iterdir()) == []
