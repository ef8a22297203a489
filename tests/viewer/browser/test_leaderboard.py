import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.needs import posix_only
from tests.playing import WALK, write_pack
from tests.viewer.browser.looking import PHONE, expect_whole, saved
from tests.viewer.sample_runs import benched, played, serving

CRASHING = ["--retries", "0", "--agent-command", f'"{sys.executable}" -c "raise SystemExit(3)"']


def test_leaderboards_show_intervals_marks_and_what_went_wrong(page, home):
    benched("best", "solver", "--max-steps", "30")
    benched("broken", "command", "--max-steps", "30", "--unsealed", *CRASHING, exit_code=3)
    played(home, "casual")
    played(home, "damaged")
    journal = home / "runs" / "damaged" / "journal.jsonl"
    journal.write_bytes(journal.read_bytes().replace(b'"win"', b'"end"'))

    page.goto(saved(home))
    best, broken, casual = (
        page.locator(f".leaderboard [data-key={name}]") for name in ("best", "broken", "casual")
    )
    expect(best.locator(".gauge").first).to_have_text(re.compile(r"^100%34%.100% · 2/2$"))
    expect(page.locator(".trial.fault")).to_have_text(["crashed"] * 2)
    expect(broken.locator(".score")).to_have_text(["not measured"] * 2)
    expect(broken.locator(".mark")).to_have_text(["unfinished", "unsealed"])
    expect(broken.locator(".rank")).to_have_text("\N{EN DASH}")
    expect(casual.locator(".mark")).to_have_text("unproctored")
    expect(page.locator(".faults")).to_contain_text("edited or damaged")
    page.click("text=Replay as far as the fault")
    expect(page.locator("#position")).to_have_text("0 / 2")
    page.go_back()
    page.click(".trial.solved[href*=best]")
    expect(page.locator(".about h2")).to_contain_text("best.01.1")
    page.keyboard.press("PageDown")
    expect(page.locator(".about h2")).to_contain_text("best.02.1")


def test_hashes_are_folded_away_and_a_second_table_says_what_differs(page, home):
    played(home, "one", assist="bare")
    played(home, "two", assist="guided")
    page.goto(saved(home))
    expect(page.locator(".apart")).to_have_text(
        "Ranked apart from the table led by “one”, "
        "which differs in assist (guided here, bare there)."
    )
    assert not re.search("[0-9a-f]{16}|version", page.inner_text("#view"))
    page.locator(".conditions summary").first.click()
    assert re.search("[0-9a-f]{16}", page.inner_text("#view"))
    expect(page.locator(".glossary dt")).to_contain_text(["efficiency", "total steps", "steps"])


def test_a_level_that_is_left_out_is_listed(page, home):
    played(home, "one", pack=write_pack(home.parent / "pack", a=WALK, b="BABA IS\nYOU"))
    page.goto(saved(home))
    expect(page.locator(".left-out dt")).to_have_text(["b"])


def test_long_names_and_every_figure_can_be_read_at_any_width(page, home):
    played(home, "a-model-with-a-long-name_" * 3)
    page.goto(saved(home))
    for size in (PHONE, {"width": 1280, "height": 720}):
        page.set_viewport_size(size)
        expect(page.locator(".name")).to_have_count(2)
        expect_whole(page.locator(".leaderboard :is(.name, .gauge, .gauge small)"))
        assert page.locator(".levels .name").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_back_finds_the_leaderboard_where_it_was_left(page, home):
    levels = {f"{number:02}": WALK for number in range(40)}
    played(home, "one", pack=write_pack(home.parent / "pack", **levels))
    with serving(home) as server:
        page.goto(server.url)
        page.locator(".trial.solved").evaluate("link => { scrollTo(0, 500); link.click(); }")
        expect(page.locator("#position")).to_be_visible()
        page.go_back()
        expect(page.locator(".leaderboard")).to_be_attached()
        assert page.evaluate("scrollY") == 500


def test_the_level_table_takes_many_entries_a_page_at_a_time(page, home):
    for number in range(11):
        played(home, f"run{number}", "left," * number + "right*3")
    page.goto(saved(home))
    expect(page.locator(".levels .name")).to_have_text([f"run{number}" for number in range(10)])
    page.click(".pager button:last-child")
    expect(page.locator(".levels .name")).to_have_text(["run10"])


@posix_only
def test_the_empty_page_names_its_home_and_gives_a_command_that_fills_it(page, tmp_path):
    home = tmp_path / "Ann's runs & more"
    with serving(home) as server:
        page.goto(server.url)
        expect(page.locator("#home")).to_have_text(str(home))
        subprocess.run(["sh", "-c", page.inner_text("#first-command")], check=True)
        expect(page.locator(".leaderboard .gauge b").first).to_have_text("100%")
