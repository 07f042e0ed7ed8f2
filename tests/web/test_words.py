"""The word-by-word page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.steps import LETTERS, press

TEXT = "The bridge opened in 1962. Engineers closed it on Friday, the council said."
LIT = re.compile("selected|related")


@pytest.fixture
def page(page):
    press(page, "More")
    page.get_by_role("link", name="Word-by-word").click()
    return page


def build(page, text=TEXT):
    page.locator("#text").fill(text)
    page.get_by_label("Written on").fill("2024-03-13")
    press(page, "Build the timeline")
    expect(page.locator(".passage p")).to_have_text(text)


def open_files(page, contents):
    with page.expect_file_chooser() as chooser:
        press(page, "Open files…")
    chooser.value.set_files([{"name": n, "mimeType": "", "buffer": c} for n, c in contents.items()])


def download(page, format):
    press(page, "Download")
    page.get_by_label("Format").select_option(format)
    with page.expect_download() as started:
        press(page.get_by_role("dialog"), "Download")
    return started.value.path().read_text(encoding="utf-8")


def test_the_panels_select_together_and_show_what_a_date_is_counted_from(page):
    build(page, "<img src=x> The bridge opened on 4 June 1962. It closed two days later.")
    page.locator(".passage .event", has_text="closed").click()
    expect(page.locator(".bars .selected .word")).to_have_text("closed")
    expect(page.locator(".passage .timex")).to_have_class([LIT, LIT])
    expect(page.locator("#detail")).to_contain_text("“4 June 1962”")
    press(page, "Table")
    expect(page.locator("tr.selected")).to_contain_text("6 Jun 1962")
    expect(page.locator("#result img")).to_have_count(0)


def test_an_example_loses_no_text_and_lends_no_date(page):
    build(page)
    texts, written = page.get_by_label("Which text"), page.get_by_label("Written on")
    texts.select_option(label="E-mail")
    page.locator("#text").press_sequentially("Fwd ")
    expect(written).to_have_value("2024-09-12")
    page.locator("#text").fill("My own text.")
    expect(written).to_have_value("")
    press(page, "Build the timeline")
    expect(page.locator(".passage p")).to_have_text("My own text.")
    page.reload()
    texts.select_option(label="Text")
    expect(page.locator(".passage p")).to_have_text(TEXT)
    expect(written).to_have_value("2024-03-13")


def test_each_file_is_kept_with_its_own_date_and_order(page):
    open_files(page, {name: text.encode() for name, text in LETTERS.items()} | {"no.txt": b""})
    expect(page.get_by_role("alert")).to_contain_text("no.txt: It is empty.")
    (timex, _) = json.loads(download(page, "json"))["timexes"]
    assert timex["text"] == "4 June 1962"
    page.get_by_label("Which text").select_option(label="survey.eml")
    expect(page.get_by_label("Written on")).to_have_value("2024-02-02")
    page.get_by_label("Which text").select_option(label="sale.txt")
    expect(page.get_by_label("Written on")).to_have_value("")
    expect(page.locator(".bars")).to_contain_text("5 Mar 2021")
    page.get_by_label("03/05/2021 means").select_option("DMY")
    expect(page.locator(".bars")).to_contain_text("3 May 2021")


def test_counts_and_downloads_follow_a_filter(page):
    build(page)
    page.get_by_label("Hide reporting verbs").check()
    expect(page.locator(".word", has_text="said").filter(visible=True)).to_have_count(0)
    expect(page.locator("#counts")).to_contain_text("1 hidden")
    for format in ["csv", "svg", "html", "timelinejs", "timeml"]:
        assert "1962" in download(page, format)
    timeml = download(page, "timeml")
    assert ("said</EVENT>" in timeml, "Filters leave out 1 event" in timeml) == (False, True)


def test_another_model_gives_dates_or_a_reason(page):
    build(page)
    page.get_by_label("Model").select_option("c-tlm")
    with page.expect_response(lambda reply: '"rho"' in (reply.request.post_data or "")) as rebuilt:
        page.get_by_role("slider").fill("0.5")
    sent = rebuilt.value.request.post_data_json
    assert (rebuilt.value.status, sent["model"], sent["rho"]) == (200, "c-tlm", 0.5)
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    reason = page.locator(".summary", has_text="hybrid")
    expect(page.locator(".bars .dated").or_(reason).first).to_be_visible()


def test_a_long_life_can_be_searched_and_zoomed_on_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    build(page, " ".join(f"Workers repaired the bridge in {1850 + n}." for n in range(150)))
    page.get_by_role("searchbox").fill("1955")
    page.keyboard.press("Enter")
    expect(page.locator(".bars .selected")).to_be_in_viewport()
    expect(page.locator("#detail", has_text="from “1955”")).to_be_in_viewport()
    press(page, "Table")
    expect(page.locator("tr.selected")).to_be_in_viewport()
    page.get_by_label("Zoom to a period").select_option(label="1950s")
    expect(page.locator("tr.dated")).to_have_count(10)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_failed_request_leaves_no_stale_timeline(page):
    build(page)
    page.context.set_offline(True)
    press(page, "Build the timeline")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.locator(".report")).to_be_hidden()
