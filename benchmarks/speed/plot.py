"""The plot of F1 against speed."""

from collections.abc import Mapping
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from benchmarks.speed.systems import RECOGNIZER, Figures

OURS, THEIRS = "#0b62a4", "#666666"


def draw(systems: Mapping[str, Figures], file: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, figures in systems.items():
        colour = OURS if name == RECOGNIZER.name else THEIRS
        rate, strict, relaxed = figures["TimeBank"], figures["strict"], figures["relaxed"]
        axes.plot([rate, rate], [strict, relaxed], color=colour, linewidth=1)
        axes.plot(rate, relaxed, "o", color=colour, markerfacecolor="white")
        axes.plot(rate, strict, "o", color=colour)
        axes.annotate(
            name, (rate, strict), (0, -15), textcoords="offset points", ha="center", color=colour
        )
    axes.set(xscale="log", xlabel="Words per CPU-second", ylabel="F1", ylim=(0, 100), xmargin=0.1)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#eeeeee")
    keys = [
        Line2D([], [], marker="o", linestyle="", color=THEIRS, markerfacecolor=fill, label=label)
        for label, fill in (("Relaxed", "white"), ("Strict", THEIRS))
    ]
    axes.legend(handles=keys, loc="lower left", frameon=False)
    file.parent.mkdir(exist_ok=True)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": file.name}):
        figure.savefig(file, metadata={"Date": None})
