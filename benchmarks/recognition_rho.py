"""Precision against recall over rho, and each genre's patterns on the others. No test split."""

from pathlib import Path

import typer
from matplotlib.figure import Figure

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_timex.ptime import training
from timeloom_timex.ptime.candidates import Example, Role
from timeloom_timex.ptime.index import RuleIndex
from timeloom_timex.ptime.library import Library
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.tokens import Typer

SENTENCES = Path(__file__).parent.parent / "data" / "timexes"
SPLITS = {"news": "te3-timex-train", "narrative": "wikiwars-train", "social": "tweets-train"}
RHOS = (0.99, 0.98, 0.97, 0.96, 0.95, 0.94, 0.92, 0.9, 0.85, 0.8, 0.7)
LABELLED = {0.99, 0.96, 0.9, 0.8}


def plot(genres: dict[str, list[Example]], extra: list[Example], typer_: Typer, out: Path) -> None:
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, examples in genres.items():
        scores = training.cross_validate(examples + extra, typer_, RHOS)
        points = [(each["relaxed"].recall, each["relaxed"].precision) for each in scores.values()]
        (line,) = axes.plot(*zip(*points, strict=True), marker="o", markersize=3, label=name)
        for rho, point in zip(RHOS, points, strict=True):
            if rho in LABELLED:
                axes.annotate(
                    str(rho), point, (4, 3), textcoords="offset points", size=7, c=line.get_color()
                )
    axes.set(xlabel="Relaxed recall (%)", ylabel="Relaxed precision (%)")
    axes.grid(alpha=0.25)
    axes.legend(title="Set; points are ρ", loc="lower left")
    out.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(out, metadata={"Date": None})


def main(corpora: Path, out: Path) -> None:
    typer_ = Typer(RuleIndex(TypeTable.load("english")), EnglishAnalyser.load())
    genres = {
        name: training.read_examples({Role.MAIN: [corpora / "splits" / f"{split}.txt"]}, typer_)
        for name, split in SPLITS.items()
    }
    plot(genres, training.read_examples({Role.EXTRA: [SENTENCES]}, typer_), typer_, out)

    genres["AQUAINT"] = training.read_examples({Role.MAIN: [corpora / "aquaint"]}, typer_)
    print("| Set | TimeBank | WikiWars 01-17 | Tweets, training | AQUAINT |\n|---|---|---|---|---|")
    for name in SPLITS:
        extractor = Library(None, None).get(name).extractor()
        cells = [
            "" if genre == name else " / ".join(f"{score.f1:.1f}" for score in scores.values())
            for genre, examples in genres.items()
            for scores in [training.score(extractor, examples)]
        ]
        print(f"| `{name}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    typer.run(main)
