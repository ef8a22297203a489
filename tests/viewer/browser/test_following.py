import re

from playwright.sync_api import expect

from tests.viewer.browser.looking import PHONE, expect_whole, press, stop_the_clock
from tests.viewer.sample_runs import benched, played, serving


def test_a_served_page_follows_a_long_run_as_it_is_played(page, home):
    agent = played(home, "one", "RL" * 500)
    chunks = []
    page.on("request", lambda request: "/chunk" in request.url and chunks.append(request.url))
    with serving(home, opening="one") as server:
        page.goto(server.url)
        expect(page.locator("#position")).to_have_text("1000 / 1000")
        agent.try_moves(moves="right*3")
        agent.record_pass(note="At last.")
        expect(page.locator(".call.current")).to_contain_text("At last.")
        assert {url.rpartition("=")[2] for url in chunks} == {"10"}
        press(page, "ArrowLeft", "1002 / 1003")
        expect(page.locator("#follow")).to_have_attribute("aria-pressed", "false")

        page.click("text=Leaderboard")
        expect(page.locator(".trial.solved")).to_have_text("✓ 1003")
        played(home, "two")
        expect(page.locator(".leaderboard .name")).to_have_text(["two", "one"])
    page.set_viewport_size(PHONE)
    expect(page.locator("#trouble")).to_contain_text("does not answer")
    expect_whole(page.locator("#trouble"))


def test_a_follower_opens_at_the_latest_move_and_stays_within_a_second(page, home):
    agent = played(home, "one", "RL" * 30)
    stop_the_clock(page)
    with serving(home, opening="one") as server:
        page.goto(server.url)
        expect(page.locator("#position")).to_have_text("60 / 60")
        expect(page.locator(".landmarks")).to_be_attached()
        agent.try_moves(moves="RL" * 12)
        page.clock.run_for(300)
        expect(page.locator("#position")).to_contain_text("/ 84")
        page.clock.run_for(200)
        expect(page.locator("#position")).to_have_text(re.compile(r"^(6[1-9]|7\d|8[0-3]) / 84"))
        page.clock.run_for(400)
        expect(page.locator("#position")).to_have_text("84 / 84")


def test_a_follower_of_a_bench_goes_on_to_its_latest_trial(page, home):
    benched("best", "solver")
    with serving(home) as server:
        page.goto(server.url + "#run=best.01.1&follow=1")
        expect(page.locator(".about h2")).to_contain_text("best.02.1")


def test_a_live_update_leaves_the_focus_and_open_folds_alone(page, home):
    agent = played(home, "one", "left")
    with serving(home) as server:
        page.goto(server.url)
        page.click(".conditions summary")
        page.focus(".leaderboard th a")
        played(home, "better")
        expect(page.locator(".leaderboard .name")).to_have_text(["better", "one"])
        expect(page.locator(".leaderboard th a", has_text="one")).to_be_focused()
        expect(page.locator(".facts")).to_be_visible()

        page.goto(server.url + "#run=one&follow=1")
        page.click("#meanings summary")
        agent.try_moves(moves="right")
        expect(page.locator("#position")).to_have_text("2 / 2")
        expect(page.locator("#meanings summary")).to_be_focused()
        expect(page.locator(".glossary")).to_be_visible()
