import json
import subprocess
import sys

import pytest

from timeloom_core.errors import InvalidInput
from timeloom_core.scoring.counts import Score
from timeloom_core.scoring.documents import AWARENESS, by_name, score_documents
from timeloom_core.timeml.reader import read_timeml
from timeloom_core.timeml.types import AnnotatedText

GOLD = b"""<TimeML><TEXT>She <EVENT eid="e1" class="OCCURRENCE">left</EVENT> on
<TIMEX3 tid="t1" type="DATE" value="2024-03-08">last Friday</TIMEX3> and
<EVENT eid="e2" class="REPORTING">said</EVENT> so.</TEXT>
<TLINK eventInstanceID="e1" relatedToTime="t1" relType="IS_INCLUDED"/>
<TLINK eventInstanceID="e1" relatedToEventInstance="e2" relType="BEFORE"/></TimeML>"""
# Other white space and other ids: e2 is the gold's e1, and e1 is no gold event at all.
SYSTEM = b"""<TimeML><TEXT>
  She  <EVENT eid="e2" class="STATE">left</EVENT> on last
<TIMEX3 tid="t7" type="DATE" value="2024-03-08">Friday</TIMEX3> and said
<EVENT eid="e1" class="STATE">so</EVENT>.</TEXT>
<TLINK timeID="t7" relatedToEventInstance="e2" relType="INCLUDES"/>
<TLINK eventInstanceID="e1" relatedToEventInstance="e2" relType="BEFORE"/></TimeML>"""


def test_entities_match_by_span_and_not_by_id():
    assert score_documents([(read_timeml(GOLD), read_timeml(SYSTEM))]) == {
        "timex strict": Score(0, 1, 0, 1),
        "timex relaxed": Score(1, 1, 1, 1),
        "timex type": Score(1, 1, 1, 1),
        "timex value": Score(1, 1, 1, 1),
        "event strict": Score(1, 2, 1, 2),
        "event relaxed": Score(1, 2, 1, 2),
        "event class": Score(0, 2, 0, 2),
        AWARENESS: Score(1, 2, 1, 2),
    }


def test_gold_with_two_instances_of_an_event_scores_fully_against_itself():
    gold = read_timeml(
        GOLD.replace(
            b"</TimeML>",
            b"""<MAKEINSTANCE eventID="e1" eiid="ei1"/><MAKEINSTANCE eventID="e1" eiid="ei2"/>
            <TLINK eventInstanceID="ei1" relatedToEventInstance="ei2" relType="BEFORE"/>
            </TimeML>""",
        )
    )
    assert {score.f1 for score in score_documents([(gold, gold)]).values()} == {100}


def test_another_text_is_refused():
    with pytest.raises(InvalidInput, match="not the gold text"):
        score_documents([(read_timeml(GOLD), AnnotatedText(text="He stayed."))])


def test_a_document_that_the_system_left_out_costs_recall():
    first, second = (read_timeml(GOLD).model_copy(update={"id": name}) for name in "ab")
    assert score_documents(by_name([first, second], [first]))[AWARENESS] == Score(2, 2, 2, 4)


def evaluate(*arguments):
    command = [sys.executable, "-m", "timeloom", "evaluate", *arguments, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


@pytest.fixture
def gold_file(tmp_path):
    (tmp_path / "gold.tml").write_bytes(GOLD)
    return tmp_path / "gold.tml"


def test_the_command_scores_another_system(gold_file, tmp_path):
    (tmp_path / "system.tml").write_bytes(SYSTEM)
    scores = evaluate(gold_file, "--system", tmp_path / "system.tml")
    assert scores[AWARENESS] == {"precision": 50, "recall": 50, "f1": 50}


def test_the_command_scores_a_model_from_raw_text(gold_file):
    scores = evaluate(gold_file, "--model", "c-tlm", "--raw")
    assert scores["event strict"]["recall"] == scores["timex relaxed"]["recall"] == 100
