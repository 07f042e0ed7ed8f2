"""Fitting the scorer of rows."""

import os
from pathlib import Path

import pytest

from timeloom.training.rows.recipe import Example, assembled, examples, train
from timeloom.training.rows.verdicts import Judged, Verdicts, read_judged
from timeloom_core.documents.types import Document
from timeloom_timeline.chronology.reading.scorer import RowScorer


def test_it_learns_a_cue_and_is_read_back(tmp_path):
    rows = [Example(str(n), {"any": 1, "stated": n % 2}, bool(n % 2)) for n in range(200)]
    train([rows]).manifest.write(tmp_path)
    scorer = RowScorer.load(tmp_path)
    assert scorer.margin({"any": 1, "stated": 1}) > 0 > scorer.margin({"any": 1})


def test_verdicts_mark_a_passage_and_its_idle_date():
    text = "Holm paid in 2020 what he had promised in 2018. He thanked us."
    verdicts = Verdicts(id="a", genre="mail", digest="", listed=[(0, 47)], idle=[(42, 46)])
    judged = Judged("mail", Document(text=text), verdicts, None)
    found = examples(judged, assembled(judged.document, None)[1])
    assert [each.text[:4] for each in found if each.is_listed] == ["2020"]


@pytest.mark.skipif("TIMELOOM_CORPORA" not in os.environ, reason="needs the corpora")
def test_the_judged_documents_still_read_the_same():
    data = Path(__file__).parents[2] / "data"
    assert list(read_judged(Path(os.environ["TIMELOOM_CORPORA"]), data))
