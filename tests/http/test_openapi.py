"""The committed OpenAPI documents: true to the code, enough to generate a client, hard to break."""

import importlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.http.support import FRIDAY, OPENAPI, ok
from timeloom_timeline.exports import FORMATS

SERVICES = ["timex", "timeline"]


def run(tool, *arguments, cwd):
    """Run a tool of this environment, which need not be an active one."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "no_proxy": "*"}
    ended = subprocess.run(
        [tool, *arguments], cwd=cwd, env=environment, capture_output=True, text=True, timeout=900
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr


@pytest.mark.parametrize("name", SERVICES)
def test_the_committed_document_is_the_one_served(request, name):
    served = ok(request.getfixturevalue(name).get("/openapi.json"))
    assert served == json.loads((OPENAPI / f"{name}.json").read_text()), "Run `make openapi`."


@pytest.mark.parametrize(("name", "operation"), [("timex", "recognize"), ("timeline", "timeline")])
def test_a_generated_client_calls_the_service(services, tmp_path, monkeypatch, name, operation):
    run(
        "openapi-python-client",
        *("generate", "--meta=none", "--fail-on-warning", f"--path={OPENAPI / name}.json"),
        f"--config={OPENAPI / 'python-client.yml'}",
        cwd=tmp_path,
    )
    monkeypatch.syspath_prepend(tmp_path)

    def generated(module):
        return importlib.import_module(f"timeloom_{name}_client{module}")

    models = generated(".models")
    single, batch = (generated(f".api.default.{operation}{s}") for s in ("", "_batch"))
    Request, Batch = (getattr(models, operation.title() + s) for s in ("Request", "Batch"))
    good, bad = Request(**FRIDAY), Request(text="", timezone="Mars/Olympus")

    url = getattr(services, name).url
    with generated("").Client(url, httpx_args={"trust_env": False}) as client:
        result = single.sync(client=client, body=good)
        problem = single.sync(client=client, body=bad)
        first, second = batch.sync(client=client, body=Batch([good, bad])).results
    assert result.timexes[0].value == "2024-03-08"
    assert problem.status == 422
    assert (first.result, second.error) == (result, problem)


@pytest.mark.skipif(not shutil.which("java"), reason="openapi-generator needs Java.")
def test_openapi_generators_client_receives_every_export(services, timeline, tmp_path, monkeypatch):
    run(
        "openapi-generator-cli",
        *("generate", "-g", "python", "-i", str(OPENAPI / "timeline.json")),
        cwd=tmp_path,
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("no_proxy", "*")
    generated = importlib.import_module("openapi_client")
    api = generated.DefaultApi(generated.ApiClient(generated.Configuration(services.timeline.url)))
    for format in FORMATS:
        sent = timeline.post("/timeline/export", params={"format": format}, json=FRIDAY)
        assert api.export_timeline(format, generated.TimelineRequest(**FRIDAY)) == sent.content


@pytest.mark.parametrize("name", SERVICES)
def test_schemathesis_finds_nothing(services, tmp_path, name):
    run(
        "schemathesis",
        f"--config-file={Path(__file__).with_name('schemathesis.toml')}",
        *("run", f"{OPENAPI / name}.json", f"--url={getattr(services, name).url}"),
        cwd=tmp_path,
    )
