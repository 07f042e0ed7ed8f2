"""What is known of words before training, so that "oxen" is read as "cattle" was."""

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from timeloom_core.analysis import english
from timeloom_core.analysis.window import Matrix, WindowNetwork
from timeloom_core.errors import InvalidInput
from timeloom_core.progress import progress

_DIMENSIONS = 128
_BATCH = 512


@torch.no_grad()
def meanings(encoder: str) -> dict[str, Matrix]:
    """What goes into a BERT encoder for each whole word, and what comes out, by feature."""
    try:
        tokeniser, network = (
            AutoTokenizer.from_pretrained(encoder),
            AutoModel.from_pretrained(encoder),
        )
    except (OSError, ValueError) as error:
        raise InvalidInput(f"Cannot load the encoder {encoder}: {error}") from error
    pieces = sorted(tokeniser.get_vocab().items())
    words = {piece: row for piece, row in pieces if piece.isascii() and piece.isalpha()}
    first, last = tokeniser.cls_token_id, tokeniser.sep_token_id
    texts = torch.tensor([[first, row, last] for row in words.values()])
    inputs = network.get_input_embeddings()(texts[:, 1])
    batches = progress(torch.split(texts, _BATCH), "Encoding words")
    outputs = torch.cat([network(batch).last_hidden_state.mean(1) for batch in batches])
    outputs /= outputs.norm(dim=1, keepdim=True)
    vectors = np.hstack([_principal(inputs.numpy()), _principal(outputs.numpy())])
    return dict(zip((english.word_features(word)[0] for word in words), vectors, strict=True))


def grammar() -> dict[str, Matrix]:
    """The tagger's embedding of each of its features, which tells the parts of speech."""
    tagger = WindowNetwork.read(english.MODEL)
    return dict(zip(tagger.features, tagger.embeddings / tagger.embeddings.std(), strict=True))


def _principal(vectors: Matrix) -> Matrix:
    centred = vectors - vectors.mean(axis=0)
    components: Matrix = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -_DIMENSIONS:]
    components /= components.std()
    return components
