import json
import shutil
import threading
from urllib.parse import quote

import pytest
from PIL import Image
from playwright.sync_api import expect

from puzzlehand.runs.events import Usage
from puzzlehand.runs.transcript import Entry, append_transcript
from puzzlehand.viewer import routes
from puzzlehand.viewer.chunks import CHUNK_LENGTH
from puzzlehand.viewer.gif_process import gif_messages
from tests.playing import write_pack
from tests.viewer.browser.looking import PHONE, board, expect_whole, press, saved, stop_the_clock
from tests.viewer.sample_runs import (
    FULL_SIZE,
    HOSTILE,
    benched,
    on_level_b,
    played,
    serving,
    small_pack,
)


def test_a_saved_page_fetches_nothing_and_keeps_hostile_text_as_text(page, home):
    agent = played(home, "one", pack=small_pack(home, HOSTILE))
    agent.record_pass(note=HOSTILE)
    run_id = "__proto__&run=#'%41 &lt;b&gt;"
    (home / "runs" / "one").rename(home / "runs" / run_id)
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    page.goto(url := saved(home))
    expect(page.locator(".leaderboard .name")).to_have_text(run_id)
    expect(page.locator(".levels tbody th").first).to_have_text(f"a · {HOSTILE}")
    assert page.locator("#view img").count() == 0
    page.click(".trial.solved")
    expect(page.locator(".about h2")).to_have_text(run_id)
    expect(page.locator(".arguments").last).to_have_text(f"note {HOSTILE}")
    expect(page.locator("#level")).to_contain_text(HOSTILE)
    assert page.locator("#view img").count() == 0
    page.goto(f"{url}#run={quote(HOSTILE)}")
    expect(page.locator(".empty")).to_contain_text(HOSTILE)
    assert requests == [url]


def test_beside_the_board_are_the_thoughts_the_replies_the_refusals_and_the_cost(page, home):
    agent = played(home, "one", "right")
    usage = Usage(input_tokens=1200, output_tokens=300, cost_usd=0.25)
    entries = [Entry("reasoning", HOSTILE, usage=usage), Entry("call", tool="search_route")]
    append_transcript(home / "runs" / "one", entries)
    refusal = agent.search_route().text.removeprefix("error: ")
    with serving(home) as server:
        page.goto(server.url + "#run=one&frame=1")
        expect(page.locator(".current .reply")).to_contain_text("turn=1")
        expect(page.locator("#usage")).to_be_empty()
        page.keyboard.press("ArrowDown")
        expect(page.locator(".current.refused .reply")).to_contain_text(refusal)
        expect(page.locator(".current .said")).to_have_text(f"reasoning {HOSTILE}")
        expect(page.locator("#usage")).to_have_text("so far: tokens 1.5K$0.25")
        page.click("#stream")
        expect(page.locator(".thought p")).to_have_text(HOSTILE)
        assert page.locator("#view img").count() == 0


