"""The section on today's speed against that of the first release, installed beside it."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.systems import GREETING, MODELS, RECOGNIZER, Figures, System, medians, started
from benchmarks.speed.tables import side_by_side
from benchmarks.speed.texts import Texts

RELEASED = Path("build/release").absolute()
LABELS = {
    "TimeBank": "TimeBank",
    "tweets": "The median tweet",
    "start": "Start to first answer",
}
_TURNS = 10


def release(texts: Texts, _docs: Path) -> Iterator[str]:
    if not (RELEASED / "timeloom").is_dir():
        raise FileNotFoundError(f"0.1.0 is not in {RELEASED}. `make bench` puts it there.")
    hybrid, _, *direct = MODELS
    systems = {"Recognition": RECOGNIZER, "`hybrid`": hybrid}
    systems |= {f"`{model.name}`": model._replace(runs=3) for model in direct}
    columns = {
        name: medians(_ratios(system, texts) for _ in range(system.runs))
        for name, system in systems.items()
    }
    yield side_by_side(LABELS, columns, corner="Speed, where 0.1.0 is 1")


def _ratios(system: System, texts: Texts) -> Figures:
    """The two take turns at each set, so that whatever else the machine does slows both."""
    earlier = system._replace(command=("env", f"PYTHONPATH={RELEASED}", *system.command))
    figures = {"start": _start(earlier) / _start(system)}
    with started(earlier) as then, started(system) as now:
        for name, total in (("warm-up", sum), ("tweets", statistics.median), ("TimeBank", sum)):
            old, new = [], []
            for turn in range(_TURNS):
                old += then.seconds(texts[name][turn::_TURNS])
                new += now.seconds(texts[name][turn::_TURNS])
            figures[name] = total(old) / total(new)
    return figures


def _start(system: System) -> float:
    began = time.perf_counter()
    with started(system) as worker:
        worker.ask([GREETING])
        return time.perf_counter() - began
