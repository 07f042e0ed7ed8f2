"""Pretrained word vectors: a GloVe file, or principal components of an encoder's embeddings."""

from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from torch import Tensor

from timeloom_core.errors import InvalidInput, ModelError

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SIZE = 50
# GloVe lists words by frequency. Past this many, only those of the training text are kept.
GLOVE_WORDS = 50_000
# The standard deviation of each component, about that of GloVe's.
_SPREAD = 0.5


class WordVectors(NamedTuple):
    source: str
    words: list[str]
    table: Tensor


def encoder_vectors() -> WordVectors:
    """The principal components of the encoder's embeddings of whole words."""
    try:
        pieces = Path(hf_hub_download(ENCODER, "vocab.txt")).read_text("utf-8").split("\n")
        weights = hf_hub_download(ENCODER, "model.safetensors")
    except Exception as error:  # The hub's client passes on the errors of its HTTP library.
        raise ModelError(f"Cannot download {ENCODER}. Give a GloVe file instead.") from error
    with safe_open(weights, "pt") as file:
        table = file.get_tensor("embeddings.word_embeddings.weight")
    rows = [
        row
        for row, piece in enumerate(pieces)
        if piece.isascii() and (piece.isalnum() or len(piece) == 1)
    ]
    centred = table[rows] - table[rows].mean(dim=0)
    components = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -SIZE:]
    scaled = _SPREAD * components / components.std(dim=0)
    return WordVectors(
        f"{SIZE} principal components of {ENCODER}", [pieces[r] for r in rows], scaled
    )


def glove_vectors(path: Path, wanted: Container[str]) -> WordVectors:
    """Read lines that each hold a word and its numbers."""
    vectors: dict[str, np.ndarray] = {}
    size = 0
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, start=1):
                if not line.strip():
                    continue
                size = size or len(line.split()) - 1
                # A few of GloVe's words hold spaces.
                word, *values = line.rstrip().rsplit(maxsplit=size)
                word = word.lower()
                if word not in vectors and (len(vectors) < GLOVE_WORDS or word in wanted):
                    vectors[word] = _vector(values, size, f"{path}, line {number}")
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InvalidInput(f"{path} is not UTF-8 text. Unpack it, or save it as UTF-8.") from error
    if not any(vector.any() for vector in vectors.values()):
        raise InvalidInput(f"{path} holds no word vectors.")
    return WordVectors(path.name, list(vectors), torch.from_numpy(np.stack([*vectors.values()])))


def _vector(values: list[str], size: int, place: str) -> np.ndarray:
    problem = f"{place}: expected a word and then several numbers, as many on every line."
    try:
        vector = np.array(values, np.float32)
    except ValueError as error:
        raise InvalidInput(problem) from error
    if size < 2 or len(vector) != size or not np.isfinite(vector).all():
        raise InvalidInput(problem)
    return vector
