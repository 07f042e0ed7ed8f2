"""A default chronology's rows, against judged documents and TimeSet's salient events.

The documents are those that the scorer of rows is fitted on, so each is scored by one that was
fitted without it. Rows are counted before merging, and those for messages not at all.
`--sweep` shifts all of the scorer's least chances.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from timeloom.training.labelled import read_standoff
from timeloom.training.rows.recipe import LEAST, assembled, examples, train
from timeloom.training.rows.verdicts import read_judged
from timeloom_timeline.chronology.reading import account_of
from timeloom_timeline.chronology.reading.scorer import RowScorer

DATA = Path(__file__).parents[1] / "data"
MATTERS = ("mail", "court", "incidents", "lives", "contracts")
SALIENT = "timeset-dev"
FOLDS = 8
MEASURES = {
    "worth listing": ("listed", "rows"),
    "found": ("found", "wanted"),
    "dated found": ("dated found", "dated wanted"),
    "dates right": ("right", "dated"),
    "who right": ("who right", "who"),
    "who found": ("who found", "who labelled"),
}


def rows_of(request, assembly, scorer):
    statements = account_of(request, assembly, scorer).statements
    return [each for each in statements if each.is_key and each.kind != "document"]


def cites(row, offset):
    return row.citation.start <= offset < row.citation.end


def score(judged, rows, assembly):
    counts = Counter(rows=len(rows))
    for row in rows:
        cited = row.citation
        date = next((q for q in cited.evidence[:1] if cites(row, q.start)), None)
        counts["listed"] += judged.is_listed(cited.start, cited.end, date)
        if cited.value and (right := judged.is_right(row.own_words[0], cited.value)) is not None:
            counts.update(dated=1, right=right)
        counts.update(named(judged.labels, row) if judged.labels else {})
    dates = [t.start for t in assembly.draft.timexes.values() if t.type in ("DATE", "TIME")]
    for start, end in judged.wanted():
        own = [row for row in rows if row.citation.start < end and start < row.citation.end]
        counts.update(wanted=1, found=bool(own))
        if judged.verdicts and any(start <= date < end for date in dates):
            counts.update({"dated wanted": 1, "dated found": bool(own)})
    return counts


def named(labels, row):
    spans = (span for event in labels.events if cites(row, event.start) for span in event.who)
    if not (labelled := {labels.text[start:end] for start, end in spans}):
        return {}
    return {
        "who": len(row.who),
        "who right": sum(any(alike(a, b) for b in labelled) for a in row.who),
        "who labelled": len(labelled),
        "who found": sum(any(alike(a, b) for a in row.who) for b in labelled),
    }


def alike(one, other):
    shorter, longer = sorted((one.lower(), " ".join(other.lower().split())), key=len)
    return all(word.strip(",.") in longer for word in shorter.split())


def shifted(scorer, shift):
    least = [(cue, bar and bar + shift) for cue, bar in LEAST]
    settings = scorer.manifest.settings | {"least": least}
    return RowScorer(scorer.manifest.model_copy(update={"settings": settings}))


def report(documents, scorers, salient, shift):
    scores = defaultdict(Counter)
    for number, (judged, request, assembly) in enumerate(documents):
        rows = rows_of(request, assembly, shifted(scorers[number % FOLDS], shift))
        scores[judged.genre].update(score(judged, rows, assembly))
    scores["matters"] = sum((scores[name] for name in MATTERS), Counter())
    for document, request, assembly in salient:
        rows = rows_of(request, assembly, shifted(RowScorer.load(), shift))
        found = sum(any(cites(row, event.start) for row in rows) for event in document.events)
        scores[SALIENT].update(rows=len(rows), wanted=len(document.events), found=found)
    print(f"| Percent, shifted by {shift} | rows | {' | '.join(MEASURES)} |")
    for name, counts in scores.items():
        shares = (
            f"{100 * counts[part] / counts[whole]:.0f}" if counts[part] else ""
            for part, whole in MEASURES.values()
        )
        print(f"| {name} | {counts['rows']} | {' | '.join(shares)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", help="One in TIMELOOM_MODELS_DIR.")
    parser.add_argument("--sweep", action="store_true")
    arguments = parser.parse_args()
    judged = sorted(read_judged(arguments.corpora, DATA), key=lambda each: each.genre)
    documents = [(each, *assembled(each.document, arguments.model)) for each in judged]
    found = [list(examples(each, assembly)) for each, _, assembly in documents]
    scorers = [
        train([own for number, own in enumerate(found) if number % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    articles = read_standoff(arguments.corpora, SALIENT)
    salient = [(each, *assembled(each, arguments.model)) for each in articles]
    for shift in (-0.1, 0, 0.1, 0.2) if arguments.sweep else (0,):
        report(documents, scorers, salient, shift)


if __name__ == "__main__":
    main()
