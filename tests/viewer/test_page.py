"""The page in headless Chromium."""

import re
import sys
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

from puzzlehand.cli.main import run
from tests.needs import program
from tests.viewer.sample_runs import HOSTILE, benched, played, serving, small_pack

OFFLINE = "disable-gpu disable-quic disable-background-networking disable-component-update"
CRASHING = f'"{sys.executable}" -c "raise SystemExit(3)"'
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        flags = [f"--{flag}" for flag in OFFLINE.split()]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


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


def saved(home):
    path = home.parent / "page.html"
    assert run(["view", "--out", str(path)]) == 0
    return path.as_uri()


def board(page):
    return page.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def press(page, key, position):
    page.keyboard.press(key)
    expect(page.locator("#position")).to_have_text(position)


def test_a_saved_page_fetches_nothing_and_keeps_hostile_text_as_text(page, home):
    agent = played(home, "one", pack=small_pack(home, HOSTILE))
    agent.record_pass(note=HOSTILE)
    run_id = "__proto__&run=#'%41 &lt;b&gt;"
    (home / "runs" / "one").rename(home / "runs" / run_id)
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    page.goto(url := saved(home))
    expect(page.locator(".leaderboard tbody th")).to_have_text(run_id)
    expect(page.locator(".levels tbody th").first).to_have_text(f"a · {HOSTILE}")
    assert page.locator("#view img").count() == 0
    page.click(".trial.solved")
    expect(page.locator("h2")).to_have_text(run_id)
    expect(page.locator(".arguments").last).to_have_text(f"note {HOSTILE}")
    expect(page.locator("#level")).to_contain_text(HOSTILE)
    assert page.locator("#view img").count() == 0
    page.goto(f"{url}#run={quote(HOSTILE)}")
    expect(page.locator(".empty")).to_contain_text(HOSTILE)
    assert requests == [url]


def test_leaderboards_show_intervals_marks_and_what_went_wrong(page, home):
    benched("best", "solver", "--max-steps", "30")
    benched("broken", "command", "--max-steps", "30", "--agent-command", CRASHING)
    played(home, "casual")
    played(home, "damaged")
    journal = home / "runs" / "damaged" / "journal.jsonl"
    journal.write_bytes(journal.read_bytes().replace(b'"win"', b'"end"'))

    page.goto(saved(home))
    benches, casual = page.locator(".group").nth(0), page.locator(".group").nth(1)
    expect(benches.locator(".gauge").first).to_have_text(re.compile(r"^100%34%.100% · 2/2$"))
    expect(benches.locator(".trial.fault")).to_have_text(["crashed"] * 2)
    expect(casual.locator(".leaderboard .mark")).to_have_text("unproctored")
    expect(page.locator(".faults")).to_contain_text("edited or damaged")
    page.click("text=Replay as far as the fault")
    expect(page.locator("#position")).to_have_text("0 / 2")
    page.go_back()
    benches.locator(".trial.solved").first.click()
    expect(page.locator("h2")).to_contain_text("best.01.1")
    page.keyboard.press("PageDown")
    expect(page.locator("h2")).to_contain_text("best.02.1")


def test_keys_and_scrubber_move_the_board_the_rules_and_the_calls(page, home):
    agent = played(home, "one", assist="guided")
    agent.navigate_next()
    agent.check_moves(moves="left", expect_rule_added=["flag is win"])
    agent.check_moves(moves="right", expect_rule_added=["rock is win"])

    page.goto(saved(home) + "#run=one&level=b")
    expect(page.locator(".rules li")).to_have_text(["BABA IS YOU"])
    start = board(page)
    press(page, "ArrowRight", "1 / 2")
    expect(page.locator(".rules .made")).to_have_text("FLAG IS WIN")
    expect(page.locator(".call.current")).to_contain_text("check passed")
    assert board(page) != start
    press(page, "ArrowDown", "2 / 2")
    expect(page.locator(".call.current .missing")).to_have_text("rule_added:rock is win")
    page.locator("input[type=range]").fill("4")
    expect(page.locator("#position")).to_have_text("0 / 2")
    assert board(page) == start
    press(page, "ArrowLeft", "3 / 3")
    expect(page.locator("#figures")).to_contain_text("solved")

    light = board(page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert board(page) != light


def test_a_served_page_follows_a_long_run_as_it_is_played(page, home):
    agent = played(home, "one", "RL" * 500)
    reels = []
    page.on("request", lambda request: "/reel" in request.url and reels.append(request.url))
    with serving(home, opening="one") as server:
        page.goto(server.url)
        expect(page.locator("#position")).to_have_text("1000 / 1000")
        agent.try_moves(moves="right*3")
        agent.record_pass(note="At last.")
        expect(page.locator(".call.current")).to_contain_text("At last.")
        assert not any("number=2" in url for url in reels)
        press(page, "ArrowLeft", "1002 / 1003")
        expect(page.locator("#follow")).to_have_attribute("aria-pressed", "false")

        page.click("text=Leaderboard")
        expect(page.locator(".trial.solved")).to_have_text("✓ 1003")
        played(home, "two")
        expect(page.locator(".leaderboard tbody th")).to_have_text(["two", "one"])
    expect(page.locator("#trouble")).to_contain_text("does not answer")


def test_a_follower_of_a_bench_goes_on_to_its_latest_trial(page, home):
    benched("best", "solver")
    with serving(home) as server:
        page.goto(server.url + "#run=best.01.1&follow=1")
        expect(page.locator("h2")).to_contain_text("best.02.1")
