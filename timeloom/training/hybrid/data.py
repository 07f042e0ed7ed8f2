"""Everything that the hybrid model learns from, and what is kept back to watch it by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from timeloom.corpus.workers import local_workers
from timeloom.training.hybrid import standoff
from timeloom.training.hybrid.documents import document_examples
from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.guard import Guard, case_texts, refuse_test_documents, retellings
from timeloom.training.hybrid.names import NameTagger
from timeloom.training.hybrid.news import news_examples
from timeloom.training.hybrid.passages import read_passages
from timeloom.training.hybrid.prose import passage_example
from timeloom.training.hybrid.unlabelled import excerpt_draft, excerpts
from timeloom.training.labelled import Labelled, read_labelled, read_standoff
from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.corpus import read_split
from timeloom_core.timeml.types import AnnotatedText
from timeloom_timeline.drafting.draft import Draft

TRAIN, DEV = "hybrid-train", "hybrid-dev"
SOURCES = [
    f"{TRAIN}: TimeBank, AQUAINT, TimeBank-Dense, Verb-Clause, MATRES, TDDiscourse, Event-Time",
    "training halves of TDG, EventStoryLine, ECB+ and MACCROBAT",
    "model-labelled real documents, invented papers and passages",
    "labelled by the teacher: news, Wikipedia, mail, MASC, GUM, medical abstracts, filings",
]
_DEVELOPMENT_SETS = ("tdg-dev", "storyline-dev", "timeset-dev", "maccrobat-dev", "ecb-dev")
# Mail quotes mail, so even a small share of a held-out document's sentences is too much.
_OVERLAP = 0.3

Made = TypeVar("Made")


def in_parallel(work: Callable[..., list[Made]], *arguments: Sequence[Any]) -> list[Made]:
    """All that is made of each set of arguments, in order."""
    with local_workers(None) as workers:
        return list(chain.from_iterable(workers.executor.map(work, *arguments, chunksize=8)))


@dataclass(frozen=True)
class Data:
    corpora: Path
    labels: Path  # holds `labels/` and `passages/`
    cases: Path
    names: NameTagger

    @cached_property
    def news(self) -> list[Example]:
        refuse_test_documents(self.corpora, read_split(self.corpora, TRAIN))
        return list(news_examples(self.corpora, TRAIN))

    @cached_property
    def real(self) -> list[Example]:
        tdg, storyline, cases, ecb = (
            self._unseen(read_standoff(self.corpora, f"{name}-train"))
            for name in ("tdg", "storyline", "maccrobat", "ecb")
        )
        own = self._unseen([document for document in self._documents if not document.held_out])
        self._refuse_retellings([document for document in own if not document.digest])
        named = [*map(standoff.tdg_example, tdg)]
        named += in_parallel(document_examples, [d for d in own if not d.only_key])
        examples = [
            *map(self.names.labelled, named),
            *in_parallel(document_examples, [d for d in own if d.only_key]),
            *self.news,
            *map(standoff.storyline_example, storyline),
            *map(standoff.case_report_example, cases),
            *standoff.ecb_examples(ecb),
        ]
        return [example for example in examples if len(example.layout) > 1]

    @cached_property
    def invented(self) -> list[Example]:
        passages = read_passages(self.labels / "passages")
        self._refuse_retellings([passage.document for passage in passages])
        return [example for example in map(passage_example, passages) if len(example.layout) > 1]

    @cached_property
    def development(self) -> dict[str, list[Example]]:
        held_out = (document for document in self._documents if document.held_out)
        return {
            "news": list(news_examples(self.corpora, DEV)),
            "tdg": list(map(standoff.tdg_example, read_standoff(self.corpora, "tdg-dev"))),
            "documents": [e for d in held_out for e in document_examples(d) if len(e.layout) > 1],
        }

    @property
    def dated(self) -> list[Labelled]:
        """The held-out documents that have labelled dates."""
        news = read_standoff(self.corpora, "tdg-dev") + read_standoff(self.corpora, "storyline-dev")
        own = [
            document for document in self._documents if document.held_out and not document.only_key
        ]
        return [document for document in news if document.reference_time] + own

    @cached_property
    def unlabelled(self) -> list[Draft]:
        documents = excerpts(self.corpora)
        refuse_test_documents(self.corpora, documents)
        unseen = [d for d in documents if not self._guard.knows(d.text, _OVERLAP)]
        return in_parallel(excerpt_draft, unseen)

    def _refuse_retellings(self, invented: Sequence[AnnotatedText | Labelled]) -> None:
        for index in retellings([each.text for each in invented], case_texts(self.cases)):
            raise InvalidInput(f"Passage {invented[index].id} retells a test case. Remove it.")

    def _unseen(self, documents: list[Labelled]) -> list[Labelled]:
        return [
            document for document in documents if not self._guard.knows(document.text, _OVERLAP)
        ]

    @cached_property
    def _documents(self) -> list[Labelled]:
        files = sorted((self.labels / "labels").glob("*.jsonl"))
        return [document for file in files for document in read_labelled(self.corpora, file)]

    @cached_property
    def _guard(self) -> Guard:
        # A document held out only for its key events is still fair to train on for the rest.
        kept = [
            document for document in self._documents if document.held_out and not document.only_key
        ]
        kept += [
            document for name in _DEVELOPMENT_SETS for document in read_standoff(self.corpora, name)
        ]
        return Guard(document.text for document in kept)
