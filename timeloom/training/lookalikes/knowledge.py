"""What is known of words before training, so that "oxen" is read as "cattle" was."""

from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from timeloom_core.analysis import english
from timeloom_core.analysis.window import Matrix, WindowNetwork

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_DIMENSIONS = 128


def meanings() -> dict[str, Matrix]:
    """The principal components of the encoder's embedding of each whole word, by feature."""
    pieces = Path(hf_hub_download(ENCODER, "vocab.txt")).read_text(encoding="utf-8").split("\n")
    weights = load_file(hf_hub_download(ENCODER, "model.safetensors"))
    rows = [row for row, piece in enumerate(pieces) if piece.isascii() and piece.isalpha()]
    vectors = weights["embeddings.word_embeddings.weight"][rows]
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -_DIMENSIONS:]
    vectors /= vectors.std()
    names = (english.word_features(pieces[row])[0] for row in rows)
    return dict(zip(names, vectors, strict=True))


def grammar() -> dict[str, Matrix]:
    """The tagger's embedding of each of its features, which tells the parts of speech."""
    tagger = WindowNetwork.read(english.MODEL)
    return dict(zip(tagger.features, tagger.embeddings / tagger.embeddings.std(), strict=True))
