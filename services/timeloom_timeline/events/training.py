"""Train and score the event tagger. Needs the `train` extra."""

from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from random import Random

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.analysis.training.window import Passage, Settings, fit
from timeloom_core.analysis.window import WindowNetwork
from timeloom_core.manifest import Manifest
from timeloom_core.scoring.entities import score_entities
from timeloom_core.timeml.corpus import read_corpus, read_split
from timeloom_core.timeml.types import AnnotatedText, Event
from timeloom_timeline.events.spans import word_spans
from timeloom_timeline.events.tagger import FORMAT, KIND, NO_EVENT, EventTagger, token_features

SETTINGS = Settings(reach=2, width=24, hidden=48, min_count=5, rarity=1, dropout=0.2)
EPOCHS = 3

Form = tuple[str, str, str]


def train_events(corpora: Path, out: Path, seed: int) -> Manifest:
    development = read_split(corpora, "hybrid-dev")
    gold = _sentences(read_split(corpora, "hybrid-train"))
    silver = _sentences(read_corpus(corpora / "te3-silver" / "te3-silver.tar.gz"))
    random, settings = Random(seed), replace(SETTINGS, seed=seed)
    epochs = [random.sample(gold + silver, len(gold) + len(silver)) for _ in range(EPOCHS)]
    fit(epochs, lambda form: token_features(*form), settings).write(out)
    manifest = Manifest(
        name="events",
        kind=KIND,
        format=FORMAT,
        data=["hybrid-train", "te3-silver"],
        settings={**asdict(settings), "epochs": EPOCHS},
        scores=score_events(EventTagger(WindowNetwork.read(out)), development),
    )
    manifest.write(out)
    return manifest


def score_events(tagger: EventTagger, documents: list[AnnotatedText]) -> dict[str, float]:
    pairs = [(document.events, _found(tagger, document.text)) for document in documents]
    scores = score_entities(pairs, ["event_class"])
    return {
        "extent_f1": round(scores["strict"].f1, 2),
        "class_f1": round(scores["event_class"].f1, 2),
    }


def _found(tagger: EventTagger, text: str) -> list[Event]:
    tokens = EnglishAnalyser.load().analyse(text)
    return [
        Event(
            id=f"e{head}",
            start=tokens.starts[head],
            end=tokens.ends[head],
            text=tokens.words[head],
            event_class=event_class,
        )
        for head, event_class in tagger.find(tokens)
    ]


def _sentences(documents: list[AnnotatedText]) -> list[Passage[Form]]:
    sentences: list[Passage[Form]] = []
    for document in documents:
        tokens = EnglishAnalyser.load().analyse(document.text)
        labels = [NO_EVENT] * len(tokens)
        for event, head in zip(
            document.events, word_spans(document.events, tokens)[0], strict=True
        ):
            labels[head] = event.event_class or "OCCURRENCE"
        forms = zip(tokens.words, tokens.lemmas, tokens.tags, strict=True)
        labelled = list(zip(forms, labels, strict=True))
        bounds = pairwise([*tokens.sentence_starts, len(tokens)])
        sentences += (labelled[start:end] for start, end in bounds)
    return sentences
