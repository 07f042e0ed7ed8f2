"""Analysis by a Stanza pipeline, for any language that has models."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from timeloom_core import deadline
from timeloom_core.errors import ModelError
from timeloom_core.tokens import Tokens

if TYPE_CHECKING:
    import stanza

# A pipeline cannot be interrupted, so it gets a few seconds' work at a time.
_CHARACTERS_AT_ONCE = 20_000


class StanzaAnalyser:
    """Tags are the treebank's own (XPOS) where the model has them, and otherwise universal."""

    def __init__(self, pipeline: "stanza.Pipeline") -> None:
        self._pipeline = pipeline
        self._lock = threading.Lock()

    @property
    def name(self) -> str:
        return f"stanza:{self._pipeline.lang}"

    @classmethod
    def load(cls, folder: Path, language: str) -> Self:
        """Load models as `stanza.download(language, model_dir=folder)` leaves them, offline."""
        try:
            import stanza
        except ImportError as error:
            raise ModelError("Stanza is not installed. Install timeloom[stanza].") from error
        try:
            pipeline = stanza.Pipeline(
                language,
                dir=str(folder),
                processors="tokenize,pos,lemma",
                download_method=None,
                logging_level="ERROR",
            )
        # Stanza's and torch's errors for missing or broken models share no narrower base.
        except Exception as error:
            raise ModelError(
                f"Cannot load Stanza's {language!r} models from {folder}: {error}"
            ) from error
        return cls(pipeline)

    def analyse(self, text: str, regions: Sequence[tuple[int, int]] | None = None) -> Tokens:
        tokens = Tokens([], [], [], [], [], [])
        for start, end in _pieces(text, [(0, len(text))] if regions is None else regions):
            deadline.check()
            with self._lock:
                document = self._pipeline(text[start:end])
            _extend(tokens, document, start)
        return tokens


def _extend(tokens: Tokens, document: "stanza.Document", offset: int) -> None:
    for sentence in document.sentences:
        tokens.sentence_starts.append(len(tokens))
        for token in sentence.tokens:
            # The words of "zum" are not in the text, so the token stands for them, as its first.
            in_text = all(word.start_char is not None for word in token.words)
            for word in token.words if in_text else token.words[:1]:
                span = word if in_text else token
                written = document.text[span.start_char : span.end_char]
                tokens.starts.append(offset + span.start_char)
                tokens.ends.append(offset + span.end_char)
                tokens.words.append(written)
                tokens.lemmas.append((word.lemma or written).lower())
                tokens.tags.append(word.xpos or word.upos or "")


def _pieces(text: str, regions: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Cut long regions at the best break that each piece's second half offers."""
    for start, end in regions:
        while end - start > _CHARACTERS_AT_ONCE:
            middle, limit = start + _CHARACTERS_AT_ONCE // 2, start + _CHARACTERS_AT_ONCE
            breaks = (text.rfind(mark, middle, limit) for mark in ("\n\n", "\n\r\n", ". ", " "))
            cut = next((found + 1 for found in breaks if found >= 0), limit)
            yield start, cut
            start = cut
        yield start, end
