from playwright.sync_api import expect

from tests.viewer.browser.looking import PHONE, board, expect_whole, saved
from tests.viewer.sample_runs import HOSTILE, campaign_played, serving


def click_icon(page, column):
    """The map is one row of four cells."""
    box = page.locator("canvas").bounding_box()
    page.mouse.click(box["x"] + box["width"] * (column + 0.5) / 4, box["y"] + box["height"] / 2)


def test_a_click_on_an_icon_lists_its_attempts_and_each_opens_its_replay(page, home):
    campaign_played(home, HOSTILE)
    page.goto(saved(home))
    expect(page.locator(".trial")).to_have_text("1/3 wins in 2 steps")
    page.click(".leaderboard th a")
    expect(page.locator("#achieved")).to_contain_text("wins 1/3")
    expect(page.locator(".progress .dot title")).to_have_text([f"wins: 1 of 3, by a · {HOSTILE}"])
    expect(page.locator(".legend li").first).to_have_text("locked")
    click_icon(page, 0)
    expect(page.locator("#attempts")).to_contain_text("has not entered it")
    click_icon(page, 1)
    expect(page.locator("#attempts h2")).to_have_text(f"a · {HOSTILE}")
    expect(page.locator("#attempts .chip")).to_have_text(["restarted", "solved"])
    page.click("text=Attempt 2")
    expect(page.locator("#position")).to_have_text("2 / 3")
    page.go_back()
    expect(page.locator("#attempts .row")).to_have_count(2)
    page.set_viewport_size(PHONE)
    page.reload()
    expect_whole(page.locator("canvas, #map"))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_campaign_keeps_up_with_its_run_and_can_look_back(page, home):
    agent = campaign_played(home)
    with serving(home) as server:
        page.goto(server.url + "#campaign=one")
        expect(page.locator(".legend li").first).to_be_visible()
        after_one_win = board(page)
        agent.navigate_next(target="b")
        agent.try_moves(moves="right")
        expect(page.locator("#achieved")).to_contain_text("wins 2/3")
        expect(page.locator("#entered .row")).to_have_count(2)
        is_drawn = "([it, is]) => (document.querySelector('canvas').toDataURL() === it) === is"
        page.wait_for_function(is_drawn, arg=[after_one_win, False])
        page.locator(".progress input").fill("0")
        expect(page.locator("#achieved")).to_contain_text("wins 0/3")
        expect(page.locator("#entered .row")).to_have_count(0)
        page.goto(server.url + "#stream=one")
        expect(page.locator("#score")).to_have_text("wins 2/3")
