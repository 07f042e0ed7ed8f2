"""Tagged sentences from CoNLL-U files."""

import gzip
from pathlib import Path
from typing import NamedTuple

from timeloom_core.english import folding
from timeloom_core.errors import InvalidInput


class TaggedWord(NamedTuple):
    form: str
    tag: str
    lemma: str
    misspelt: bool


def read_treebank(folder: Path, split: str) -> list[list[TaggedWord]]:
    """Read the folder's `*-SPLIT.conllu` file, which may be gzipped."""
    path = min(folder.glob(f"*-{split}.conllu*"), default=None)
    if path is None:
        raise InvalidInput(f"{folder} holds no *-{split}.conllu or *-{split}.conllu.gz file.")
    sentences: list[list[TaggedWord]] = []
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for line in lines:
                number, *columns = line.split("\t")
                if number == "1":
                    sentences.append([])
                if number.isdigit():  # not a comment, a multi-word token or an empty node
                    form, lemma, _, tag, features, *_ = columns
                    form = folding.spelling(folding.fold(form))
                    sentences[-1].append(TaggedWord(form, tag, lemma, "Typo=Yes" in features))
    except (OSError, EOFError, ValueError, IndexError) as error:
        raise InvalidInput(f"{path} is not CoNLL-U in UTF-8: {error}.") from error
    if not sentences:
        raise InvalidInput(f"{path} holds no sentences.")
    return sentences
