"""Getting a matter into the page."""

import json
from importlib.resources import files

from playwright.sync_api import expect

from tests.web.steps import (
    LETTERS,
    add,
    choose_files,
    date_of,
    fill_in,
    from_menu,
    press,
    row,
    settled,
)
from timeloom.servers import running_services

PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def documents_read(page):
    read = []

    def note(sent):
        if sent.url.endswith("/accounts"):
            read.extend(document["id"] for document in sent.post_data_json["documents"])

    page.on("request", note)
    return read


def test_the_example_is_the_whole_folder_and_can_be_undone(page):
    examples = files("timeloom_timeline") / "web" / "examples"
    listed = json.loads((examples / "matter.json").read_text())["files"]
    assert listed == sorted(file.name for file in (examples / "matter").iterdir())
    press(page, "Open the example")
    expect(date_of(page, "signed this Agreement")).to_have_text("8 Jan 2024")
    press(page, "Undo")
    expect(page.locator("#welcome")).to_be_visible()


def test_a_dropped_folder_gives_one_chronology_and_names_what_it_leaves_out(page, tmp_path):
    (tmp_path / "mail").mkdir()
    for name, text in LETTERS.items():
        (tmp_path / ("mail" if name.endswith("eml") else "") / name).write_text(text, "utf-8")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    expect(page.locator("#welcome")).to_be_visible()
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 30, "y": 700, "data": data})

    expect(row(page, "surveyor").locator(".cited")).to_have_text("mail/survey.eml")
    expect(row(page, "bridge opened")).to_be_visible()
    press(page, "See why")
    expect(page.locator(".documents li")).to_have_count(4)
    expect(page.locator(".documents li").first).to_contain_text("photo.pngLeft out")


def test_a_new_file_is_read_alone_and_takes_no_other_date_or_place(matter):
    read = documents_read(matter)
    add(
        matter, {"sale.txt": "The mill burned on 7 July 2001.", "bridge.txt": LETTERS["bridge.txt"]}
    )
    assert read == ["sale.txt (2)"]
    expect(row(matter, "sold the warehouse")).to_be_visible()
    matter.get_by_role("button", name="Documents").click()
    expect(matter.get_by_label("Date of survey.eml")).to_have_value("2 Feb 2024")
    expect(matter.get_by_label("Date of sale.txt (2)")).to_have_value("")


def test_a_document_can_be_redated_read_day_first_and_removed(matter):
    read = documents_read(matter)
    expect(date_of(matter, "sold")).to_have_text("5 Mar 2021")
    matter.get_by_role("button", name="Documents").click()
    matter.get_by_label("Date of survey.eml").fill("10 March 2020")
    matter.keyboard.press("Enter")
    expect(date_of(matter, "surveyor")).to_have_text("9 Mar 2020")
    matter.get_by_label("03/05 means, in sale.txt").select_option("DMY")
    expect(date_of(matter, "sold")).to_have_text("3 May 2021")
    press(matter, "Remove bridge.txt")
    expect(row(matter, "bridge")).to_have_count(0)
    press(matter, "Close")
    press(matter, "Undo")
    expect(row(matter, "bridge opened")).to_be_visible()
    assert read == ["survey.eml", "sale.txt"]


def test_pasted_text_is_dated_by_a_named_date_and_stays_text(page):
    text = "<img src=x onerror=alert(1)> Acme shall pay within 30 days after the Effective Date."
    expect(page.locator("#welcome")).to_be_visible()
    page.evaluate(PASTE, text)
    fill_in(page.get_by_role("dialog"), "Add", Name="<b>terms</b>")
    from_menu(page, "Named dates")
    fields = {"Name": "Effective Date", "Its date": "1 March 2024"}
    fill_in(page.get_by_role("dialog"), "Apply", **fields)
    page.locator(".row", has_text="by 31 Mar 2024").click()
    expect(page.locator(".excerpt")).to_have_text(text)
    expect(page.locator(".source h3")).to_have_text("<b>terms</b>")
    expect(page.locator("main img")).to_have_count(0)


def test_a_document_s_warnings_are_listed(page):
    source = {
        "id": "a",
        "text": LETTERS["sale.txt"],
        "read_with": {"warnings": ["A page is torn."]},
    }
    add(page, {"m.json": json.dumps({"format": 1, "documents": [source], "facts": []})})
    page.get_by_role("button", name="Documents").click()
    expect(page.locator(".documents .warning")).to_have_text("A page is torn.")
    page.goto(f"{page.url}?words")
    page.get_by_label("Which text").select_option(label="a")
    expect(page.locator(".warnings")).to_contain_text("A page is torn.")


def test_reading_can_be_stopped_and_keeps_what_it_has_read(page):
    page.route("**/read?filename=sale.txt", lambda _: None)
    choose_files(page, LETTERS)
    expect(page.locator("#progress")).to_contain_text("Reading 2 of 3: sale.txt")
    press(page, "Stop")
    expect(row(page, "bridge opened")).to_be_visible()
    expect(page.locator("#document-count")).to_have_text("1")


def test_a_service_with_a_key_asks_for_it_and_takes_more_accounts_than_fit_a_body(browser):
    settings = {"TIMELOOM_API_KEY": "sesame", "TIMELOOM_MAX_BODY_BYTES": "2500"}
    log = {"log.txt": "The mill opened on 4 June 1962. " + "The roof is of slate. " * 60}
    with running_services(settings) as guarded, browser.new_page() as page:
        page.goto(guarded.timeline_url)
        choose_files(page, log | {"copy.txt": log["log.txt"], "long.txt": "a" * 2501})
        fill_in(page.get_by_role("dialog"), "Continue", **{"API key": "barley"})
        expect(page.get_by_role("dialog")).to_contain_text("not accepted")
        fill_in(page.get_by_role("dialog"), "Continue", **{"API key": "sesame"})
        press(page, "See why")
        expect(page.get_by_role("dialog")).to_contain_text("larger than this service")
        settled(page)
        expect(row(page, "mill opened").first).to_be_visible()
        expect(page.locator("#error")).to_be_empty()
