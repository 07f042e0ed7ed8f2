"""Merging and conflicts, on development data."""

import argparse
import re
import resource
import time
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.planting import denials, plants
from timeloom.matter import account
from timeloom.training.labelled import read_labelled, read_standoff
from timeloom.training.merging.matters import GENRES, genre, in_parts, marked, read
from timeloom.training.merging.scores import measures, outcome
from timeloom_core.collector import collector_paused
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.chronology.accounts import Account
from timeloom_timeline.chronology.compiler import compile_chronology
from timeloom_timeline.chronology.merging import merge
from timeloom_timeline.chronology.merging.scorer import Scorer
from timeloom_timeline.chronology.merging.words import Role, unpacked_words
from timeloom_timeline.chronology.requests import Options

DATA = Path(__file__).parents[1] / "data"
FOLDS = 4
YEAR = re.compile(r'(?:(?<="value":")|(?<="written":"))(?!2000-02-29)200\d')
SEED = 2  # the rules were chosen on the plants of seeds 0 and 1


def clusters(corpora, model):
    scorer = Scorer.load()
    ecb = [marked(each, model) for each in read_standoff(corpora, "ecb-dev")]
    print("ecb-dev", measures(outcome(Random(0).sample(ecb, len(ecb)), scorer)))
    held = [
        [marked(d, model) for d in genre(corpora, DATA, name, held_out=True)] for name in GENRES
    ]
    for name, matters in (("whole", held), ("in parts", [list(in_parts(own)) for own in held])):
        found = [(a, (n, b)) for n, own in enumerate(matters) for a, b in outcome(own, scorer)]
        print("held-out labels,", name, measures(found))


def shootings(corpora, model):
    """The shipped scorer has seen GVC, so each fold gets its own. All the documents go in."""
    # Imported here, so that PyTorch does not count towards the memory that `scale` reports.
    from timeloom.training.merging.recipe import GVC, read_corpora, train

    training = read_corpora(corpora, DATA, model)
    documents, found = training[GVC], []
    groups = sorted({each.group for each in documents})
    for fold in range(FOLDS):
        unseen = groups[fold::FOLDS]
        scorer = train(training | {GVC: [d for d in documents if d.group not in unseen]}, seed=0)
        own = {name for d in documents if d.group in unseen for name in d.clusters.values()}
        found += [(a, (fold, b)) for a, b in outcome(documents, scorer) if a in own]
    print("gvc-dev, cross-validated", measures(found))


def conflicts(corpora, model):
    tally = Counter()
    for name in GENRES:
        documents = list(read_labelled(corpora, DATA / f"labels/{name}.jsonl"))
        accounts = [read(each, model) for each in documents]
        for kind, plant in (("date", plants), ("denial", denials)):
            tally += flags(accounts, list(plant(documents, Random(SEED))), kind, model)
        for fact in compile_chronology(accounts, Options()).facts:
            tally["untouched", "facts"] += 1
            tally.update(("untouched", conflict.kind) for conflict in fact.conflicts)
    print(dict(sorted(tally.items())))


def flags(accounts, planted, kind, model):
    """A flag is real if it sets a plant against its source. Any other counts as false."""
    notes = [account(TimelineRequest(**plant.document, model=model)) for plant in planted]
    sources = {plant.document["id"]: plant.source for plant in planted}
    tally, found = Counter(), set()
    for fact in compile_chronology([*accounts, *notes], Options()).facts:
        for conflict in fact.conflicts:
            if conflict.kind == kind:
                cited = {fact.citations[n].document for n in conflict.citations}
                real = {name for name in cited if sources.get(name) in cited}
                found |= real
                tally[f"{kind} flags", "real" if real else "other"] += 1
    for plant in planted:
        tally[plant.kind, "planted"] += 1
        tally[plant.kind, "found"] += plant.document["id"] in found
    return tally


def scale(corpora, model):
    documents = [read(each, model) for each in read_labelled(corpora, DATA / "labels/mail.jsonl")]
    for count in (1_000, 10_000):
        print(timed(documents, count))


def varied(original, turn):
    """An account that shares nothing in memory, with its own names, numbers and years."""
    stored = YEAR.sub(lambda year: str(int(year[0]) + 4 * turn), original.model_dump_json())
    words = unpacked_words(original.words).copy()
    is_own = (words["role"] >= Role.NAME) | (words["term"] % 5 == 0)
    words["term"] += (turn * is_own).astype("u4")
    return Account.model_validate_json(stored).model_copy(update={"words": words.tobytes()})


@collector_paused()
def timed(documents, count):
    accounts = [varied(documents[n % len(documents)], n // len(documents)) for n in range(count)]
    started = time.process_time()
    merge(accounts)
    seconds = time.process_time() - started
    words = sum(len(each.text.split()) for each in accounts)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{count:,} documents, {words:,} words: {seconds:.2f} s of CPU, at most {peak} MB"


def main():
    parts = {part.__name__: part for part in (clusters, conflicts, scale, shootings)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.corpora, arguments.model)


if __name__ == "__main__":
    main()
