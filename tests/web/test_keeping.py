"""The work outlasts a reload, travels as a file, and can be erased."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import timeloom
from tests.web.steps import (
    LETTERS,
    add,
    choose_files,
    date_of,
    edit,
    erase,
    from_menu,
    press,
    row,
    save,
)

KEPT = """async () => {
  const result = request => new Promise(done => request.onsuccess = () => done(request.result));
  const database = await result(indexedDB.open("timeloom"));
  return JSON.stringify(await result(database.transaction("kept").objectStore("kept").getAll()));
}"""


def test_a_reload_and_a_second_tab_show_the_work_and_erasing_empties_both(matter):
    edit(matter, "bridge opened", Date="1963")
    expect(date_of(matter, "bridge opened")).to_have_text("1963")
    matter.route("**/chronology/accounts", lambda route: route.abort())
    matter.reload()
    expect(date_of(matter, "bridge opened")).to_have_text("1963")

    other = matter.context.new_page()
    other.goto(matter.url)
    edit(other, "collapsed", Date="1991")
    expect(date_of(matter, "collapsed")).to_have_text("1991")
    assert "bridge" in matter.evaluate(KEPT)
    erase(matter)
    expect(other.locator("#welcome")).to_be_visible()
    assert "bridge" not in matter.evaluate(KEPT)


def test_a_new_chronology_asks_before_it_drops_corrections_and_can_be_undone(matter):
    edit(matter, "bridge opened", Date="1963")
    from_menu(matter, "New chronology")
    press(matter, "Replace")
    expect(matter.locator("#welcome")).to_be_visible()
    press(matter, "Undo")
    expect(row(matter, "bridge opened")).to_be_visible()


def test_a_saved_file_is_unfiltered_and_opens_again_here_and_in_the_command(matter, tmp_path):
    matter.get_by_role("button", name="Documents").click()
    matter.get_by_label("03/05 means, in sale.txt").select_option("DMY")
    press(matter, "Close")
    expect(date_of(matter, "sold")).to_have_text("3 May 2021")
    edit(matter, "bridge opened", Date="1963")
    matter.get_by_role("searchbox").fill("warehouse")
    first = json.loads(save(matter, tmp_path / "matter.json").read_bytes())

    erase(matter)
    add(matter, [tmp_path / "matter.json"])
    expect(date_of(matter, "bridge opened")).to_have_text("1963")
    assert json.loads(save(matter, tmp_path / "again.json").read_bytes()) == first

    command = [sys.executable, "-m", "timeloom", "chronology", "matter.json", "-o", "cli.json"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert json.loads((tmp_path / "cli.json").read_bytes())["facts"] == first["facts"]


def test_a_file_without_sources_is_read_only_until_they_are_added(page, tmp_path):
    for name, text in LETTERS.items():
        (tmp_path / name).write_bytes(text.encode())
    start = LETTERS["sale.txt"].index("sold")
    note = {"document": "sale.txt", "start": start, "end": start + 4, "note": "Ask Bob"}
    choose_files(page, {"m.json": timeloom.chronology(tmp_path, corrections=[note]).export("json")})
    row(page, "sold").click()
    expect(page.locator(".banner")).to_contain_text("3 missing documents")
    expect(page.locator(".excerpt")).to_contain_text("Acme Ltd sold")
    expect(page.get_by_role("button", name="Edit")).to_have_count(0)

    add(page, LETTERS)
    expect(page.locator(".banner")).to_have_count(0)
    edit(page, "sold", Date="2020")
    expect(row(page, "sold")).to_contain_text("2020Acme")
    expect(row(page, "sold")).to_contain_text("Ask Bob")


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"format": 1, "docu', "cut short"), ('{"format": 2, "facts": []}', "newer Timeloom")],
)
def test_a_file_that_cannot_be_opened_costs_nothing(matter, content, message):
    choose_files(matter, {"m.json": content})
    expect(matter.locator("#error")).to_contain_text(message)
    expect(row(matter, "bridge opened")).to_be_visible()


def test_documents_are_read_again_after_an_upgrade(matter):
    def upgraded(route):
        route.fulfill(json=route.fetch().json() | {"version": "99.0.0"})

    matter.route("**/info", upgraded)
    with matter.expect_request("**/chronology/accounts"):
        matter.reload()
    expect(row(matter, "bridge opened")).to_be_visible()
