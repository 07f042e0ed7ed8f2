"""How many sentences with look-alikes are left alone, and how many true times are kept."""

from pathlib import Path

import typer

from timeloom_timex.ptime.annotations import read_annotations
from timeloom_timex.ptime.library import DEFAULT_SET, Library

SENTENCES = Path(__file__).parent / "lookalike-sentences"


def main(errors: bool = False) -> None:
    extractor = Library(None, None).get(DEFAULT_SET).extractor()
    for path in sorted(SENTENCES.iterdir()):
        left_alone: list[bool] = []
        kept: list[bool] = []
        for sentence in read_annotations(path):
            found = extractor.extract(sentence.text)
            if times := sentence.timexes:
                right = all(any(m.start < t.end and t.start < m.end for m in found) for t in times)
            else:
                right = not found
            (kept if times else left_alone).append(right)
            if errors and not right:
                print(" ", sentence.text, [sentence.text[m.start : m.end] for m in found])
        print(
            f"{path.stem}: {sum(left_alone)} of {len(left_alone)} left alone, "
            f"{sum(kept)} of {len(kept)} with every time found"
        )


if __name__ == "__main__":
    typer.run(main)
