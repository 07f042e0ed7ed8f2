"""Sections on the `timeloom` command: single texts, corpus jobs and training."""

import json
import select
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.load import Body
from benchmarks.speed.matters import prose_texts
from benchmarks.speed.systems import HERE, Figures, medians
from benchmarks.speed.tables import number, side_by_side, table
from benchmarks.speed.texts import Texts, words

TIMELOOM = Path(sys.executable).with_name("timeloom")
_GLANCE_SECONDS = 0.25


def run(*arguments: object, cores: int = 1) -> Figures:
    """Seconds, CPU seconds, and the peak megabytes of one process and of all `together`."""
    command = [sys.executable, "-P", HERE / "stopwatch.py", cores, TIMELOOM, *arguments]
    together = 0.0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.PIPE) as watch:
        while not select.select([watch.stdout], [], [], _GLANCE_SECONDS)[0]:
            with suppress(psutil.NoSuchProcess):
                sizes = (child.memory_info().rss for child in watch.children(recursive=True))
                together = max(together, sum(sizes) / 1e6)
        if not (line := watch.stdout.read()):
            raise RuntimeError(f"timeloom {arguments[0]} failed.")
    figures = json.loads(line)
    return figures | {"together": max(together, figures["peak"])}


def command_line(texts: Texts, _: Path) -> Iterator[str]:
    with TemporaryDirectory() as folder:

        def saved(name: str) -> tuple[object, ...]:
            body, file = texts[name][0], Path(folder, f"{name}.txt")
            file.write_text(body["text"], encoding="utf-8")
            return file, "--reference-time", body["reference_time"]

        article = saved("articles")
        quick = {
            "`--help`": ("--help",),
            "`recognize`, an article": ("recognize", *article),
            "`timeline`, an article": ("timeline", *article),
        }
        slow = {
            "`recognize`, the book": ("recognize", *saved("book")),
            "`timeline --format html`, the chapter": ("timeline", "-f", "html", *saved("chapter")),
            "`evaluate`, 29 documents": ("evaluate", texts.corpora / "splits/hybrid-dev.txt"),
        }
        yield _listed(
            {label: medians(run(*command) for _ in range(3)) for label, command in quick.items()}
            | {label: run(*command) for label, command in slow.items()}
        )


def corpus(texts: Texts, _: Path) -> Iterator[str]:
    # Each job is just long enough to outweigh the start of its workers.
    prose = [{"text": text, "reference_time": day} for text, day in prose_texts(texts.corpora)]
    jobs = {"recognize": prose[:: texts.thinning], "timeline": texts["news"][::5]}
    columns = {f"`--task {task}`": _job(task, bodies) for task, bodies in jobs.items()}
    labels = {
        "words": "Words in the job",
        "one": "One core, words a second",
        "two": "Two cores, words a second",
        "peak": "Peak memory of one process, MB",
    }
    yield side_by_side(labels, columns)


def _job(task: str, bodies: list[Body]) -> Figures:
    with TemporaryDirectory() as folder:
        source = Path(folder, "news.jsonl")
        source.write_text("".join(f"{json.dumps(body)}\n" for body in bodies))
        one, two = (
            run("batch", source, "--task", task, "-o", Path(folder, f"{cores}.jsonl"), cores=cores)
            for cores in (1, 2)
        )
    size = words(bodies)
    return two | {"words": size, "one": size / one["seconds"], "two": size / two["seconds"]}


def training(texts: Texts, _: Path) -> Iterator[str]:
    splits = texts.corpora / "splits"
    epochs = ("timeline", splits / "timebank-dense-train.txt", "--set", "max_epochs=3")
    commands = {
        "`train patterns`, TimeBank": ("patterns", splits / "te3-timex-train.txt"),
        "`train tagger`, one epoch of EWT": (
            "tagger",
            texts.corpora / "ud-english-ewt",
            "--epochs=1",
        ),
        "`train timeline`, three epochs of C-TLM on TimeBank-Dense": epochs,
    }
    with TemporaryDirectory() as folder:
        yield _listed(
            {
                label: run("train", *command, "--out", Path(folder, command[0]))
                for label, command in commands.items()
            }
        )


def _listed(runs: Mapping[str, Figures]) -> str:
    rows = ([label, number(run["seconds"]), number(run["peak"])] for label, run in runs.items())
    return table(["`timeloom`", "Seconds", "Peak memory, MB"], rows)
