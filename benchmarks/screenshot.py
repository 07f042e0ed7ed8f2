"""Take the README's picture of the web page, in the Chromium on the PATH.

It is set in Inter and Charis SIL, where those fonts are installed.
"""

import shutil
import sys

from playwright.sync_api import expect, sync_playwright

from timeloom.servers import running_services


def main(path: str) -> None:
    with running_services() as services, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 960})
        page.goto(services.timeline_url)
        page.get_by_role("button", name="Open the example").click()
        expect(page.get_by_role("status")).to_contain_text("Added", timeout=120_000)
        page.locator(".row", has_text="Conflict").first.click()
        expect(page.get_by_role("status")).to_be_empty(timeout=20_000)
        page.screenshot(path=path)


if __name__ == "__main__":
    main(sys.argv[1])
