"""Checking facts, and putting them right."""

import json

from playwright.sync_api import expect

from tests.web.steps import (
    add,
    choose_files,
    csv_rows,
    date_of,
    download,
    edit,
    fill_in,
    from_menu,
    press,
    row,
    settled,
    stored_fact,
)

SELECT = """([paragraph, words]) => {
  const node = [...paragraph.childNodes].find(each => each.textContent.includes(words));
  const start = node.textContent.indexOf(words);
  getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


def test_a_row_shows_its_words_and_how_it_was_dated(matter):
    row(matter, "bridge opened").click()
    expect(matter.locator("mark.when")).to_have_text("4 June 1962")
    row(matter, "surveyor").click()
    expect(matter.locator("#panel")).to_contain_text("The passage says “yesterday”.")
    expect(matter.locator("#panel")).to_contain_text("2 Feb 2024")


def test_a_date_that_is_counted_from_another_shows_both(page):
    between = "The walls are of brick, and the roof is of slate. " * 20
    add(page, {"a.txt": f"The mill opened on 4 June 1962. {between}It burned two days later."})
    row(page, "burned").click()
    expect(page.locator("mark.when")).to_have_text(["4 June 1962", "two days later"])
    expect(page.locator("#panel")).to_contain_text("counted from “4 June 1962”")
    press(page, "Show the text between")
    expect(page.locator(".excerpt")).to_contain_text(between)


def test_a_fact_is_corrected_in_place_and_the_correction_undone(matter):
    edit(matter, "bridge opened", Date="03/05/2022")
    expect(matter.locator(".fault")).to_contain_text("the day or the month first")
    fill_in(matter.locator("#panel"), "Save", Date="before 3 May 2022")
    expect(matter.locator(".fault")).to_contain_text("not one date")
    fields = {"Date": "3 May 2022", "Wording": "Ribbon cut", "Note": "Ask Bob", "Tags": "a, b"}
    fill_in(matter.locator("#panel"), "Save", **fields)
    expect(date_of(matter, "Ribbon cut")).to_have_text("3 May 2022")
    expect(row(matter, "Ribbon cut")).to_contain_text("CorrectedabAsk Bob")
    expect(matter.locator("#panel")).to_contain_text("set by hand")
    matter.keyboard.press("Control+z")
    expect(date_of(matter, "bridge opened")).to_have_text("4 Jun 1962")
    press(matter, "Redo")
    press(matter, "Withdraw changes")
    expect(row(matter, "Ribbon cut")).to_have_count(0)


def test_many_are_tagged_merged_split_hidden_and_restored(matter):
    def tick_both():
        row(matter, "bridge opened").get_by_role("checkbox").click()
        row(matter, "collapsed").click(modifiers=["Shift"])

    tick_both()
    press(matter, "Edit…")
    fill_in(matter.get_by_role("dialog"), "Save", **{"Add tags": "works"})
    expect(matter.locator(".badge", has_text="works")).to_have_count(2)
    press(matter, "Merge")
    matter.locator(".row", has_text="+1 more").click()
    matter.get_by_role("button", name="Split off").last.click()
    expect(matter.locator(".row", has_text="+1 more")).to_have_count(0)

    tick_both()
    press(matter.locator("#ticked"), "Hide")
    press(matter, "Hidden 2")
    row(matter, "collapsed").click()
    press(matter, "Restore")
    expect(matter.get_by_role("button", name="Hidden 1")).to_be_visible()


def test_selected_words_become_a_fact(page):
    add(page, {"a.txt": "🗓 The mill opened on 4 June 1962. The roof is of slate."})
    row(page, "mill opened").click()
    page.evaluate(SELECT, [page.locator(".excerpt p").element_handle(), "roof is of slate"])
    press(page, "Add a fact…")
    fill_in(page.get_by_role("dialog"), "Add", Date="1950")
    expect(page.locator(".row", has_text="Added").locator(".words")).to_have_text(
        "roof is of slate"
    )
    expect(page.locator(".row").first).to_contain_text("1950")


def test_a_conflict_leaves_the_queue_when_a_date_is_chosen(page):
    said = "Acme Ltd signed the lease of the Exbury warehouse on {} March 2024."
    add(page, {"a.txt": said.format(4), "b.txt": said.format(6)})
    page.get_by_role("button", name="To review").click()
    page.locator(".row", has_text="Conflict").click()
    press(page, "Use 6 Mar 2024")
    expect(page.locator("#nothing")).to_have_text("Nothing is waiting for review.")
    page.get_by_role("button", name="Chronology").click()
    expect(date_of(page, "signed")).to_have_text("6 Mar 2024")


def test_a_correction_whose_document_is_gone_is_reported(matter):
    edit(matter, "bridge opened", Note="Ask Bob")
    expect(row(matter, "bridge opened")).to_contain_text("Ask Bob")
    matter.get_by_role("button", name="Documents").click()
    press(matter, "Remove bridge.txt")
    press(matter, "Close")
    press(matter, "Read")
    expect(matter.get_by_role("dialog")).to_contain_text("no longer fits")
    press(matter, "Withdraw")
    expect(matter.locator(".banner")).to_have_count(0)


def test_a_download_holds_the_corrections_and_says_that_it_is_filtered(matter):
    edit(matter, "bridge opened", Wording="Bridge ribbon cut")
    expect(row(matter, "ribbon")).to_be_visible()
    matter.get_by_role("searchbox").fill("ribbon")
    expect(matter.locator("#counts")).to_contain_text("1 of ")
    file = download(matter, "Web page")
    html = file.path().read_text(encoding="utf-8")
    assert file.suggested_filename == "chronology (filtered).html"
    assert ("ribbon cut" in html, "Filtered" in html, "warehouse" in html) == (True, True, False)
    for name in ("Word", "Excel"):
        assert download(matter, name).path().read_bytes().startswith(b"PK")


def test_the_page_and_its_downloads_filter_alike(page):
    unsure = stored_fact(1, "1990-05-31")
    unsure["when"]["confidence"] = 0.6
    facts = [
        stored_fact(0, "1989-12-31", who=["Zoë Doe"], note="Straße"),
        unsure | {"who": ["Zoe Doerr"], "tags": ["Hot"]},
        stored_fact(2, "1990-06-01", citations=[{"document": "b", "start": 0, "end": 1}]),
        stored_fact(3, "1990-06-02", when=None, label=""),
    ]
    saved = {"format": 1, "documents": [{"id": "log"}, {"id": "b"}], "facts": facts}
    choose_files(page, {"saved.json": json.dumps(saved)})
    cases = [
        ("From", "1990", [1, 2]),
        ("To", "May 1990", [0, 1]),
        ("Person", "Zoë Doe", [0]),
        ("Document", "b", [2]),
        ("Tag", "Hot", [1]),
        ("Confidence", "0.7", [0, 2]),
        ("Search", "STRASSE crew", [0]),
        ("Search", "1990-0", [1, 2]),
    ]
    for label, value, numbers in cases:
        if label == "Search":
            page.get_by_role("searchbox").fill(value)
        else:
            press(page, "Filter")
            control = page.locator(f"dialog .field:has(> span:text-matches('^{label}')) > *").nth(1)
            (control.fill if label in ("From", "To") else control.select_option)(value)
            press(page, "Apply")
        texts = [facts[number]["text"] for number in numbers]
        expect(page.locator(".words")).to_have_text(texts)
        downloaded = [cell for line in csv_rows(page) for cell in line.values()]
        assert [fact["text"] for fact in facts if fact["text"] in downloaded] == texts
        press(page, "Clear filters")


def test_a_correction_outlasts_a_service_that_is_away(matter):
    matter.context.set_offline(True)
    row(matter, "collapsed").click()
    press(matter, "Hide")
    expect(matter.locator("#error")).to_contain_text("cannot be reached")
    matter.context.set_offline(False)
    press(matter, "Try again")
    settled(matter)
    expect(row(matter, "collapsed")).to_have_count(0)
    from_menu(matter, "All corrections")
    expect(matter.get_by_role("dialog")).to_contain_text("Hidden")


def test_a_change_that_moves_no_fact_shows_before_the_service_answers_and_can_be_undone(matter):
    held = []
    matter.route("**/chronology", lambda route: held.append(route))
    edit(matter, "bridge opened", Note="See the plaque")
    expect(row(matter, "bridge opened")).to_contain_text("See the plaque")
    row(matter, "collapsed").click()
    matter.keyboard.press("h")
    expect(row(matter, "collapsed")).to_have_count(0)

    matter.unroute("**/chronology")
    press(matter, "Undo")
    press(matter, "Undo")
    expect(row(matter, "collapsed")).to_be_visible()
    expect(row(matter, "bridge opened")).not_to_contain_text("See the plaque")
