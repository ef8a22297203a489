"""Opening the page, and reading what it shows."""

from playwright.sync_api import expect

from puzzlehand.cli.main import run

PHONE = {"width": 390, "height": 700}


def saved(home):
    path = home.parent / "page.html"
    assert run(["view", "--out", str(path)]) == 0
    return path.as_uri()


def board(page):
    return page.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def press(page, key, position):
    page.keyboard.press(key)
    expect(page.locator("#position")).to_have_text(position)


def stop_the_clock(page):
    """The page's timers now run only in `page.clock.run_for`, whatever the machine's speed."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def expect_whole(locator):
    """Each is on the screen, with none of its text cut off."""
    expect(locator.first).to_be_visible()
    for each in locator.all():
        expect(each).to_be_in_viewport(ratio=0.99)
        assert each.evaluate("node => node.scrollWidth <= node.clientWidth + 1")
