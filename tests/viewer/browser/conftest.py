import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import program

OFFLINE = "disable-gpu disable-quic disable-background-networking disable-component-update"
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


def launch(playwright, chromium):
    flags = [f"--{flag}" for flag in OFFLINE.split()]
    return playwright.chromium.launch(executable_path=chromium, args=flags)


# Not for the whole session: Playwright's event loop would be in the way of asyncio tests.
@pytest.fixture(scope="package")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield launch(playwright, chromium)


@pytest.fixture
def page(browser):
    """Fails its test on any script error or broken content policy."""
    page, errors = browser.new_page(), []
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", errors.append)
    page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
    yield page
    page.close()
    assert errors == []
