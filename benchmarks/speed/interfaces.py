"""The section on reading, offsets and chronologies: the same inputs through each interface."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import httpx

import timeloom
from benchmarks.speed import matters
from benchmarks.speed.commands import run
from benchmarks.speed.systems import Figures, afresh, timed
from benchmarks.speed.tables import side_by_side
from benchmarks.speed.texts import Texts
from timeloom.servers import running_services
from timeloom.training.labelled import filings
from timeloom_core.documents.readers import read_file

EXAMPLE = Path("examples/matter")

_UNLISTED = "To load the "
_ANCHORS, _HOLIDAYS = {"Effective Date": "2024-03-01"}, "US"
_DEADLINES = (
    "The Buyer shall pay within {} days after the Effective Date.",
    "Notice is due at least {} business days before 30 June 2026.",
    "The works shall end no later than {} weeks after delivery.",
)


class Case(NamedTuple):
    task: Literal["read", "recognize", "chronology"]
    folder: Path

    @property
    def files(self) -> list[Path]:
        return sorted(path for path in self.folder.rglob("*") if path.is_file())


def interfaces(texts: Texts, _: Path) -> Iterator[str]:
    with TemporaryDirectory() as home:
        cases = {
            label: Case(task, matters.saved(files, Path(home, str(number))))
            for number, (label, task, files) in enumerate(_inputs(texts))
        }
        labels = {label: label for label in cases if not label.startswith(_UNLISTED)}
        columns = {
            "Python": afresh(_in_python, cases),
            "HTTP": _over_http(cases),
            "Command": {label: 1000 * _as_command(cases[label]) for label in labels},
        }
    yield side_by_side(labels, columns, corner="Milliseconds")


def _inputs(texts: Texts) -> Iterator[tuple[str, str, matters.Files]]:
    corpora, thinning = texts.corpora, texts.thinning
    yield f"{_UNLISTED}models", "chronology", matters.mail(corpora, 20)
    yield f"{_UNLISTED}holidays", "recognize", _deadlines(20)
    yield "Read a message", "read", matters.mail(corpora, 1, skipping=20)
    papers = _readable(matters.real(corpora, "court", "formats", "postmortems"))
    for kind, suffixes in {
        "PDFs": (".pdf",),
        "Word, HTML and Markdown files": (".docx", ".html", ".md"),
    }.items():
        own = {name: data for name, data in papers.items() if name.endswith(suffixes)}
        yield f"Read {len(own)} {kind}", "read", own
    for size, skipping in ((50, 100), (500 // thinning, 200)):
        mailbox = {"mail.mbox": matters.mailbox(matters.mail(corpora, size, skipping))}
        yield f"Read a mailbox of {size}", "read", mailbox

    yield "Offsets: a clause", "recognize", _deadlines(1)
    contracts = {f"{n}.txt": text.encode() for n, text in enumerate(filings(corpora).values())}
    yield f"Offsets: {len(contracts)} real contracts", "recognize", contracts
    for size in (500, 5_000):
        yield f"Offsets: {size:,} deadlines in one text", "recognize", _deadlines(size)

    example = {path.name: path.read_bytes() for path in EXAMPLE.iterdir()}
    yield f"Chronology of the example's {len(example)} files", "chronology", example
    size = 100 // thinning
    yield f"Chronology of {size} messages", "chronology", matters.mail(corpora, size, 700)


def _readable(files: matters.Files) -> matters.Files:
    kept = {}
    for name, data in files.items():
        with suppress(timeloom.InvalidInput):
            read_file(data, name)
            kept[name] = data
    return kept


def _deadlines(size: int) -> matters.Files:
    chance = random.Random(size)
    clauses = (chance.choice(_DEADLINES).format(chance.randrange(2, 400)) for _ in range(size))
    return {"deadlines.txt": "\n\n".join(clauses).encode()}


def _in_python(cases: dict[str, Case]) -> Figures:
    def recognize(path: Path) -> None:
        timeloom.recognize(path.read_text("utf-8"), anchors=_ANCHORS, holidays=_HOLIDAYS)

    return _times(cases, timeloom.read, recognize, timeloom.chronology)


def _over_http(cases: dict[str, Case]) -> Figures:
    with running_services() as services, httpx.Client(timeout=None, trust_env=False) as client:

        def upload(route: str, *paths: Path) -> None:
            files = [("files", (path.name, path.read_bytes())) for path in paths]
            client.post(f"{services.timeline_url}{route}", files=files).raise_for_status()

        def recognize(path: Path) -> None:
            body = {"text": path.read_text("utf-8"), "anchors": _ANCHORS, "holidays": _HOLIDAYS}
            client.post(f"{services.timex_url}/recognize", json=body).raise_for_status()

        read = partial(upload, "/read")
        return _times(cases, read, recognize, lambda paths: upload("/chronology", *paths))


def _times(
    cases: dict[str, Case],
    read: Callable[[Path], object],
    recognize: Callable[[Path], object],
    chronology: Callable[[list[Path]], object],
) -> Figures:
    def do(case: Case) -> object:
        if case.task == "chronology":
            return chronology(case.files)
        return list(map(read if case.task == "read" else recognize, case.files))

    return {label: 1000 * timed(partial(do, case)) for label, case in cases.items()}


def _as_command(case: Case) -> float:
    """No command only reads, so that one finds the time expressions too."""
    if case.task == "chronology":
        return run("chronology", case.folder, "--format=json")["seconds"]
    anchors = [f"--anchor={name}={date}" for name, date in _ANCHORS.items()]
    options = [*anchors, f"--holidays={_HOLIDAYS}"] if case.task == "recognize" else []
    return run("batch", case.folder, "--task=recognize", *options)["seconds"]
