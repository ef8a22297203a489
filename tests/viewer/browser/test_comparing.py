from playwright.sync_api import expect

from puzzlehand.cli.main import run
from puzzlehand.runs.events import Spent, Usage
from puzzlehand.runs.journal import Journal
from tests.playing import WALK, write_pack
from tests.viewer.browser.looking import press, saved

FAR = "BABA IS YOU . . .\nFLAG IS WIN . . .\nbaba . . . . flag"


def spend(folder, cost):
    journal = Journal(folder)
    *_, (_, cursor) = journal.read()
    journal.append([Spent(Usage(cost_usd=cost))], cursor)


def test_two_benches_are_plotted_and_compared_level_by_level(page, home):
    levels = {"a": (f"depth: 1\n{WALK}", 3), "b": (f"depth: 4\n{FAR}", 5)}
    pack = write_pack(home.parent / "pack", **levels)
    for name, agent, cost in (("best", "solver", 2.0), ("luck", "random", 0.5)):
        flags = ["--pack", pack, "--assist", "solver", "--max-steps", "5", "--name", name]
        assert run(["bench", "--agent", agent, *flags]) == 0
        spend(home / "runs" / f"{name}.01.1", cost)

    page.goto(saved(home))
    by_depth, _, by_cost = (page.locator(".plot").nth(at).locator(".dot") for at in range(3))
    expect(by_depth).to_contain_text(["best: 100%", "best: 100%", "luck: 0%", "luck: 0%"])
    expect(by_depth).to_contain_text(["at depth 1,", "at depth 4,"] * 2)
    expect(by_cost).to_contain_text(["for $2.00", "for $0.50"])
    low, high = (by_cost.nth(at).bounding_box() for at in (1, 0))
    assert (low["x"] < high["x"], low["y"] > high["y"]) == (True, True)

    page.click("[data-key=luck] >> text=compare")
    expect(page.locator(".difference b").first).to_have_text("\N{MINUS SIGN}100%")
    page.click("#differing button:text-is('b')")
    expect(page.locator("#position")).to_have_text("0 / 5")
    page.locator(".side-by-side input").fill("4")
    press(page, "ArrowRight", "5 / 5")
    expect(page.locator(".pane").last.locator(".good")).to_have_text("solved")
    expect(page.locator(".pane").first.locator(".figures")).to_contain_text("total steps 5")
    expect(page.locator(".pane").first.locator(".good")).to_have_count(0)
