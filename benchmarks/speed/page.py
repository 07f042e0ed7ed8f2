"""The section on the web page, in the Chromium on the PATH."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.speed import matters
from benchmarks.speed.interfaces import EXAMPLE
from benchmarks.speed.systems import Figures, medians, timed
from benchmarks.speed.tables import side_by_side
from benchmarks.speed.texts import Texts
from tests.web.steps import choose_files, download, press
from timeloom.servers import running_services

MESSAGES = 1_000  # the most that a service takes by default
LABELS = {
    "facts": "Facts",
    "add": "Add the files, s",
    "search": "Search, ms",
    "hide": "Hide a fact, ms",
    "date": "Correct a date, ms",
    "reload": "Reload, ms",
    "download": "Download for Excel, ms",
}

_PATIENCE = 900_000  # ms
_COUNT = "Number(document.querySelector('#lists .count')?.textContent.replaceAll(',', ''))"
_IS_SETTLED = (
    "document.getElementById('progress').hidden"
    " && document.getElementById('table').ariaBusy === 'false'"
)


def page(texts: Texts, _: Path) -> Iterator[str]:
    size = MESSAGES // texts.thinning
    with TemporaryDirectory() as home, running_services() as services, sync_playwright() as driver:
        mail = matters.saved(matters.mail(texts.corpora, size), Path(home))
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        columns = {}
        for name, folder in (("The example", EXAMPLE), (f"{size:,} messages", mail)):
            # The page's policy forbids the scripts that watch it here.
            tab = browser.new_page(viewport={"width": 1440, "height": 900}, bypass_csp=True)
            tab.set_default_timeout(_PATIENCE)
            tab.goto(services.timeline_url)
            columns[name] = _reviewed(tab, sorted(folder.iterdir()))
            tab.close()
    yield side_by_side(LABELS, columns)


def _reviewed(tab: Page, files: list[Path]) -> Figures:
    def add() -> None:
        choose_files(tab, files)
        tab.wait_for_function("document.body.textContent.includes('Added ')", polling=100)
        tab.wait_for_function(f"{_IS_SETTLED} && {_COUNT} > 0")

    def reload() -> None:
        tab.reload()
        tab.wait_for_function(f"{_IS_SETTLED} && {_COUNT} > 0")

    figures = {"add": timed(add), "facts": tab.evaluate(_COUNT)}
    figures |= medians(_corrected(tab, year) for year in range(2001, 2004))
    excel = partial(download, tab, "Excel")
    return figures | {"reload": 1000 * timed(reload), "download": 1000 * timed(excel)}


def _corrected(tab: Page, year: int) -> Figures:
    """Each time is from the key or the click until the table shows what came of it."""
    count = tab.evaluate(_COUNT)

    def search(words: str, shown: str) -> None:
        tab.locator("#search").fill(words)
        tab.wait_for_function(f"{_COUNT} {shown}")

    def hide() -> None:
        tab.keyboard.press("h")
        tab.wait_for_function(f"{_COUNT} < {count}")

    def redate() -> None:
        tab.keyboard.press("Enter")
        tab.wait_for_function(f"document.querySelector('#rows').innerText.includes('7 Jul {year}')")

    seconds = {"search": timed(partial(search, "march", f"< {count}"))}
    search("", f"== {count}")
    tab.locator(".row .date").first.click()
    seconds["hide"] = timed(hide)
    tab.wait_for_function(_IS_SETTLED)
    press(tab, "Edit")
    tab.locator("#panel input").first.fill(f"{year}-07-07")
    seconds["date"] = timed(redate)
    tab.wait_for_function(_IS_SETTLED)
    return {name: 1000 * each for name, each in seconds.items()}
