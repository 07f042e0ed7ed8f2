"""Merging and conflicts, on development data."""

import argparse
import re
import resource
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

from benchmarks.planting import denials, plants, rewordings
from timeloom.matter import account
from timeloom.training.labelled import read_labelled, read_standoff
from timeloom.training.merging.matters import GENRES, as_read, marked, read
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
    ecb = [marked(each, model) for each in read_standoff(corpora, "ecb-dev")]
    print("ecb-dev", measures(outcome(Random(0).sample(ecb, len(ecb)), Scorer.load())))


def folds(corpora, model):
    """The shipped scorer has seen GVC and the labels, so each fold gets its own."""
    # Imported here, so that PyTorch does not count towards the memory that `scale` reports.
    from timeloom.training.merging.recipe import GVC, Material, read_corpora

    training = read_corpora(corpora, DATA, model)
    material, found, tally = Material.of(training, seed=0), [], Counter()
    labelled = (read_labelled(corpora, DATA / f"labels/{name}.jsonl") for name in GENRES)
    matters = [[as_read(each, model, with_all_rows=False) for each in own] for own in labelled]
    for fold in range(FOLDS):
        groups = (sorted({each.group for each in own}) for own in (training[GVC], *matters))
        unseen = {group for own in groups for group in own[fold::FOLDS]}
        scorer = material.scorer(fold, unseen)
        found += [(a, (fold, b)) for a, b in outcome(training[GVC], scorer, unseen)]
        for matter in matters:
            tally += rows([each for each in matter if each.group in unseen], scorer)
    print("gvc-dev", measures(found))
    print("default rows", dict(sorted(tally.items())))


def rows(matter, scorer):
    """A merge is right if the two passages hold one labelled event. A date may hold none."""
    tally, listed = Counter(), set()
    for group in merge([each.account for each in matter], scorer):
        told, leads, passing, quoted = {}, set(), [], set()
        for number, index in group:
            account, _, labels = matter[number]
            if (each := account.statements[index]).is_key and each.kind != "document":
                cited, lead = each.citation, labels.get(each.own_words[0])
                events = {name for at, name in labels.items() if cited.start <= at < cited.end}
                told["".join(filter(str.isalnum, cited.text)).lower()] = lead, events
                leads |= {lead} - {None}
                quoted.add((number, cited.start))
            elif event := labels.get(each.own_words[0]):
                passing.append(((number, each.citation.start), event))
        for place, event in passing if leads else ():
            if place not in quoted:
                tally[f"further citations, {'right' if event in leads else 'wrong'}"] += 1
        for (lead, events), (other, others) in pairwise(told.values()):
            verdict = "right" if events & others else "wrong" if lead and other else "unlabelled"
            tally[f"merges, {verdict}"] += 1
        tally["rows"] += bool(told)
        tally["repeats"] += not leads.isdisjoint(listed)
        listed |= leads
    return tally


def conflicts(corpora, model):
    tally = Counter()
    for name in GENRES:
        documents = list(read_labelled(corpora, DATA / f"labels/{name}.jsonl"))
        accounts = [read(each, model) for each in documents]
        for kind, plant in (("date", plants), ("denial", denials)):
            tally += flags(accounts, list(plant(documents, Random(SEED))), kind, model)
        tally += flags(accounts, list(rewordings(documents)), "date", model)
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
    parts = {part.__name__: part for part in (clusters, conflicts, folds, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.corpora, arguments.model)


if __name__ == "__main__":
    main()
