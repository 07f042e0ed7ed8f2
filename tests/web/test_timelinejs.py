"""The TimelineJS export, in Knight Lab's own viewer."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import timeloom
from tests.exports.timelines import during, limited, timeline_of
from timeloom_timeline.exports import export

VIEWER = Path(__file__).parent / "node_modules/@knight-lab/timelinejs/dist"
PAGE = f"""<!doctype html><meta charset="utf-8">
<link rel="stylesheet" href="{VIEWER.as_uri()}/css/timeline.css">
<script src="{VIEWER.as_uri()}/js/timeline.js"></script>
<div id="viewer" style="height: 600px"></div>"""
# The viewer's default font comes from another host.
OPEN = "data => { window.viewer = new TL.Timeline('viewer', data, {font: null}) }"
SLIDES = """() => viewer.config.events.map(slide => [slide.display_date,
  ...[slide.start_date, slide.end_date].map(date => date?.data.date_obj.toISOString() ?? null)])"""
TEXT = "It opened and closed."

pytestmark = pytest.mark.skipif(
    not VIEWER.exists(), reason="TimelineJS is not installed: `npm ci --prefix tests/web`."
)


@pytest.fixture
def show(browser, tmp_path):
    """Open a timeline. The viewer must raise no error, and ask no host for anything."""
    page = browser.new_page(timezone_id="UTC", offline=True)
    faults = []
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    (tmp_path / "viewer.html").write_text(PAGE, encoding="utf-8")

    def show(timeline, text=TEXT):
        page.goto((tmp_path / "viewer.html").as_uri())
        data = json.loads(export(timeline, text, "timelinejs").content)
        page.evaluate(OPEN, data)
        assert page.evaluate("viewer.config.getErrors()") == []
        expect(page.locator(".tl-timemarker")).to_have_count(len(data["events"]))
        return page

    yield show
    page.close()
    assert faults == []


def test_times_in_different_zones_are_in_their_true_order(show):
    gmt, pst = during("2024-03-06T02:00Z"), during("2024-03-05T23:00-08:00")
    page = show(timeline_of(TEXT, [("opened", {"when": gmt}), ("closed", {"when": pst})]))
    assert page.evaluate(SLIDES) == [
        ["6 Mar 2024, 02:00 UTC", "2024-03-06T02:00:00.000Z", None],
        ["5 Mar 2024, 23:00 UTC-08:00", "2024-03-06T07:00:00.000Z", None],
    ]


@pytest.mark.parametrize(
    ("when", "start", "end"),
    [
        (during("2024-03-05T09:30:15"), "2024-03-05T09:30:15", None),
        (during("2024-03-05"), "2024-03-05T00:00:00", None),
        (
            during("2024-03-05T09:00", "2024-03-05T17:00"),
            "2024-03-05T09:00:00",
            "2024-03-05T17:00:00",
        ),
        (
            during("2024-03-05T00:00", "2024-03-05T03:00"),
            "2024-03-05T00:00:00",
            "2024-03-05T03:00:00",
        ),
        (during("2024-03-05TMO"), "2024-03-05T06:00:00", "2024-03-05T12:00:00"),
        (during("0064"), "0064-01-01T00:00:00", "0064-12-31T00:00:00"),
        (during("BC0044-03-15"), "-000044-03-15T00:00:00", None),
        (
            limited("1943-01-01T00:00:00", "1946-01-01T00:00:00"),
            "1943-01-01T00:00:00",
            "1945-12-31T00:00:00",
        ),
    ],
)
def test_a_slide_begins_and_ends_with_its_event(show, when, start, end):
    ((_, *shown),) = show(timeline_of(TEXT, [("opened", {"when": when})])).evaluate(SLIDES)
    assert shown == [f"{start}.000Z", end and f"{end}.000Z"]


@pytest.mark.parametrize("reference", [None, "2024-03-13"])
def test_a_timeline_without_dates_opens_and_says_so(show, reference):
    page = show(timeline_of(TEXT, [("opened", {})], reference=reference))
    expect(page.locator(".tl-timemarker")).to_contain_text("No dated events")


def test_guesses_and_warnings_show_and_stay_text(show):
    text = "The <b>shop</b> opened on 04/07/2021."
    timeline = timeloom.timeline(text).model_copy(update={"warnings": ["<b>Page 2</b> is blank."]})
    (guess,) = timeline.timexes[0].assumptions
    page = show(timeline, text)
    expect(page.locator(".tl-slide").first).to_contain_text("<b>Page 2</b> is blank.")
    expect(page.locator(".tl-slide").last).to_contain_text(guess)
    expect(page.locator("b")).to_have_count(0)
