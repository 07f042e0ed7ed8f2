"""A direction for each term, from a sentence encoder that reads the words one at a time."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from timeloom_timeline.chronology.accounts import Account
from timeloom_timeline.chronology.merging.arrays import bags, directions, parts_of, widened
from timeloom_timeline.chronology.merging.words import term_of, unpacked_words
from timeloom_timeline.events.spans import Ints

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_WIDTH = 96
_FLATTENING = 0.7  # the power of each component's spread that is kept
_WORD = re.compile(r"[A-Za-z]{2,}")


def meanings(accounts: Iterable[Account]) -> tuple[Ints, NDArray[np.int8]]:
    """Words that share a term count by their use in `accounts`, then by the encoder's ranking."""
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    uses: Counter[tuple[int, str]] = Counter()
    for account in accounts:
        for start, term in unpacked_words(account.words)[["start", "term"]].tolist():
            if word := _WORD.match(account.text, start):
                uses[term, word[0].lower()] += 1
    weights = {key: float(count) for key, count in uses.items() if count > 1}
    for word, rank in sorted(tokenizer.vocab.items()):
        if _WORD.fullmatch(word):
            weights.setdefault((term_of(word), word), (1000 / rank) ** 2)
    terms, own = np.unique([term for term, _ in weights], return_inverse=True)
    words, places = np.unique([word for _, word in weights], return_inverse=True)

    encoded = []
    for part in parts_of(len(words), 256):
        pieces = tokenizer(words[part].tolist(), padding=True, return_tensors="pt")
        with torch.inference_mode():
            states = encoder(**pieces).last_hidden_state
        encoded.append((states * pieces.attention_mask[..., None]).sum(1).numpy())
    vectors = widened(directions(np.vstack(encoded)))
    shares = bags(own, places, np.array(list(weights.values())), (len(terms), len(words)))
    means = widened(directions(shares @ (vectors - vectors.mean(axis=0))))
    axes, spreads, _ = np.linalg.svd(means - means.mean(axis=0), full_matrices=False)
    return terms, directions((axes * spreads**_FLATTENING)[:, :_WIDTH])
