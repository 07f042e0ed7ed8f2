"""A German pattern set on KRAUTS, with and without the lemmas of a small Stanza model."""

import tempfile
from pathlib import Path

import typer

from tests.stanza_models import train_tiny_models
from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.analysis.stanza import StanzaAnalyser
from timeloom_core.analysis.training.treebank import read_treebank
from timeloom_core.timeml.corpus import read_corpus
from timeloom_core.timeml.types import AnnotatedText
from timeloom_core.tokens import Analyser
from timeloom_timex.ptime import training
from timeloom_timex.ptime.candidates import Example
from timeloom_timex.ptime.index import RuleIndex
from timeloom_timex.ptime.pattern_set import PatternSet
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.tokens import Typer

TYPES = Path(__file__).parent.parent / "examples" / "german" / "types.toml"
HELD_OUT_EVERY = 3


def report(name: str, documents: list[AnnotatedText], table: TypeTable, analyser: Analyser) -> None:
    typer_ = Typer(RuleIndex(table), analyser)
    examples = [Example.of(document, typer_) for document in documents]
    train = [each for index, each in enumerate(examples) if index % HELD_OUT_EVERY]
    rho = training.best_rho(training.cross_validate(train, typer_))
    extractor = PatternSet(training.learn(train, table), typer_, rho).extractor()
    scores = training.score(extractor, examples[::HELD_OUT_EVERY])
    print(f"| {name} | {rho} | {scores['strict'].f1:.1f} | {scores['relaxed'].f1:.1f} |")


def main(corpora: Path) -> None:
    documents = read_corpus(corpora / "krauts")
    table = TypeTable.load(TYPES)
    sentences = [
        " ".join(f"{word.form}/{word.tag}/{word.lemma}" for word in sentence)
        for split in ("dev", "test")
        for sentence in read_treebank(corpora / "ud-german-gsd", split)
        if not any({"/", " "} & set(word.form + word.lemma) for word in sentence)
    ]
    with tempfile.TemporaryDirectory() as folder:
        stanza = StanzaAnalyser.load(train_tiny_models(Path(folder), sentences, "de"), "de")
    print("| Analysis | rho | Strict F1 | Relaxed F1 |\n|---|---|---|---|")
    words = table.model_copy(update={"read": "words"})
    report("Words as written", documents, words, EnglishAnalyser.load())
    report("Stanza's lemmas and tags", documents, table, stanza)


if __name__ == "__main__":
    typer.run(main)
