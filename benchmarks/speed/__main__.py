"""Time every feature through every interface, and write the tables into docs/benchmarks.md."""

import os
import platform
import re
import shutil
from pathlib import Path
from typing import Annotated

import psutil
import typer

from benchmarks.speed import commands, library, served
from benchmarks.speed.texts import Texts
from timeloom.threads import ONE_THREAD

PAGE = Path("docs/benchmarks.md")
TRIAL_PAGE = Path("build/bench/benchmarks.md")
SECTIONS = {
    "recognition": library.recognition,
    "timelines": library.timelines,
    "exports": library.exports,
    "http": served.http,
    "start": served.start,
    "cli": commands.command_line,
    "corpus": commands.corpus,
    "training": commands.training,
}


def machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"Hardware: {processor[1] if processor else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB; Linux; "
        f"Python {platform.python_version()}."
    )


def publish(page: Path, name: str, content: str) -> None:
    """Print the content, and put it between the page's markers of that name."""
    print(f"{content}\n", flush=True)
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, rest = page.read_text(encoding="utf-8").split(opening)
    _, after = rest.split(closing)
    page.write_text(f"{before}{opening}\n\n{content}\n\n{closing}{after}", encoding="utf-8")


def main(
    corpora: Path,
    only: Annotated[str, typer.Option(help=f"Some of {','.join(SECTIONS)}.")] = "",
    trial: Annotated[
        bool, typer.Option(help=f"A tenth of the text, no test data; writes {TRIAL_PAGE}.")
    ] = False,
) -> None:
    chosen = only.replace(",", " ").split() or list(SECTIONS)
    if unknown := set(chosen) - set(SECTIONS):
        raise typer.BadParameter(f"No section {min(unknown)}. Choose from {', '.join(SECTIONS)}.")
    os.environ.update(ONE_THREAD)
    if trial:
        TRIAL_PAGE.parent.mkdir(parents=True, exist_ok=True)
        page, texts = shutil.copy(PAGE, TRIAL_PAGE), Texts.read(corpora, "hybrid-dev").thinned(10)
    else:
        page, texts = PAGE, Texts.read(corpora, "te3-test")
    # Untimed: the first start after an install compiles bytecode and reads the models from disk.
    commands.run("demo")
    publish(page, "machine", machine())
    for name in chosen:
        publish(page, name, "\n\n".join(SECTIONS[name](texts, page.parent)))
        print(f"Load average: {os.getloadavg()[0]:.1f}\n")


if __name__ == "__main__":
    typer.run(main)
