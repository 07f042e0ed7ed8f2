import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.steps import LETTERS, add

PATIENCE = 120_000


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("The web page was not tested: there is no chromium on the PATH.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, services):
    """The page, opened afresh. It must raise no error, and ask no other host for anything."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.set_default_timeout(PATIENCE)
    page = context.new_page()
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    page.on("request", lambda sent: services.timeline_url in sent.url or faults.append(sent.url))
    page.goto(services.timeline_url)
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def matter(page):
    """The page, with the letters in it."""
    add(page, LETTERS)
    return page
