"""Sections on chronologies: against timelines, as a matter grows, and as files to hand over."""

import shutil
import time
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import httpx

import timeloom
from benchmarks.speed import matters
from benchmarks.speed.commands import run
from benchmarks.speed.systems import Figures, afresh, medians, milliseconds, timed
from benchmarks.speed.tables import FOR_TEN_TIMES, side_by_side
from benchmarks.speed.texts import Texts
from timeloom.servers import running_services
from timeloom_core.documents.readers import read_file
from timeloom_timeline.handover import FORMATS

SCRATCH = Path("build/bench/matters")
MESSAGES = 1_000
COSTS = {
    "facts": "Facts",
    "seconds": "Seconds",
    "cpu": "CPU seconds",
    "together": "Peak memory of all processes, MB",
}


def chronology(texts: Texts, _: Path) -> Iterator[str]:
    corpora, thinning = texts.corpora, texts.thinning
    real = {
        "Real mail": list(matters.real_mail(corpora).items())[:: 5 * thinning],
        "Court papers": list(matters.real(corpora, "court").items())[::thinning],
    }
    sets = {name: dict(files) for name, files in real.items()}
    sets["Threads"] = matters.threads(corpora, max(6 // thinning, 1))
    warm_up = matters.mail(corpora, 20, skipping=MESSAGES)
    columns = {}
    for name, files in sets.items():
        whole, each = (afresh(_costs, warm_up, files, is_whole) for is_whole in (True, False))
        total = whole["reading"] + whole["work"]
        columns[name] = whole | {
            "rate": whole["words"] / total,
            "against": each["work"] / whole["work"],
            "share": 100 * whole["reading"] / total,
        }
    labels = {
        "documents": "Documents",
        "rate": "Words per CPU-second",
        "against": "Speed, where that of their timelines is 1",
        "share": "Reading the files, % of the time",
    }
    yield side_by_side(labels, columns)


def _costs(warm_up: matters.Files, files: matters.Files, is_whole: bool) -> Figures:
    """CPU seconds of reading, then of the chronology or else of each document's timeline."""
    for own in (warm_up, files):
        began = time.process_time()
        documents = [document for name, data in own.items() for document in read_file(data, name)]
        read = time.process_time()
        if is_whole:
            timeloom.chronology(documents)
        else:
            for document in documents:
                timeloom.timeline(document)
    return {
        "reading": read - began,
        "work": time.process_time() - read,
        "documents": len(documents),
        "words": sum(len(document.text.split()) for document in documents),
    }


def matter(texts: Texts, _: Path) -> Iterator[str]:
    size = MESSAGES // texts.thinning
    output, whole = _built(texts, size)
    added = medians(_added(texts, output, size + number) for number in range(3))
    shares = {name: 100 * added[name] / whole[name] for name in ("seconds", "cpu")}
    columns = {f"{size:,} messages": whole, "Adding one": added, "… as % of building all": shares}
    yield side_by_side(COSTS, columns)


def large(texts: Texts, _: Path) -> Iterator[str]:
    size = matters.LARGEST // texts.thinning
    (_, tenth), (output, whole) = _built(texts, size // 10), _built(texts, size)
    columns = {
        f"{size:,} messages": whole,
        f"… as a multiple of {size // 10:,}": {name: whole[name] / tenth[name] for name in COSTS},
        "Adding one": _added(texts, output, size),
    }
    yield side_by_side(COSTS, columns)


@cache
def _built(texts: Texts, size: int) -> tuple[Path, Figures]:
    home = SCRATCH / str(size)
    shutil.rmtree(home, ignore_errors=True)
    folder, output = (
        matters.saved(matters.mail(texts.corpora, size), home / "in"),
        home / "out.json",
    )
    figures = run("chronology", folder, "-o", output, cores=2)
    return output, figures | {"facts": len(_opened(output).facts)}


def _added(texts: Texts, output: Path, number: int) -> Figures:
    folder = matters.saved(matters.mail(texts.corpora, 1, number), output.with_name("in"))
    return run("chronology", folder, "-o", output, cores=2)


def _opened(file: Path) -> timeloom.Chronology:
    return timeloom.Chronology.model_validate_json(file.read_bytes())


def handover(texts: Texts, _: Path) -> Iterator[str]:
    file = _built(texts, MESSAGES // texts.thinning)[0]
    whole = _opened(file)
    # A copy has no cache beside it, so that no interface has the documents' text.
    alone = Path(shutil.copy(file, file.with_name("alone.json")))
    documents = whole.documents[: len(whole.documents) // 10]
    ids = {source.id for source in documents}
    facts = [fact for fact in whole.facts if all(c.document in ids for c in fact.citations)]
    tenth = whole.model_copy(update={"documents": documents, "facts": facts})
    body = {"chronology": whole.model_dump(mode="json")}
    columns = {}
    with running_services() as services, httpx.Client(timeout=None, trust_env=False) as client:
        for format, (_, _, suffix) in FORMATS.items():
            url = f"{services.timeline_url}/chronology/export?format={format}"
            request = client.build_request("POST", url, json=body)
            small, big = milliseconds(
                {"tenth": partial(tenth.export, format), "whole": partial(whole.export, format)}
            ).values()
            command = run("chronology", alone, "-o", file.with_name(f"export{suffix}"))
            columns[f"`{format}`"] = {
                "python": big,
                "growth": big / small * 10 * len(facts) / len(whole.facts),
                "http": 1000 * timed(lambda sent=request: client.send(sent).raise_for_status()),
                "command": 1000 * command["seconds"],
            }
    labels = {
        "python": "Python, ms",
        "http": "HTTP, ms",
        "command": "Command, ms",
        "growth": FOR_TEN_TIMES,
    }
    yield side_by_side(labels, columns, corner=f"{len(whole.facts):,} facts")
