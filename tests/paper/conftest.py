"""A corpus small enough to learn in a second: "slept" precedes "left", which precedes the date."""

from itertools import permutations

import numpy as np
import pytest

from timeloom_core.timeml.corpus import read_corpus
from timeloom_timeline.paper.training.examples import split
from timeloom_timeline.paper.training.vectors import glove_vectors

VERBS = ["slept", "ate", "left"]


def timeml(verbs):
    text = " ".join(f'She <EVENT eid="{verb}">{verb}</EVENT>.' for verb in verbs)
    return f"""<TimeML>
<DCT><TIMEX3 tid="t0" type="DATE" value="2024-03-13" functionInDocument="CREATION_TIME"/></DCT>
<TEXT>{text} It is <TIMEX3 tid="t1" type="DATE" value="2024-03">this month</TIMEX3>.</TEXT>
<TLINK eventInstanceID="slept" relatedToEventInstance="ate" relType="IBEFORE"/>
<TLINK eventInstanceID="left" relatedToEventInstance="ate" relType="AFTER"/>
<TLINK eventInstanceID="left" relatedToTime="t0" relType="BEFORE"/>
<TLINK eventInstanceID="slept" relatedToTime="t0" relType="BEFORE"/>
</TimeML>"""


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for number, verbs in enumerate(permutations(VERBS)):
        (folder / f"{number}.tml").write_text(timeml(verbs))
    return folder


@pytest.fixture(scope="session")
def glove(tmp_path_factory):
    path = tmp_path_factory.mktemp("glove") / "glove.txt"
    vectors = np.random.default_rng(0).normal(size=(4, 8))
    lines = (" ".join([w, *map(str, v)]) for w, v in zip([*VERBS, "she"], vectors, strict=True))
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="session")
def material(corpus, glove):
    """Word vectors, training examples and development examples."""
    return glove_vectors(glove, ()), *split(read_corpus(corpus))
