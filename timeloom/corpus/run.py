"""A whole job: resume, work, write and report."""

import sys
from contextlib import AbstractContextManager, nullcontext

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from timeloom.corpus.job import Job
from timeloom.corpus.output import Resumed, Tally, resumed
from timeloom.corpus.records import Corpus
from timeloom.corpus.workers import Workers
from timeloom.files import writing
from timeloom.terminal import printable


def run(job: Job, corpus: Corpus, workers: AbstractContextManager[Workers]) -> Tally:
    total, output = corpus.count(), corpus.output
    records = iter(corpus)
    sink = (
        resumed(output, job, records)
        if output
        else nullcontext(Resumed(sys.stdout.buffer, records, Tally()))
    )
    with sink as (file, remaining, tally):
        if tally.records == total:
            return tally
        with workers as pool, progress_bar(hidden=not output and sys.stdout.isatty()) as bar:
            progress = bar.add_task(job.task, total=total, completed=tally.records)
            for chunk in pool.run(job, remaining):
                with writing(output) if output else nullcontext():
                    file.writelines(line.json for lines in chunk for line in lines)
                    file.flush()
                for lines in chunk:
                    tally.add([line.json for line in lines])
                    for complaint in (c for line in lines for c in line.complaints):
                        bar.console.print(f"timeloom: {printable(complaint)}")
                bar.advance(progress, len(chunk))
    return tally


def progress_bar(*, hidden: bool = False, fleeting: bool = False) -> Progress:
    """On standard error. Messages go above it through its `console`.

    A fleeting one is only for a terminal, and is wiped when it ends.
    """
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        redirect_stdout=False,
        refresh_per_second=2,
        transient=fleeting,
        disable=hidden or (fleeting and not console.is_terminal),
    )
