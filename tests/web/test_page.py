import json
import re

import pytest
from playwright.sync_api import expect

from timeloom.servers import running_services

TEXT = "The bridge opened in 1962. Engineers closed it on Friday, the council said."
LIT = re.compile("selected|related")


def build(page, text=TEXT):
    page.get_by_role("textbox", name="Text", exact=True).fill(text)
    page.get_by_label("Written on").fill("2024-03-13")
    page.get_by_role("button", name="Build").click()
    expect(page.locator(".passage p")).to_have_text(text)


def open_file(page, name, content):
    page.get_by_label("Open a file").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name, exact=True).click()
    return started.value.path().read_text(encoding="utf-8")


def test_one_request_gives_three_panels_that_select_together(page):
    posts = []
    page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
    build(page)
    page.locator(".passage .event", has_text="opened").click()
    expect(page.locator("tr.selected")).to_contain_text("1962")
    expect(page.locator(".bars .selected .word")).to_have_text("opened")
    expect(page.locator(".passage .timex", has_text="1962")).to_have_class(LIT)

    page.locator(".passage .timex", has_text="Friday").click()
    expect(page.get_by_role("status").last).to_contain_text(re.compile(r"2024-03-08 · pattern \w"))
    expect(page.locator("tr.selected")).to_have_count(0)
    assert len(posts) == 1


def test_every_example_builds_and_leaves_no_date_behind(page):
    examples = page.get_by_role("group", name="Examples").get_by_role("button")
    expect(examples.first).to_be_visible()
    for example in examples.all():
        with page.expect_response(re.compile("export")):
            example.click()
        expect(page.locator(".passage p")).to_have_text(page.locator("#text").input_value())
        expect(page.locator("tr.dated").first).to_be_attached()
    expect(page.get_by_label("Written on")).not_to_have_value("")
    page.locator("#text").fill("My own text.")
    expect(page.get_by_label("Written on")).to_have_value("")


def test_the_options_reach_the_service_and_the_filter_survives_them(page):
    build(page)
    said = page.locator(".word", has_text="said")
    expect(said.filter(visible=True)).to_have_count(2)
    page.get_by_label("Hide reporting verbs").check()
    expect(said.filter(visible=True)).to_have_count(0)

    page.get_by_label("Model").select_option("tl2rtl")
    with page.expect_response(lambda reply: '"rho"' in (reply.request.post_data or "")) as rebuilt:
        page.get_by_role("slider").fill("0.5")
    sent = rebuilt.value.request.post_data_json
    assert (rebuilt.value.status, sent["model"], sent["rho"]) == (200, "tl2rtl", 0.5)
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_label("Hide reporting verbs")).to_be_checked()


def test_the_keyboard_is_enough(page):
    page.locator("#text").fill(TEXT)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#result")).to_be_focused()
    for key in ["Tab", "Tab", "Tab", "ArrowRight"]:
        page.keyboard.press(key)
    expect(page.locator(".passage .selected")).to_have_text("1962")
    page.keyboard.press("Tab")
    expect(page.locator(".bars a:focus")).to_contain_text("opened")
    page.keyboard.press("Escape")
    expect(page.locator(".selected")).to_have_count(0)


def test_downloads_fit_the_file_that_was_opened(page):
    text = "🗓 Notes\r\n\r\nThe bridge opened in 1962."
    open_file(page, "notes.txt", text.encode("utf-8-sig"))
    (timex,) = json.loads(download(page, "JSON"))["timexes"]
    assert text[timex["start"] : timex["end"]] == "1962"
    for name in ["CSV", "SVG", "HTML", "TimeML", "TimelineJS"]:
        assert "1962" in download(page, name)


def test_a_timeml_file_gives_its_text_and_date(page):
    dct = '<DCT><TIMEX3 tid="t0" value="2024-03-13"/></DCT>'
    open_file(page, "news.tml", f"<TimeML>{dct}<TEXT>{TEXT}</TEXT></TimeML>".encode())
    expect(page.locator(".passage p")).to_have_text(TEXT)
    expect(page.get_by_label("Written on")).to_have_value("2024-03-13")


def test_markup_in_the_text_stays_text(page):
    build(page, "<body><img src=x onerror=alert(1)> It opened in 1962.</p><script>a()</script>")
    page.locator(".passage .timex").click()
    expect(page.locator("#result img, #result script")).to_have_count(0)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" ", "There is no text yet"),
        ("Zoë left.".encode("cp1252"), "is not UTF-8"),
        (b"<?xml version='1.0'?><feed/>", "not well-formed TimeML"),
    ],
)
def test_a_file_that_cannot_be_used_gets_a_plain_message(page, content, message):
    open_file(page, "notes.txt", content)
    expect(page.get_by_role("alert")).to_contain_text(message)


def test_a_failed_request_leaves_no_stale_timeline(page):
    build(page)
    page.context.set_offline(True)
    page.get_by_role("button", name="Build").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.locator(".report")).to_be_hidden()


def test_a_service_with_a_key_asks_for_it(browser):
    with running_services({"TIMELOOM_API_KEY": "sesame"}) as guarded, browser.new_page() as page:
        page.goto(guarded.timeline_url)
        expect(page.get_by_role("alert")).to_contain_text("API key")
        page.get_by_label("API key").fill("sesame")
        build(page)
        assert "1962" in download(page, "CSV")


def test_five_hundred_events_fit_a_phone_and_stay_in_step(page):
    page.set_viewport_size({"width": 375, "height": 700})
    build(page, " ".join(f"Workers repaired the bridge in {1400 + n}." for n in range(520)))
    assert page.locator(".bars a").count() >= 500
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.locator(".passage .event").nth(400).click()
    page.locator(".drawing .notes").scroll_into_view_if_needed()
    expect(page.locator(".bars .selected")).to_be_in_viewport()
