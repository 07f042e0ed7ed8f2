"""Train and score the built-in analyser's tagger and lemmatiser."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from random import Random

from timeloom_core.analysis.english import FORMAT, KIND, TAG_REACH, EnglishAnalyser, word_features
from timeloom_core.analysis.lemmatiser import Lemmatiser
from timeloom_core.analysis.training.treebank import TaggedWord, read_treebank
from timeloom_core.analysis.training.window import Passage, Settings, fit
from timeloom_core.analysis.window import WindowNetwork
from timeloom_core.english.lists import keyed
from timeloom_core.manifest import Manifest

SETTINGS = Settings(reach=TAG_REACH, width=32, hidden=80, min_count=1, rarity=2, dropout=0.2)
_IRREGULAR = {"past": "VBD", "gerund": "VBG", "plural": "NNS"}
# How often a passage is shown in each letter case.
_CASES: dict[Callable[[str], str], int] = {str: 86, str.lower: 6, str.upper: 5, str.capitalize: 3}


def train_tagger(treebank: Path, out: Path, epochs: int, seed: int) -> Manifest:
    sentences, development = read_treebank(treebank, "train"), read_treebank(treebank, "dev")
    random, settings = Random(seed), replace(SETTINGS, seed=seed)
    tagged = [[(word.form, word.tag) for word in sentence] for sentence in sentences]
    fit([_passages(tagged, random) for _ in range(epochs)], word_features, settings).write(out)
    Lemmatiser.learn(_inflections(sentences)).write(out)
    analyser = EnglishAnalyser(WindowNetwork.read(out), Lemmatiser.read(out))
    manifest = Manifest(
        name=analyser.name,
        kind=KIND,
        format=FORMAT,
        data=[treebank.resolve().name],
        settings={**asdict(settings), "epochs": epochs},
        scores={"tag_accuracy": round(tag_accuracy(analyser, development), 2)},
    )
    manifest.write(out)
    return manifest


def tag_accuracy(analyser: EnglishAnalyser, sentences: list[list[TaggedWord]]) -> float:
    """The percentage of the treebank's own tokens that get its tag."""
    right = [
        tag == word.tag
        for sentence in sentences
        for word, tag in zip(sentence, analyser.tag([w.form for w in sentence]), strict=True)
    ]
    return 100 * sum(right) / len(right)


def _passages(sentences: list[list[tuple[str, str]]], random: Random) -> list[Passage[str]]:
    """Shuffle and recase the sentences. Some run on, since tagging precedes sentence splitting."""
    passages: list[list[tuple[str, str]]] = [[]]
    for sentence in random.sample(sentences, len(sentences)):
        [recase] = random.choices(list(_CASES), list(_CASES.values()))
        passages[-1] += sentence if recase is str else [(recase(w), t) for w, t in sentence]
        if sentence[-1][1] != "." or random.random() < 0.4:
            passages.append([])
    return list(passages)


def _inflections(sentences: list[list[TaggedWord]]) -> Iterator[tuple[str, str, str]]:
    for table, tag in _IRREGULAR.items():
        yield from ((form, tag, lemma) for form, lemma in keyed(f"irregular.{table}"))
    for sentence in sentences:
        yield from ((word.form, word.tag, word.lemma) for word in sentence if not word.misspelt)
