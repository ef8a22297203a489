import base64
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from puzzlehand.art.colours import THEMES, channels
from tests.playing import write_pack
from tests.viewer.browser.looking import board, expect_whole, saved
from tests.viewer.sample_runs import DECORATED, FULL_SIZE, HOSTILE, benched, played, serving


def test_the_board_fills_a_stream_beside_the_rules_the_score_and_the_latest_note(page, home):
    level = FULL_SIZE.replace("baba .", "baba flag")
    agent = played(home, "one", "right", pack=write_pack(home.parent / "pack", a=(level, 1)))
    with serving(home) as server:
        page.goto(server.url + "#stream=one")
        agent.record_pass(note=HOSTILE)
        expect(page.locator(".thought p")).to_have_text(HOSTILE)
        expect(page.locator("#score")).to_have_text("solved 1/1efficiency 1.00")
        for width, height in ((1280, 720), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function(
                "() => document.querySelector('canvas').height > 0.77 * innerHeight"
            )
            box = page.locator("canvas").bounding_box()
            assert box["width"] * box["height"] > 0.6 * width * height
            expect_whole(page.locator("canvas, .rules li, .thought p, #score, #figures"))


def test_a_stream_is_cropped_to_what_matters(page, home):
    played(home, "one", "left", pack=write_pack(home.parent / "pack", a=DECORATED))
    page.goto(saved(home) + "#stream=one")
    box = page.locator("canvas").bounding_box()
    assert box["width"] / box["height"] == pytest.approx(5 / 4)


@pytest.mark.parametrize("theme", THEMES)
def test_decoration_recedes_and_the_player_stands_out(page, home, theme):
    played(home, "one", "left", pack=write_pack(home.parent / "pack", a=DECORATED))
    page.goto(f"{saved(home)}?theme={theme}#stream=one")
    expect(page.locator("canvas")).to_be_visible()
    image = Image.open(io.BytesIO(base64.b64decode(board(page).partition(",")[2])))

    def contrast(x, y):
        """Of a point, given in cells from the crop's corner, with the floor."""
        colour = image.getpixel((int(x * image.width / 5), int(y * image.height / 4)))
        floor = channels(THEMES[theme].floor)
        return max(abs(ours - theirs) for ours, theirs in zip(colour, floor, strict=False))

    assert 0 < contrast(1.5, 2.5) < 40  # the tile
    assert contrast(0.5, 3.03) > 150  # the ring under the player


def test_snowman_has_a_legend(page, home):
    benched("best", "solver")
    url = saved(home)
    for view in ("run", "stream"):
        page.goto(f"{url}#{view}=best")
        expect(page.locator(".legend li")).to_contain_text(["player", "small ball", "snowman"])
        expect_whole(page.locator(".legend li"))
