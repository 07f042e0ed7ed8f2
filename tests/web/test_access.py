"""The keyboard, screen readers, small screens and long tables."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.steps import choose_files, date_of, from_menu, press, row, stored_fact

AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"
FAULTS = """async () => (await axe.run()).violations.map(
  ({id, nodes}) => [id, nodes.map(node => node.html.slice(0, 150))])"""
IS_UNCOVERED = """row => {
  const {left, top, bottom} = row.getBoundingClientRect();
  return [top + 3, bottom - 3].every(y => row.contains(document.elementFromPoint(left + 60, y)));
}"""
DESKTOP, LAPTOP, PHONE = (
    {"width": width, "height": height} for width, height in [(1440, 900), (1366, 650), (375, 700)]
)


@pytest.fixture
def long_table(page):
    facts = [stored_fact(n, str(date(1900, 1, 1) + timedelta(7 * n))) for n in range(5000)]
    saved = {"format": 1, "documents": [{"id": "log"}], "facts": facts}
    choose_files(page, {"log.json": json.dumps(saved)})
    expect(page.get_by_role("button", name="Chronology 5,000")).to_be_visible()
    return page


@pytest.mark.skipif(not AXE.exists(), reason="axe is not installed: `npm ci --prefix tests/web`.")
@pytest.mark.parametrize(("scheme", "size"), [("light", DESKTOP), ("dark", PHONE)])
def test_axe_finds_nothing(page, scheme, size):
    def check():
        page.evaluate(AXE.read_text(encoding="utf-8"))
        assert page.evaluate(FAULTS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]

    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(size)
    expect(page.locator("#welcome")).to_be_visible()
    check()
    press(page, "Open the example")
    row(page, "compressor failed").first.click()
    check()
    press(page, "Edit")
    check()
    press(page, "Close the source")
    check()
    for opener in ("Documents", "Filter", "Download"):
        page.get_by_role("button", name=opener).click()
        check()
        page.keyboard.press("Escape")
    from_menu(page, "Named dates")
    check()
    page.goto(f"{page.url}?words")
    page.get_by_label("Which text").select_option(label="News")
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    check()
    press(page, "Table")
    check()


def test_the_keyboard_is_enough(matter):
    matter.keyboard.press("Control+f")
    for key in ["Enter", "ArrowDown", "e"]:
        matter.keyboard.press(key)
    matter.keyboard.type("1991\n")
    expect(date_of(matter, "collapsed")).to_have_text("1991")
    expect(row(matter, "collapsed")).to_be_focused()
    matter.keyboard.press("Enter")
    expect(matter.locator("#panel")).to_be_focused()
    for key in ["Escape", "Shift+ArrowUp", "h"]:
        matter.keyboard.press(key)
    expect(matter.get_by_role("button", name="Hidden 2")).to_be_visible()
    expect(row(matter, "sold")).to_be_focused()


def test_a_long_table_draws_little_and_keeps_the_keyboard_s_place(long_table):
    page, focused = long_table, long_table.locator(".row:focus")
    page.set_viewport_size(LAPTOP)
    page.locator(".row").first.click()
    page.keyboard.press("End")
    expect(focused).to_contain_text("Crew 4999 ")
    count = page.get_by_role("grid").get_attribute("aria-rowcount")
    expect(focused).to_have_attribute("aria-rowindex", count)
    page.evaluate("scrollTo(0, 100_000)")
    expect(focused).not_to_be_in_viewport()
    for _ in range(5):
        page.keyboard.press("PageUp")
        assert focused.evaluate(IS_UNCOVERED)
    expect(focused).to_contain_text("Crew 4949 ")
    expect(page.locator(".row").nth(300)).not_to_be_attached()


def test_the_overview_jumps_zooms_and_follows(long_table):
    page, strip = long_table, long_table.get_by_role("slider")
    box = strip.bounding_box()
    left, right, y = box["x"] + 0.53 * box["width"], box["x"] + 0.6 * box["width"], box["y"] + 10
    page.mouse.click(left, y)
    expect(page.locator(".period", has_text="1951").first).to_be_attached()
    expect(page.locator("#ticks")).not_to_contain_text("1953")
    page.mouse.down()
    page.mouse.move(right, y)
    page.mouse.up()
    expect(page.locator("#ticks")).to_contain_text("1953")
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#ticks")).to_contain_text("1902")
    strip.press("End")
    expect(row(page, "Crew 4999 ")).to_be_in_viewport()


def test_on_a_phone_the_source_is_one_tap_away(matter):
    matter.set_viewport_size(PHONE)
    row(matter, "surveyor").click()
    expect(matter.locator("mark.when", has_text="yesterday")).to_be_in_viewport()
    press(matter, "Close the source")
    expect(row(matter, "surveyor")).to_be_focused()
    assert row(matter, "surveyor").evaluate(IS_UNCOVERED)
