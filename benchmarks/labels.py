"""How far two independent labellings of the same documents agree."""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.dating import LABELS, ordered_pairs, percent
from timeloom.training.labelled import read_labelled
from timeloom_core.time.values import stretch_of


def compare(one, other, tally):
    theirs = {event.start: event for event in other.events}
    both = [(event, theirs[event.start]) for event in one.events if event.start in theirs]
    counts = {
        "events": lambda event: True,
        "dated": lambda event: event.date,
        "key": lambda event: event.worth,
    }
    for name, holds in counts.items():
        marked = one.events + other.events if name == "events" else sum(both, ())
        tally[name, "marked"] += sum(bool(holds(event)) for event in marked)
        tally[name, "shared"] += 2 * sum(bool(holds(a) and holds(b)) for a, b in both)
    for a, b in both:
        if (this := stretch_of(a.date)) and (that := stretch_of(b.date)):
            tally["dates compatible", "marked"] += 1
            tally["dates compatible", "shared"] += (this & that).length > 0
    mine, yours = (
        {(d.events[a].start, d.events[b].start) for a, b in ordered_pairs(d, chains=True)}
        for d in (one, other)
    )
    tally["same order", "shared"] += len(mine & yours)
    tally["same order", "marked"] += sum(p in yours or p[::-1] in yours for p in mine)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    corpora, tally = parser.parse_args().corpora, Counter()
    for file in sorted((LABELS / "second").glob("*.jsonl")):
        first = {d.id: d for d in read_labelled(corpora, LABELS / file.name)}
        for document in read_labelled(corpora, file):
            tally["words"] += len(document.text.split())
            compare(first[document.id], document, tally)
    print(f"{tally.pop('words'):,} words")
    for name in dict.fromkeys(name for name, _ in tally):
        print(f"| {name} | {percent(tally[name, 'shared'], tally[name, 'marked'])} |")


if __name__ == "__main__":
    main()
