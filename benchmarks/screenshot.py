"""Take the README's picture of the web page, in the Chromium on the PATH."""

import shutil
import sys

from playwright.sync_api import sync_playwright

from timeloom.servers import running_services


def main(path: str) -> None:
    with running_services() as services, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1340, "height": 1120})
        page.goto(services.timeline_url)
        page.get_by_role("button", name="News").click()
        page.locator(".passage .timex", has_text="March 4").click()
        page.screenshot(path=path, full_page=True)


if __name__ == "__main__":
    main(sys.argv[1])
