import pytest

from tests.timeline.support import MODELS, by_word, link, spans
from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.assembly.assembler import Assembler
from timeloom_timeline.assembly.builder import TimelineBuilder
from timeloom_timex.recognizer import Recognizer

TEXT = "She resigned on Friday, after the board rejected her plan in 2019."
DAY = {"reference_time": "2024-03-13"}


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("text", ["", " \r\n", "🎉", "The sky.", "1999", "\x00\u200b", "x" * 5000])
def test_text_without_events_gives_none(build, model, text):
    assert build(text, model=model).events == []


@pytest.mark.parametrize("model", MODELS)
def test_a_span_without_a_word_is_still_placed(build, model):
    (event,) = build("🎉 ", model=model, events=[{"id": "party", "start": 0, "end": 1}]).events
    assert event.text == "🎉"
    assert event.interval.start < event.interval.end


@pytest.mark.parametrize("model", MODELS)
def test_an_empty_list_means_that_there_are_none(build, model):
    timeline = build(TEXT, model=model, events=[], timexes=[])
    assert timeline.events == timeline.timexes == timeline.tlinks == []


@pytest.mark.parametrize("model", MODELS)
def test_a_replys_entities_are_valid_input(build, model):
    first = build(TEXT, model=model, **DAY)
    again = build(TEXT, model=model, **first.model_dump(include={"events", "timexes"}), **DAY)
    assert again.events == first.events


@pytest.mark.parametrize("model", MODELS)
def test_utf16_offsets_go_in_and_come_out(build, model):
    text = "🎉🎉 She resigned on Friday."
    events = [{"id": "e9", "start": 9, "end": 17}]
    timeline = build(text, model=model, events=events, offset_unit="utf16", **DAY)
    (event,), (timex,) = timeline.events, timeline.timexes
    assert (event.text, event.start, event.end, timex.start) == ("resigned", 9, 17, 21)
    assert (event.context.start, event.context.text) == (5, "She resigned on Friday.")


def test_how_a_file_was_saved_changes_nothing(build):
    def outcome(text):
        return [(event.text, event.interval, event.when) for event in build(text, **DAY).events]

    saved = "\ufeff" + TEXT.replace(" on ", "\u00a0on ").replace("the board", "the\r\nboard")
    assert outcome(saved) == outcome(TEXT)


def test_found_entities_avoid_the_callers_ids(build):
    timeline = build(TEXT, events=[{"id": "t1", "start": 4, "end": 12}], **DAY)
    assert [timex.id for timex in timeline.timexes] == ["t3", "t2"]
    assert timeline.events[0].when.evidence == ["t3"]
    timeline = build(TEXT, timexes=[{"id": "e1", "start": 16, "end": 22}], **DAY)
    assert by_word(timeline)["resigned"].id == "e2"


def test_the_callers_attributes_are_kept_and_the_rest_filled_in(build):
    events = [{"id": "e1", "start": 4, "end": 12, "event_class": "STATE", "polarity": "NEG"}]
    (event,) = build(TEXT, events=events).events
    assert (event.event_class, event.tense, event.factuality) == ("STATE", "PAST", "negated")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"tlinks": [link("e1", "BEFORE", "e77")]}, "e77"),
        ({"pairs": [{"source": "nobody", "target": "t0"}]}, "nobody"),
        ({"events": [{"id": "far", "start": 60, "end": 900}]}, "far"),
        ({"events": [{"id": "t0", "start": 4, "end": 12}]}, "reserved"),
        ({"events": spans(TEXT, "plan", "plan")}, "used twice"),
        ({"model": "c-tlm", "tlinks": [link("e1", "BEFORE", "t0")]}, "c-tlm takes none"),
        ({"model": "../hybrid"}, "Choose one of hybrid"),
    ],
)
def test_a_wrong_request_is_refused_by_name(build, options, named):
    with pytest.raises(InvalidInput, match=named):
        build(TEXT, **options)


def test_too_many_found_events_are_over_the_limit():
    builder = TimelineBuilder(Recognizer(), Assembler(max_entities=3))
    with pytest.raises(OverLimit, match="the limit is 3"):
        builder.build(TimelineRequest(text="He left. " * 9))
