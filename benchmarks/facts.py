"""A default chronology's rows against the held-out labels and TimeSet's salient events.

A row is worth listing if it cites an event that is labelled key or a deadline. Rows for messages
are not scored, since the labels leave headers out, nor is the date of a row that has no event.
`--sweep` tries other values for `Thresholds`.
"""

import argparse
from collections import Counter
from itertools import product
from pathlib import Path

from timeloom import engines
from timeloom.training.labelled import read_labelled, read_standoff
from timeloom_core.time.values import stretch_of
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.chronology.reading import account_of
from timeloom_timeline.chronology.reading.choice import THRESHOLDS, Thresholds

LABELS = Path(__file__).parents[1] / "data/labels"
MATTERS = ("mail", "court", "incidents", "lives", "contracts")
OTHERS = ("case-reports", "news")
SALIENT = "timeset-dev"
MEASURES = {
    "worth listing": ("listed", "rows"),
    "key found": ("found", "key"),
    "dated key found": ("dated found", "dated key"),
    "dates right": ("right", "dated"),
    "deadlines found": ("deadlines found", "deadlines"),
    "who right": ("who right", "who"),
    "who found": ("who found", "who labelled"),
}


def assembled(documents, model):
    builder = engines.builder()
    for document in documents:
        fields = document.model_dump(include={"id", "text", "title", "reference_time", "segments"})
        request = TimelineRequest(**fields, model=model)
        yield document, request, builder.work_out(request)


def score(documents, thresholds, every_event_is_key=False):
    counts = Counter()
    for document, request, assembly in documents:
        statements = account_of(request, assembly, thresholds).statements
        rows = [s for s in statements if s.is_key and s.kind != "document"]
        key = [event for event in document.events if event.worth or every_event_is_key]
        # Another mention of a key event is as good a source for its row.
        clusters = {event.cluster or event.id for event in key}
        mentions = [e for e in document.events if (e.cluster or e.id) in clusters]
        for row in rows:
            counts.update(judged(document, row, [e for e in mentions if cites(row, e)]))
        for event in key:
            same = [e for e in mentions if (e.cluster or e.id) == (event.cluster or event.id)]
            own = [row for row in rows if any(cites(row, e) for e in same)]
            counts.update({"key": 1, "found": bool(own)})
            if event.date:
                counts.update({"dated key": 1, "dated found": bool(own)})
            if event.worth == "deadline":
                is_found = any(row.kind == "deadline" for row in own)
                counts.update({"deadlines": 1, "deadlines found": is_found})
    return counts


def cites(row, event):
    return row.citation.start <= event.start < row.citation.end


def judged(document, row, events):
    counts = Counter(rows=1, listed=bool(events))
    dates = list(filter(None, (stretch_of(value) for e in events for value in (e.date, e.until))))
    if dates and row.citation.event and (own := stretch_of(row.citation.value)):
        meets = (own.low.local < d.high.local and d.low.local < own.high.local for d in dates)
        counts.update(dated=1, right=any(meets))
    if labelled := {document.text[start:end] for event in events for start, end in event.who}:
        counts["who"] = len(row.who)
        counts["who right"] = sum(any(alike(a, b) for b in labelled) for a in row.who)
        counts["who labelled"] = len(labelled)
        counts["who found"] = sum(any(alike(a, b) for a in row.who) for b in labelled)
    return counts


def alike(one, other):
    shorter, longer = sorted((one.lower(), " ".join(other.lower().split())), key=len)
    return all(word.strip(",.") in longer for word in shorter.split())


def share(counts, measure):
    part, whole = (counts[name] for name in MEASURES[measure])
    return f"{100 * part / whole:.0f}" if whole else ""


def report(sets):
    print(f"| Percent | rows | {' | '.join(MEASURES)} |")
    scores = {name: score(own, THRESHOLDS, name == SALIENT) for name, own in sets.items()}
    scores["matters"] = sum((scores[name] for name in MATTERS), Counter())
    for name, counts in scores.items():
        print(f"| {name} | {counts['rows']} | {' | '.join(share(counts, m) for m in MEASURES)} |")


def sweep(sets):
    """One threshold at a time, with the others as they are."""
    print("| Threshold | matters: listing, found | mail: listing, found | salient found |")
    matters = [document for name in MATTERS for document in sets[name]]
    for name, value in product(Thresholds._fields, (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)):
        thresholds = THRESHOLDS._replace(**{name: value})
        scores = [score(documents, thresholds) for documents in (matters, sets["mail"])]
        shares = [f"{share(s, 'worth listing')}, {share(s, 'key found')}" for s in scores]
        salient = share(score(sets[SALIENT], thresholds, every_event_is_key=True), "key found")
        print(f"| {name} {value} | {' | '.join(shares)} | {salient} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", help="One in TIMELOOM_MODELS_DIR.")
    parser.add_argument("--sweep", action="store_true")
    arguments = parser.parse_args()
    documents = {
        name: [d for d in read_labelled(arguments.corpora, LABELS / f"{name}.jsonl") if d.held_out]
        for name in (*MATTERS, *OTHERS)
    }
    documents[SALIENT] = read_standoff(arguments.corpora, SALIENT)
    sets = {name: list(assembled(own, arguments.model)) for name, own in documents.items()}
    report(sets)
    if arguments.sweep:
        sweep(sets)


if __name__ == "__main__":
    main()
