"""From the corpora and `data/` to a model's folder."""

import random
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch

from timeloom.training.lookalikes import knowledge
from timeloom.training.lookalikes.examples import (
    Example,
    annotated,
    is_held_out,
    labelled,
    redated,
    stand_ins,
)
from timeloom.training.lookalikes.fitting import fit
from timeloom.training.lookalikes.network import Settings
from timeloom.training.lookalikes.texts import read_texts
from timeloom_core.analysis.window import WindowNetwork
from timeloom_core.errors import InvalidInput
from timeloom_core.manifest import FILE_NAME, Manifest
from timeloom_core.timeml.corpus import read_split
from timeloom_timex.ptime.annotations import read_annotations
from timeloom_timex.ptime.lookalikes import FORMAT, KIND, Lookalikes
from timeloom_timex.ptime.text import Text

_SPLITS = ("te3-tbaq-train", "wikiwars-train")
_TWEETS = "tweets-train"
# Examples that were read or written one by one are few, and are the hard ones.
_LABEL_REPEATS = 3
_SENTENCE_REPEATS = 8
_RECASED = 0.03


def train_lookalikes(corpora: Path, data: Path, out: Path, settings: Settings) -> Manifest:
    if (out / FILE_NAME).exists():
        Manifest.read(out, {KIND: FORMAT})  # refuses to replace a model of another kind
    if not (data / "lookalikes").is_dir():
        raise InvalidInput(f"{data} has no lookalikes folder. Give the project's data as --data.")
    torch.set_num_threads(1)  # so that sums are made in one order on every machine
    examples, held_out = gather(corpora, data, settings.seed)
    fit(examples, [knowledge.meanings(settings.encoder), knowledge.grammar()], settings).write(out)
    manifest = Manifest(
        name="lookalikes",
        kind=KIND,
        format=FORMAT,
        data=["lookalikes", "timexes", *_SPLITS, _TWEETS],
        settings=asdict(settings),
        scores=score(Lookalikes(WindowNetwork.read(out)), held_out),
    )
    manifest.write(out)
    return manifest


def gather(corpora: Path, data: Path, seed: int) -> tuple[list[Example], list[Example]]:
    """The examples to train on, and the labelled ones of the texts that are held out."""
    own = data / "lookalikes"
    texts = {name: Text.of(text).plain for name, text in read_texts(corpora).items()}
    held_out = {name: texts.pop(name) for name in list(texts) if is_held_out(name)}
    corpus = annotated(document for split in _SPLITS for document in read_split(corpora, split))
    sentences = annotated([*read_annotations(data / "timexes"), *read_annotations(own)])
    labels = list(labelled(own / "labels.tsv", texts))
    labels += annotated(read_split(corpora, _TWEETS))
    # Unlike the tweets, these corpora leave many true times unmarked, so only their marks count.
    labels += [example for example in corpus if example.is_time]
    chance = random.Random(seed)
    examples = list(stand_ins(own / "stand-ins.toml", texts.values(), chance))
    for hard, repeats in [(labels, _LABEL_REPEATS), (sentences, _SENTENCE_REPEATS)]:
        examples += hard + [redated(example, chance) for example in hard * (repeats - 1)]
    for recase in (str.upper, str.lower):
        chosen = chance.sample(examples, int(_RECASED * len(examples)))
        examples += [Example(list(map(recase, forms)), is_time) for forms, is_time in chosen]
    return examples, list(labelled(own / "labels.tsv", held_out))


def score(classifier: Lookalikes, examples: Sequence[Example]) -> dict[str, float]:
    scores = {}
    for name, is_time in [("times_kept", True), ("lookalikes_refused", False)]:
        windows = [example.forms for example in examples if example.is_time == is_time]
        right = sum((classifier.log_odds(forms) > 0) == is_time for forms in windows)
        scores[name] = round(100 * right / len(windows), 2)
    return scores
