"""An article that no model has seen, through two real server processes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.http.support import ARTICLE, FRIDAY, metric, ok, refused

NEWS = {"text": ARTICLE, "reference_time": "2024-04-10"}
TIMEML = """<TimeML><DCT><TIMEX3 tid="t0" type="DATE" value="2024-03-13"/></DCT>
<TEXT>She <EVENT eid="e1" class="OCCURRENCE">resigned</EVENT> and
<EVENT eid="e2" class="OCCURRENCE">moved</EVENT> away.</TEXT>
<TLINK eventInstanceID="e1" relatedToEventInstance="e2" relType="AFTER"/></TimeML>"""


def test_an_article_becomes_a_dated_timeline(timex, timeline):
    found = ok(timex.post("/recognize", json=NEWS))["timexes"]
    result = ok(timeline.post("/timeline", json=NEWS))

    values = {t["text"]: t["value"] for t in found}
    assert values["Monday"] == "2024-04-08"
    assert values["5 September 2022"] == "2022-09-05"
    assert values["Friday"] == "2024-04-12"
    assert [t["value"] for t in result["timexes"]] == [t["value"] for t in found]
    assert all(ARTICLE[e["start"] : e["end"]] == e["text"] for e in found + result["events"])

    story = ["built", "widened", "discovered", "publish"]
    events = [event for event in result["events"] if event["text"] in story]
    assert [event["text"] for event in events] == story
    assert events[0]["when"]["value"] == "1962"


@pytest.mark.parametrize("model", ["hybrid", "c-tlm", "s-tlm", "tl2rtl"])
def test_every_model_is_served(timeline, model):
    result = ok(timeline.post("/timeline", json=FRIDAY | {"model": model}))
    assert result["model"] == model
    assert [event["text"] for event in result["events"]] == ["resigned"]


def test_single_batched_and_concurrent_requests_agree(endpoint):
    service, route = endpoint
    documents = [NEWS | {"text": text} for text in [ARTICLE, *ARTICLE.split("\n\n")]] * 2
    alone = [ok(service.post(route, json=document)) for document in documents]
    batch = ok(service.post(f"{route}/batch", json={"documents": documents}))["results"]
    with ThreadPoolExecutor(len(documents)) as pool:
        together = list(pool.map(lambda d: ok(service.post(route, json=d)), documents))
    assert [outcome["result"] for outcome in batch] == together == alone


def test_a_batch_makes_one_call_to_the_timex_service(timex, timeline):
    def calls():
        return metric(timex, "timeloom_requests_total", route="/recognize/batch")

    before = calls()
    ok(timeline.post("/timeline/batch", json={"documents": [FRIDAY] * 5}))
    assert calls() == before + 1


def test_a_reply_is_valid_input(timeline):
    first = ok(timeline.post("/timeline", json=NEWS))
    given = {name: first[name] for name in ("events", "timexes", "tlinks")}
    second = ok(timeline.post("/timeline", json=NEWS | given))
    assert {e["id"] for e in second["events"]} == {e["id"] for e in first["events"]}
    assert second["unsatisfied"] == []


@pytest.mark.parametrize("nulls", ["kept", "left out"])
def test_open_bounds_from_a_reply_are_valid_input(timeline, nulls):
    request = {"text": "She has ruled since 2001. He left before 1995."}
    response = timeline.post("/timeline", json=request)
    first = response.json(
        object_hook=lambda o: {k: v for k, v in o.items() if v is not None or nulls == "kept"}
    )
    assert [timex["signal"] for timex in first["timexes"]] == ["since", "before"]
    given = {name: first[name] for name in ("events", "timexes")}
    second = ok(timeline.post("/timeline", json=request | given))
    assert [timex["value"] for timex in second["timexes"]] == ["2001", "1995"]


def test_timeml_is_answered_in_the_offsets_asked_for(timeline):
    xml = '<TimeML><TEXT>😀 She <EVENT eid="e1">left</EVENT> in 1995.</TEXT></TimeML>'.encode()
    result = ok(timeline.post("/timeline/timeml?offset_unit=utf16", content=xml))
    found = [(entity["start"], entity["text"]) for entity in result["events"] + result["timexes"]]
    assert found == [(7, "left"), (15, "1995")]


@pytest.mark.parametrize("timexes", [None, [{"id": "mine", "start": 21, "end": 27}]])
def test_utf16_offsets_survive_both_services(timeline, timexes):
    request = FRIDAY | {"text": "😀😀 She resigned on Friday.", "offset_unit": "utf16"}
    [friday] = ok(timeline.post("/timeline", json=request | {"timexes": timexes}))["timexes"]
    assert (friday["start"], friday["text"], friday["value"]) == (21, "Friday", "2024-03-08")


def test_timeml_links_are_used_only_when_asked_for(timeline):
    def post(**query):
        return ok(timeline.post("/timeline/timeml", content=TIMEML, params=query))

    assert [e["id"] for e in post(use_links=True, model="tl2rtl")["events"]] == ["e2", "e1"]
    assert "given" not in {link["origin"] for link in post()["tlinks"]}


@pytest.mark.parametrize("format", ["timeml", "csv", "svg", "html", "timelinejs"])
def test_exports_are_downloads_that_a_callers_id_cannot_name(timeline, format):
    request = FRIDAY | {"id": 'x"\r\nSet-Cookie: a=b'}
    response = timeline.post("/timeline/export", params={"format": format}, json=request)
    assert response.status_code == 200
    assert "resigned" in response.text
    assert response.headers["content-disposition"].startswith('attachment; filename="timeline.')
    assert "set-cookie" not in response.headers


def test_an_unknown_export_format_is_told_the_choices(timeline):
    response = timeline.post("/timeline/export", params={"format": "pdf"}, json=FRIDAY)
    assert "timelinejs" in refused(response, 422)


def test_pattern_sets_are_listed_and_a_higher_rho_selects_fewer(timex):
    names = {manifest["name"] for manifest in ok(timex.get("/patterns"))["pattern_sets"]}
    assert names >= {"general", "news", "narrative", "social"}
    many, few = (ok(timex.get("/patterns/news", params={"rho": rho})) for rho in (0.5, 0.99))
    assert len(many["patterns"]) > len(few["patterns"]) > 0
    assert "general" in refused(timex.get("/patterns/absent"), 404)
