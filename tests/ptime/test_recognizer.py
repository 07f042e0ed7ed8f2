from concurrent.futures import ThreadPoolExecutor

import pytest

from timeloom_core.deadline import Deadline
from timeloom_core.errors import DeadlineExceeded, InvalidInput, OverLimit
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.recognizer import Recognizer

RECOGNIZER = Recognizer(max_entities=3)


def recognize(text, **options):
    return RECOGNIZER.recognize(RecognizeRequest(text=text, **options)).timexes


def test_a_span_has_its_value_and_its_pattern():
    (timex,) = recognize("She resigned on Friday.", reference_time="2024-03-13")
    assert (timex.text, timex.value) == ("Friday", "2024-03-08")
    assert (timex.pattern, timex.found_by) == (["WEEK"], "pattern")


def test_utf16_offsets_go_both_ways():
    (found,) = recognize("🎉🎉 in 1999", offset_unit="utf16")
    given = [{"id": "mine", "start": found.start, "end": found.end}]
    (kept,) = recognize("🎉🎉 in 1999", offset_unit="utf16", timexes=given)
    assert (found.start, found.end) == (kept.start, kept.end) == (8, 12)
    assert (kept.id, kept.text, kept.value) == ("mine", "1999", "1999")


def test_an_empty_list_means_there_are_none():
    assert recognize("in 1999", timexes=[]) == []


@pytest.mark.parametrize("ids", [["a", "a"], ["t0"]])
def test_given_ids_must_be_free(ids):
    with pytest.raises(InvalidInput, match="is taken"):
        recognize("1999", timexes=[{"id": name, "start": 0, "end": 4} for name in ids])


def test_rho_applies_to_one_request_only():
    assert [len(recognize("It is open now.", rho=rho)) for rho in (None, 1, None)] == [1, 0, 1]


def test_selected_patterns_cost_more_as_rho_falls():
    costs = [sum(p.cost for p in RECOGNIZER.selected("news", rho)) for rho in (1, 0.95, 0.8)]
    assert 0 == costs[0] < costs[1] < costs[2]


def test_a_bad_document_fails_no_other():
    requests = [
        RecognizeRequest(text="in 1999", id="fine"),
        RecognizeRequest(text="in 1999", patterns="../general"),
        RecognizeRequest(text="in 1991, 1992, 1993 and 1994"),
    ]
    fine, unknown, crowded = RECOGNIZER.recognize_many(requests)
    assert fine == RECOGNIZER.recognize(requests[0])
    assert "Choose general, narrative, news, social" in str(unknown)
    assert isinstance(crowded, OverLimit)


def test_running_out_of_time_ends_the_batch():
    with Deadline(0).applied(), pytest.raises(DeadlineExceeded):
        RECOGNIZER.recognize_many([RecognizeRequest(text="in 1999")])


def test_threads_share_a_recognizer():
    requests = [RecognizeRequest(text=f"On {day} May {1900 + day}.") for day in range(1, 32)]
    with ThreadPoolExecutor(8) as pool:
        shared = list(pool.map(Recognizer().recognize, requests))
    assert shared == RECOGNIZER.recognize_many(requests)
