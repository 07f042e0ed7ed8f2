"""A whole job: resume, work, write and report."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from timeloom.corpus.job import Job
from timeloom.corpus.output import Resumed, resumed
from timeloom.corpus.records import Corpus
from timeloom.corpus.workers import Workers
from timeloom.terminal import printable


class Tally(NamedTuple):
    records: int
    failed: int
    done_before: int


def run(job: Job, corpus: Corpus, workers: AbstractContextManager[Workers]) -> Tally:
    total, output = corpus.count(), corpus.output
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        redirect_stdout=False,
        refresh_per_second=2,
        disable=output is None and sys.stdout.isatty(),
    )
    records = iter(corpus)
    sink = (
        resumed(output, job, records)
        if output
        else nullcontext(Resumed(sys.stdout.buffer, records))
    )
    with sink as (file, remaining, done, failed):
        if done == total:
            return Tally(total, failed, done)
        with workers as pool, bar:
            progress = bar.add_task(job.task, total=total, completed=done)
            for lines in pool.run(job, remaining):
                file.write(b"".join(line.json for line in lines))
                file.flush()
                for complaint in filter(None, (line.complaint for line in lines)):
                    console.print(f"timeloom: {printable(complaint)}")
                    failed += 1
                bar.advance(progress, len(lines))
    return Tally(total, failed, done)
