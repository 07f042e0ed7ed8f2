"""Time every feature through every interface, and write the tables into docs/benchmarks.md."""

import os
import platform
import re
import shutil
import time
from pathlib import Path
from typing import Annotated

import psutil
import typer

from benchmarks.speed import chronologies, commands, interfaces, library, page, release, served
from benchmarks.speed.texts import Texts
from timeloom.threads import ONE_THREAD

PAGE = Path("docs/benchmarks.md")
TRIAL_PAGE = Path("build/bench/benchmarks.md")
SECTIONS = {
    "chronology": chronologies.chronology,
    "matter": chronologies.matter,
    "large": chronologies.large,
    "page": page.page,
    "interfaces": interfaces.interfaces,
    "recognition": library.recognition,
    "timelines": library.timelines,
    "release": release.release,
    "handover": chronologies.handover,
    "exports": library.exports,
    "http": served.http,
    "cli": commands.command_line,
    "corpus": commands.corpus,
    "training": commands.training,
}
USUAL = [name for name in SECTIONS if name != "large"]


def machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"Hardware: {processor[1] if processor else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB; Linux; "
        f"Python {platform.python_version()}."
    )


def publish(file: Path, name: str, content: str) -> None:
    """Print the content, and put it between the page's markers of that name."""
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    block = f"{opening}\n\n{content}\n\n{closing}"
    print(f"{block}\n", flush=True)
    before, rest = file.read_text(encoding="utf-8").split(opening)
    _, after = rest.split(closing)
    file.write_text(f"{before}{block}{after}", encoding="utf-8")


def main(
    corpora: Path,
    only: Annotated[
        str, typer.Option(help=f"Of {','.join(SECTIONS)}; by default all but large.")
    ] = "",
    trial: Annotated[
        bool, typer.Option(help=f"A tenth of the text, no test data; writes {TRIAL_PAGE}.")
    ] = False,
) -> None:
    chosen = only.replace(",", " ").split() or USUAL
    if unknown := set(chosen) - set(SECTIONS):
        raise typer.BadParameter(f"No section {min(unknown)}. Choose from {', '.join(SECTIONS)}.")
    os.environ.update(ONE_THREAD)
    if trial:
        TRIAL_PAGE.parent.mkdir(parents=True, exist_ok=True)
        file, texts = shutil.copy(PAGE, TRIAL_PAGE), Texts.read(corpora, "hybrid-dev").thinned(10)
    else:
        file, texts = PAGE, Texts.read(corpora, "te3-test")
    # Untimed: the first start after an install compiles bytecode and reads the models from disk.
    commands.run("demo")
    publish(file, "machine", machine())
    for name in chosen:
        began = time.perf_counter()
        publish(file, name, "\n\n".join(SECTIONS[name](texts, file.parent)))
        print(f"{name}: {time.perf_counter() - began:.0f} s, load {os.getloadavg()[0]:.1f}\n")


if __name__ == "__main__":
    typer.run(main)
