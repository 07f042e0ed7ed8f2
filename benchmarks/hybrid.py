"""A timeline model's scores on TimeML news, through the code that serves it."""

import argparse
import math
from collections import Counter
from pathlib import Path

from timeloom.evaluation import score_model
from timeloom.training.hybrid.event_time import as_event_time, read_event_times
from timeloom_core.scoring.entities import align
from timeloom_core.timeml.corpus import read_corpus, read_split
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.assembly.assembler import Assembler
from timeloom_timeline.assembly.builder import TimelineBuilder
from timeloom_timeline.assembly.requests import request_from
from timeloom_timeline.drafting.dates import Dates
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.hybrid import links
from timeloom_timex.recognizer import Recognizer

# Event-Time writes "November" as after the 1st and before the 28th, or from the day before.
SLACK_DAYS = 1
# What each ablation replaces, and with what.
ABLATIONS = {
    "links": (links, "LEAST_WEIGHT", math.inf),
    "starts": (links, "START", 0.0),
    "positions": (links, "DIRECT", 0.0),
    "calendar": (Draft, "dates", Dates.of({}, None, None)),
}


class Tally:
    def __init__(self):
        self.right, self.total = Counter(), Counter()

    def add(self, measure, is_right):
        self.right[measure] += bool(is_right)
        self.total[measure] += 1

    def __getitem__(self, measure):
        total = self.total[measure]
        return f"{100 * self.right[measure] / max(total, 1):.1f} (of {total:,})"


def from_raw_text(builder, model, document):
    """The model's events, by the id of the gold event that each overlaps."""
    request = TimelineRequest(
        text=document.text, reference_time=document.reference_time, model=model
    )
    events = builder.build(request).events
    return {gold.id: found for gold, found in align(document.events, events)}


def news(builder, model, corpora, split):
    if split == "test":
        sparse = read_split(corpora, "te3-test")
    else:
        names = {document.id for document in read_split(corpora, "hybrid-dev")}
        originals = read_corpus(corpora / "timebank") + read_corpus(corpora / "aquaint")
        sparse = [document for document in originals if document.id in names]
    dense = read_split(corpora, f"timebank-dense-{split}")
    for name, documents in (("TE3‡", sparse), ("TD‡", dense)):
        (score,) = score_model(builder, documents, model).values()
        print(f"| Awareness, {name}, gold entities | {score.f1:.1f} |")
    for measure, score in score_model(builder, sparse, model, raw=True).items():
        print(f"| From raw text: {measure} | {score.f1:.1f} |")

    tally = Tally()
    for document in sparse:
        events = from_raw_text(builder, model, document)
        for link in document.tlinks:
            if link.relation in ("BEFORE", "AFTER") and {link.source, link.target} <= set(events):
                lead = events[link.target].interval.start - events[link.source].interval.start
                tally.add("order", lead > 0 if link.relation == "BEFORE" else lead < 0)
    print(f"| From raw text: BEFORE pairs of found events in order | {tally['order']} |")
    event_time(builder, model, corpora, dense)


def event_time(builder, model, corpora, documents):
    times, tally = read_event_times(corpora), Tally()
    for document in documents:
        for event in builder.build(request_from(document, use_links=False, model=model)).events:
            gold, found = times[document.id][event.id], as_event_time(event.when)
            tally.add("exact", gold and found == gold)
            if gold and found:
                (low, high), (gold_low, gold_high) = found.begin, gold.begin
                tally.add("any", found == gold)
                tally.add("compatible", low <= gold_high and gold_low <= high)
                if event.when.value:
                    tally.add("value", low - SLACK_DAYS <= gold_low and gold_high <= high)
    print(f"| Event-Time: exact, null is wrong | {tally['exact']} |")
    print(f"| Event-Time: exact, of those not null | {tally['any']} |")
    print(f"| Event-Time: start not contradicted, of those not null | {tally['compatible']} |")
    print(f"| Event-Time: start within the value, of those with one | {tally['value']} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--model", default="hybrid")
    parser.add_argument("--models-dir", type=Path)
    parser.add_argument("--without", choices=ABLATIONS, help="leave a part out of the solving")
    arguments = parser.parse_args()
    if arguments.without:
        setattr(*ABLATIONS[arguments.without])
    builder = TimelineBuilder(Recognizer(), Assembler(arguments.models_dir))
    print(f"| Measure | {arguments.model}, {arguments.split} |\n|---|---|")
    news(builder, arguments.model, arguments.corpora, arguments.split)


if __name__ == "__main__":
    main()
