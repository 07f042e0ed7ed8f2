"""The steps of `timeloom chronology`: see what is there, read what is new, write, and report."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import typer

from timeloom.cli.app import SOME_FAILED, complain
from timeloom.cli.documents import without_colour
from timeloom.corpus.chronology.cache import Cache
from timeloom.corpus.chronology.inputs import Inputs, opened, replaced
from timeloom.corpus.chronology.job import AccountJob
from timeloom.corpus.chronology.reader import Reader
from timeloom.corpus.chronology.run import compiled, distinct, gathered
from timeloom.corpus.job import Job
from timeloom.corpus.output import locked
from timeloom.corpus.workers import cluster_workers, cores, local_workers
from timeloom.files import write_whole
from timeloom.terminal import printable
from timeloom.terminal.chronology import chronology_lines
from timeloom.terminal.table import screen_width
from timeloom_core.collector import loading_for_good
from timeloom_core.errors import InvalidInput
from timeloom_core.wire.chronology import Chronology, Detail, Filters
from timeloom_core.wording import counted, some_of
from timeloom_timeline.chronology.filters import filtered
from timeloom_timeline.chronology.requests import Options
from timeloom_timeline.handover import HandoverFormat, hand_over
from timeloom_timeline.handover.stored import chronology_file, read_corrections
from timeloom_timeline.handover.table import Table


@dataclass(frozen=True)
class Order:
    paths: Sequence[Path]
    output: Path | None
    format: Literal["table", HandoverFormat]
    job: Job
    detail: Detail | None
    corrections: Path | None
    filters: Filters | None
    include_text: bool
    workers: int | None
    scheduler: str | None
    use_cache: bool

    @property
    def file(self) -> Path | None:
        """The output, unless it is a pipe or a device, beside which nothing can be kept."""
        path = self.output
        return path if path and (path.is_file() or not path.exists()) else None


def carry_out(order: Order) -> None:
    if order.output is None and order.format in ("xlsx", "docx") and sys.stdout.isatty():
        raise InvalidInput(f"A terminal cannot show {order.format}. Name an --output.")
    if order.output and (order.output.is_dir() or not order.output.parent.is_dir()):
        raise InvalidInput(f"--output needs a file in a folder that exists, not {order.output}.")
    with locked(order.file) if order.file else nullcontext():
        inputs = Inputs.of(order.paths, order.output, order.corrections)
        with loading_for_good():
            earlier = order.file and replaced(order.file, by_a_chronology=order.format == "json")
        is_in_place = any(earlier and saved.chronology == earlier for saved in inputs.saved)
        if is_in_place and order.filters:
            raise InvalidInput(f"Filters would drop facts from {order.file}. Write another file.")
        if inputs.passed_over:
            complain(f"Passed over, as chronologies themselves: {some_of(inputs.passed_over)}.")
        options = _options(order, inputs, earlier or None)
        del earlier  # it is a third of a large matter's memory
        if is_in_place or _needs_reading(order, inputs, options):
            _read_and_write(order, inputs, options)
        else:
            (saved,) = inputs.saved
            texts = {source.id: source.text for source in saved.sources() if source.text}
            _write(order, filtered(saved.chronology, order.filters), texts)


def _options(order: Order, inputs: Inputs, earlier: Chronology | None) -> Options:
    """Corrections and texts that any of the chronologies holds are not to be lost."""
    chronologies = [*filter(None, [earlier]), *(saved.chronology for saved in inputs.saved)]
    corrections = gathered(chronologies)
    if order.corrections:
        corrections += opened(order.corrections, read_corrections)
    has_text = any(source.text is not None for each in chronologies for source in each.documents)
    return Options(
        detail=order.detail or next((saved.chronology.detail for saved in inputs.saved), None),
        corrections=distinct(corrections),
        filters=order.filters,
        include_text=order.include_text or has_text,
    )


def _needs_reading(order: Order, inputs: Inputs, options: Options) -> bool:
    """A chronology that is only filtered or exported stays as its user last saw it."""
    if inputs.files or len(inputs.saved) != 1 or order.detail or order.job.options:
        return True
    saved = inputs.saved[0].chronology
    lacks_text = options.include_text and any(source.text is None for source in saved.documents)
    return bool(lacks_text) or options.corrections != distinct(saved.corrections)


def _read_and_write(order: Order, inputs: Inputs, options: Options) -> None:
    cache = Cache.beside(order.file) if order.file and order.use_cache else None
    if cache:
        cache.make()
    number = order.workers or cores()
    here = partial(local_workers, number) if number > 1 else None
    reader = Reader(
        AccountJob(order.job),
        partial(cluster_workers, order.scheduler) if order.scheduler else here,
        always_share=bool(order.scheduler or order.workers),
        cache=cache,
        lenders=[Cache.beside(saved.path) for saved in inputs.saved],
    )
    chronology, changed = compiled(inputs, reader, options)
    if changed:
        complain(f"Replaced by a file of the same name, with other text: {some_of(changed)}.")
    _write(order, chronology, {each.source.id: each.text for each in reader.accounts.values()})
    if cache:
        cache.keep_only(reader.accounts)
        again = len(reader.accounts) - reader.newly_read
        _say(
            f"Read {counted(reader.newly_read, 'document')}; reused {again:,}. "
            f"Their text is cached in {cache.folder}, which you may delete."
        )
    if reader.faults:
        raise typer.Exit(SOME_FAILED)


def _write(order: Order, chronology: Chronology, texts: Mapping[str, str]) -> None:
    table = Table(chronology)
    if order.format == "json":
        content: str | bytes = chronology_file(chronology)
    elif order.format != "table":
        made = hand_over(chronology, order.format, texts)
        content = made.encode() if isinstance(made, str) else made
    elif order.output:
        lines = [*chronology_lines(table, None), *(f"Warning: {w}" for w in table.warnings)]
        content = "".join(f"{printable(without_colour(line))}\n" for line in lines).encode()
    else:
        content = "\n".join([*chronology_lines(table, screen_width()), ""])
    if order.output and isinstance(content, bytes):
        write_whole(order.output, content)
    else:
        typer.echo(content, nl=False)
    for warning in table.warnings:
        complain(warning)
    summary = table.summary
    if order.format == "ics":
        from timeloom_timeline.handover.deadlines import contents, omission

        summary = f"{contents(table)}, out of {summary}"
        if missing := omission(table):
            complain(missing)
    if order.output:
        _say(f"{order.output}: {summary}")


def _say(message: str) -> None:
    typer.echo(printable(message), err=True)
