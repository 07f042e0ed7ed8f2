"""What a person does on the chronology page. Each date here is stated in its own sentence."""

import csv
import io

from playwright.sync_api import expect

LETTERS = {
    "bridge.txt": "🗓 Notes\r\n\r\nThe bridge opened on 4 June 1962. It collapsed on 9 May 1990.",
    "survey.eml": (
        "From: Zoë Doe <zoe@example.org>\nTo: Bob Roe <bob@example.org>\nSubject: Survey\n"
        "Date: Fri, 2 Feb 2024 09:00:00 +0000\n\nThe surveyor visited the site yesterday."
    ),
    "sale.txt": "Acme Ltd sold the warehouse on 03/05/2021.",
}


def press(within, name):
    within.get_by_role("button", name=name, exact=True).filter(visible=True).click()


def from_menu(page, name):
    press(page, "More")
    page.locator("#menu").get_by_role("button", name=name).click()


def choose_files(page, files):
    """`files` are paths, or contents by name."""
    if isinstance(files, dict):
        contents = {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}
        files = [{"name": name, "mimeType": "", "buffer": c} for name, c in contents.items()]
    expect(page.locator("main")).to_be_attached()
    expect(page.locator("body.loading")).to_have_count(0)
    with page.expect_file_chooser() as chooser:
        from_menu(page, "Add files")
    chooser.value.set_files(files)


def add(page, files):
    with page.expect_response("**/chronology"):
        choose_files(page, files)
    settled(page)


def settled(page):
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#table")).to_have_attribute("aria-busy", "false")


def row(page, words):
    return page.locator(".row", has=page.locator(".words", has_text=words))


def date_of(page, words):
    return row(page, words).first.locator(".date")


def fill_in(form, action, **fields):
    for label, value in fields.items():
        form.locator(f".field:has(> span:text-is('{label}')) > :nth-child(2)").first.fill(value)
    press(form, action)


def edit(page, words, **fields):
    row(page, words).first.click()
    press(page, "Edit")
    fill_in(page.locator("#panel"), "Save", **fields)


def download(page, name):
    press(page, "Download")
    page.get_by_role("radio", name=name).check()
    with page.expect_download() as started:
        press(page.get_by_role("dialog"), "Download")
    return started.value


def csv_rows(page):
    text = download(page, "CSV").path().read_text(encoding="utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def save(page, path):
    with page.expect_download() as started:
        from_menu(page, "Save as a file")
    started.value.save_as(path)
    return path


def erase(page):
    from_menu(page, "Erase everything")
    with page.expect_navigation():
        press(page, "Erase")
    expect(page.locator("#welcome")).to_be_visible()


def stored_fact(number, day, **fields):
    """A fact of a chronology file, which the page shows as it stands."""
    bounds = {"begins_at": f"{day}T00:00:00", "ends_before": f"{day}T23:59:59"}
    text = f"Crew {number} repaired the bridge" + ", and then its rail" * (number % 7)
    return {
        "id": str(number),
        "kind": "event",
        "when": {"value": day, "begin": bounds, "end": bounds, "evidence": [], "confidence": 0.9},
        "label": day,
        "text": text,
        "citations": [{"document": "log", "start": 0, "end": 9, "text": text}],
    } | fields
