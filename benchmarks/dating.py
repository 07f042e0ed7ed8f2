"""Dates and order on real documents, through the code that serves them. Development data only."""

import argparse
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse.csgraph import shortest_path

from timeloom.training.labelled import read_labelled, read_standoff
from timeloom.training.measures import dating, over, unsupported
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.assembly.assembler import Assembler
from timeloom_timeline.assembly.builder import TimelineBuilder
from timeloom_timex.recognizer import Recognizer

LABELS = Path(__file__).parents[1] / "data/labels"
GENRES = ("mail", "court", "incidents", "contracts", "lives", "articles", "other")
SURE = 0.9
UNRELATED = {
    "heading": "Notes for the archive\n\n",
    "sentence": "This page is kept in a blue folder. ",
    "sentence with events": "The club met, argued and voted to repaint its boathouse. ",
}


def guessed(build, documents):
    """Of the events that the labels leave without a date, the share that get a value."""
    undated = sum(not event.date for document in documents for event in document.events)
    return percent(sum(1 for d in documents for _ in unsupported(d, build(d))), undated)


def ordered_pairs(document, chains):
    """With `chains`, events that overlap are one step, and order carries from step to step."""
    numbers = {mark.id: n for n, mark in enumerate((*document.events, *document.timexes))}
    no_later = np.zeros((len(numbers), len(numbers)), bool)
    for link in document.links:
        if link.source in numbers and link.target in numbers:
            source, target = numbers[link.source], numbers[link.target]
            together = chains and link.relation == "OVERLAP"
            no_later[source, target] |= together or link.relation == "BEFORE"
            no_later[target, source] |= together or link.relation == "AFTER"
    if chains and numbers:
        no_later = np.isfinite(shortest_path(no_later, unweighted=True))
    count = len(document.events)
    return np.argwhere((no_later & ~no_later.T)[:count, :count])


def order(build, documents, chains):
    tally = Counter()
    for document in documents:
        found = [over(build(document).events, event) for event in document.events]
        for pair in ordered_pairs(document, chains):
            first, second = (found[number] for number in pair)
            tally["pairs"] += 1
            if first and second:
                tally["found"] += 1
                tally["right"] += first.interval.start < second.interval.start
                tally["as told"] += first.start < second.start
    return tally


def joined(build, documents):
    """Of the mentions given a `same_as`, the share that the labels join too; and the reverse."""
    tally = Counter()
    for document in documents:
        events = {event.id: event for event in build(document).events}
        tally["labelled"] += sum(bool(event.cluster) for event in document.events)
        for event in (event for event in events.values() if event.same_as):
            marks = [over(document.events, mention) for mention in (event, events[event.same_as])]
            tally["found"] += 1
            tally["right"] += all(marks) and len({mark.cluster or mark.id for mark in marks}) == 1
    return percent(tally["right"], tally["found"]), percent(tally["right"], tally["labelled"])


def disturbed(build, documents, opening):
    """The share of dates that change when unrelated words are put before the text."""
    tally = Counter()
    for document in documents:
        moved = build(document.model_copy(update={"text": opening + document.text}))
        values = {e.start - len(opening): e.when and e.when.value for e in moved.events}
        for event in build(document).events:
            values_now = event.when and event.when.value, values.get(event.start)
            if event.start in values:
                tally[values_now[0] != values_now[1]] += 1
    return percent(tally[True], tally.total())


def percent(part, whole):
    return f"{100 * part / whole:.1f}" if whole else "-"


def plot(valued, file):
    from matplotlib import pyplot

    confidences, outcomes = np.array(valued).T
    bins = np.digitize(confidences, [0.6, 0.7, 0.8, 0.9, 0.95])
    x, y = (
        [column[bins == n].mean() for n in np.unique(bins)] for column in (confidences, outcomes)
    )
    figure, axes = pyplot.subplots(figsize=(4, 4), layout="constrained")
    axes.plot([0.5, 1], [0.5, 1], color="0.7", linestyle="--")
    axes.plot(x, y, marker="o")
    for place, count in zip(
        zip(x, y, strict=True), np.unique(bins, return_counts=True)[1], strict=True
    ):
        axes.annotate(f"{count:,}", place, xytext=(4, -12), textcoords="offset points", size=8)
    axes.set(xlabel="when.confidence", ylabel="Share of dates not contradicted")
    pyplot.rcParams["svg.fonttype"] = "none"
    figure.savefig(file, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="hybrid")
    parser.add_argument("--models-dir", type=Path)
    parser.add_argument("--plot", type=Path, help="draw the confidence's reliability here")
    arguments = parser.parse_args()
    builder = TimelineBuilder(Recognizer(), Assembler(arguments.models_dir))
    answer = cache(
        lambda request: builder.build(
            TimelineRequest.model_validate_json(request).model_copy(
                update={"model": arguments.model}
            )
        )
    )
    report(
        lambda document: answer(document.request().model_dump_json()),
        arguments.corpora,
        arguments.plot,
    )


@cache
def development_sets(corpora):
    sets = {
        name: read_standoff(corpora, f"{name}-dev")
        for name in ("tdg", "storyline", "timeset", "maccrobat")
    }
    for genre in GENRES:
        sets[genre] = [d for d in read_labelled(corpora, LABELS / f"{genre}.jsonl") if d.held_out]
    return sets


def report(build, corpora, picture=None):
    sets, every = development_sets(corpora), []
    print(
        "| Dates | Events | Right | Wrong | Sure | Not wrong, of those | Unsupported |\n|---"
        + "|--:" * 6
        + "|"
    )
    for name in ("tdg", "storyline", *GENRES):
        documents = [d for d in sets[name] if d.reference_time or name in GENRES]
        tally, valued = dating(build, documents)
        sure, total = [ok for confidence, ok in valued if confidence >= SURE], tally.total()
        cells = [percent(count, total) for count in (tally["right"], tally["wrong"], len(sure))]
        cells += [
            percent(sum(sure), len(sure)),
            guessed(build, documents) if name in GENRES else "-",
        ]
        print(f"| {name} | {total} | {' | '.join(cells)} |")
        every += valued
    print("\n| Order | Pairs | Found | Right | As told |\n|---|--:|--:|--:|--:|")
    for name, documents in sets.items():
        if name != "storyline":
            tally = order(build, documents, chains=name in ("timeset", "maccrobat"))
            cells = [
                percent(tally["found"], tally["pairs"]),
                *(percent(tally[n], tally["found"]) for n in ("right", "as told")),
            ]
            print(f"| {name} | {tally['pairs']} | {' | '.join(cells)} |")
    print(
        "Mentions joined: precision {}, recall {}".format(
            *joined(build, [d for g in GENRES for d in sets[g]])
        )
    )
    if picture:
        for name, opening in UNRELATED.items():
            print(f"Dates changed by an unrelated {name}: {disturbed(build, sets['tdg'], opening)}")
        plot(every, picture)


if __name__ == "__main__":
    main()
