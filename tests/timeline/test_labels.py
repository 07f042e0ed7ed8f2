"""The labels in data/labels are offsets, so they hold only while the readers give the same text."""

import os
from pathlib import Path

import pytest

from timeloom.training.labelled import read_labelled

FILES = sorted((Path(__file__).parents[2] / "data/labels").glob("*.jsonl"))


@pytest.mark.skipif("TIMELOOM_CORPORA" not in os.environ, reason="needs the corpora")
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_labels_still_mark_words(file):
    for document in read_labelled(Path(os.environ["TIMELOOM_CORPORA"]), file):
        assert all(document.text[e.start : e.end].strip() for e in document.events)