def test_keys_and_scrubber_move_the_board_the_rules_and_the_calls(page, home):
    agent = played(home, "one", assist="guided")
    agent.navigate_next()
    agent.check_moves(moves="left", expect_rule_added=["flag is win"])
    agent.check_moves(moves="right", expect_rule_added=["flag is you"])

    page.goto(saved(home) + "#run=one&level=b")
    expect(page.locator(".rules li")).to_have_text(["BABA IS YOU"])
    start = board(page)
    press(page, "ArrowRight", "1 / 2")
    expect(page.locator(".rules .made")).to_have_text("FLAG IS WIN")
    expect(page.locator(".call.current")).to_contain_text("check passed")
    assert board(page) != start
    press(page, "ArrowDown", "2 / 2")
    expect(page.locator(".call.current .missing")).to_have_text("rule_added:flag is you")
    page.locator("input[type=range]").fill("4")
    expect(page.locator("#position")).to_have_text("0 / 2")
    assert board(page) == start
    press(page, "ArrowLeft", "3 / 3")
    expect(page.locator("#figures")).to_contain_text("solved")

    light = board(page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert board(page) != light


def test_the_first_frame_of_a_chunk_is_told_against_the_frame_before(page, home):
    on_level_b(home, f"wait*{2 * CHUNK_LENGTH - 1},left")
    url = saved(home)
    page.goto(f"{url}#run=one&frame={2 * CHUNK_LENGTH}")
    expect(page.locator(".rules .made")).to_have_text("FLAG IS WIN")
    page.goto(f"{url}#run=one&frame={CHUNK_LENGTH}")
    expect(page.locator(".action")).to_have_text("wait (no change)")


def test_the_slider_marks_rule_changes_undos_and_restarts(page, home, monkeypatch):
    monkeypatch.setattr(routes, "_FRAMES_AN_ANSWER", 3)
    agent = on_level_b(home, "wait*2,left,undo,wait")
    with serving(home) as server:
        page.goto(server.url + "#run=one")
        expect(page.locator(".landmark")).to_have_count(3)
        agent.restart_level()
        expect(page.locator(".landmark")).to_have_count(4)
        assert page.locator(".landmark").evaluate_all("marks => marks.map((it) => it.title)") == [
            "Move 3: rule change",
            "Move 4: undo",
            "Move 4: rule change",
            "Move 6: restart",
        ]
        press(page, "]", "3 / 6")
        page.click(".landmark.restart")
        expect(page.locator("#position")).to_have_text("6 / 6")
        press(page, "[", "4 / 6")


def test_the_address_keeps_up_during_play(page, home):
    played(home, "one", "RL" * 50)
    stop_the_clock(page)
    page.goto(saved(home) + "#run=one")
    page.click("#play")
    page.clock.run_for(3000)
    expect(page.locator("#play")).to_have_text("Pause")
    shown = int(page.inner_text("#position").split()[0])
    linked = int(page.evaluate("location.hash").rpartition("=")[2])
    assert 10 < shown - 2 <= linked <= shown


def test_a_key_does_not_do_what_was_not_meant(page, home):
    played(home, "one", "RL" * 5)
    page.goto(saved(home) + "#run=one&frame=4")
    page.focus("#forward")
    press(page, " ", "5 / 10")
    expect(page.locator("#play")).to_have_text("Play")
    for key in ("PageDown", "PageUp"):  # there is no other level
        page.keyboard.press(key)
    press(page, "ArrowRight", "6 / 10")


def test_a_bench_opens_by_its_id_and_its_repeats_have_names_of_their_own(page, home):
    benched("best", "solver", "--repeats", "2")
    with serving(home) as server:
        for url in (server.url, saved(home)):
            page.goto(url + "#run=best")
            expect(page.locator(".about h2")).to_contain_text("best.01.1")
            expect(page.locator("#level option")).to_have_count(4)
            assert len(set(page.locator("#level option").all_text_contents())) == 4
            page.keyboard.press("PageDown")
            expect(page.locator(".about h2")).to_contain_text("best.01.2")
            page.go_back()
            expect(page.locator(".about h2")).to_contain_text("best.01.1")


def test_a_run_that_is_gone_is_said_to_be(page, home):
    played(home, "one")
    with serving(home) as server:
        page.goto(server.url + "#run=one")
        expect(page.locator("#position")).to_have_text("0 / 3")
        shutil.rmtree(home / "runs" / "one")
        expect(page.locator(".notice")).to_contain_text("There is no run 'one'")
        page.reload()
        expect(page.locator(".notice")).to_contain_text("There is no run 'one'")


def test_a_gif_tells_its_progress_and_what_it_skipped_and_stalls_nobody(page, home, monkeypatch):
    played(home, "one", "RL" * 20)
    go_on = threading.Event()

    def held_at_half(request):
        yield b'{"done": 1, "total": 2}\n'
        go_on.wait()
        *_, made = gif_messages(request)
        yield (
            json.dumps(json.loads(made) | {"skipping": "It shows one move in 2."}).encode() + b"\n"
        )

    monkeypatch.setattr(routes, "gif_messages", held_at_half)
    with serving(home) as server, page.expect_download() as download:
        try:
            page.goto(server.url + "#run=one")
            page.click("#gif")
            expect(page.locator("#gif-status")).to_have_text("Making the GIF: 50%")
            assert page.request.get(server.url + "chunk?run=one").ok
        finally:
            go_on.set()
        expect(page.locator("#gif-status")).to_have_text("Saved one-a.gif. It shows one move in 2.")
    assert download.value.suggested_filename == "one-a.gif"
    with Image.open(download.value.path()) as image:
        assert image.n_frames == 41


def test_on_a_phone_a_full_size_board_opens_in_sight_readable_and_zooms(page, home):
    levels = {f"{number:02}": FULL_SIZE for number in range(30)}
    played(home, "one", "left", pack=write_pack(home.parent / "pack", **levels))
    page.set_viewport_size(PHONE)
    page.goto(saved(home))
    link = page.locator(".trial.unsolved")
    link.evaluate("link => { scrollTo(0, 600); link.click(); }")
    expect_whole(page.locator(".stage, .controls, #theme"))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    def cell():
        return page.locator("canvas").bounding_box()["width"] / 35.6

    assert cell() >= 24
    # The player is in the far corner.
    assert page.locator(".scroll").evaluate("it => it.scrollLeft + it.clientWidth") > 30 * cell()
    page.click("#zoom-fit")
    expect(page.locator("canvas")).to_be_in_viewport(ratio=0.99)
    fitted = cell()
    page.click("#zoom-in")
    assert cell() > 1.2 * fitted


@pytest.mark.parametrize("query", ["", "?theme=dark"])
def test_a_chosen_theme_outlasts_a_reload_and_a_change_of_the_system(page, home, query):
    def expect_theme(theme):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            page.evaluate("new Promise((drawn) => requestAnimationFrame(drawn))")
            assert page.get_attribute("html", "data-theme") == theme

    with serving(home) as server:
        page.goto(server.url + query)
        if query:
            expect_theme("dark")
        page.click("#theme")
        page.reload()
        expect_theme("light" if query else "dark")
