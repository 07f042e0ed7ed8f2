"""Print the analyser's figures for docs/evaluation.md: python benchmarks/analysis.py CORPORA"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from timeloom.training.hybrid.passages import read_passages
from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.analysis.training.tagger import tag_accuracy
from timeloom_core.analysis.training.treebank import read_treebank
from timeloom_core.timeml.corpus import read_split
from timeloom_core.timeml.types import AnnotatedText, Event
from timeloom_timeline.events.describe import Description, describe
from timeloom_timeline.events.spans import word_spans
from timeloom_timeline.events.tagger import EventTagger
from timeloom_timeline.events.training import score_events

PASSAGES = Path(__file__).parents[1] / "data" / "passages"
# The rules were written without sight of each genre's second and fifth files.
HELD_OUT = ("2", "5")


def described(documents: Iterable[AnnotatedText]) -> Iterator[tuple[Event, Description]]:
    for document in documents:
        tokens = EnglishAnalyser.load().analyse(document.text)
        heads = word_spans(document.events, tokens)[0].tolist()
        yield from zip(document.events, describe(document.text, tokens, heads), strict=True)


def report_attributes(documents: list[AnnotatedText]) -> None:
    pairs = list(described(documents))
    for name in ("tense", "aspect", "polarity"):
        right = [getattr(g, name) == getattr(s, name) for g, s in pairs if getattr(g, name)]
        print(f"  {name} {sum(right) / len(right):.1%} of {len(right)}")


def report_factuality(documents: list[AnnotatedText]) -> None:
    pairs = [(gold.factuality, found.factuality) for gold, found in described(documents)]
    facts = Counter((gold == "asserted", found == "asserted") for gold, found in pairs)
    print(f"  exact label {sum(gold == found for gold, found in pairs) / len(pairs):.1%}")
    for is_fact, fault in ((False, "non-facts shown as facts"), (True, "facts shown as non-facts")):
        wrong, total = facts[is_fact, not is_fact], facts[is_fact, True] + facts[is_fact, False]
        print(f"  {fault} {wrong / total:.1%} of {total}")


def main(corpora: Path) -> None:
    treebank = read_treebank(corpora / "ud-english-ewt", "test")
    print(f"Tags, EWT test: {tag_accuracy(EnglishAnalyser.load(), treebank):.1f}%")
    platinum = read_split(corpora, "te3-test")
    print(f"Events, platinum: {score_events(EventTagger.load(), platinum)}")
    print("Attributes of gold events, platinum:")
    report_attributes(platinum)
    print("Factuality, held-out passages:")
    documents = [passage.document for passage in read_passages(PASSAGES)]
    report_factuality([d for d in documents if str(d.id).split("-")[-2] in HELD_OUT])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
