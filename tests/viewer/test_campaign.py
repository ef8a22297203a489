import pytest
from msgspec.structs import replace

from puzzlehand.backends.campaign import Achievements
from puzzlehand.runs.events import Progressed
from puzzlehand.viewer.campaign import history
from puzzlehand.viewer.chunks import chunks, outline
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.tiles import Tiles
from tests.viewer.sample_runs import campaign_played, played, rewrite


@pytest.fixture
def run(home):
    campaign_played(home)
    return Library(home).run("one")


def test_the_history_has_each_attempt_and_what_had_been_achieved(run):
    found = history(run)
    assert [
        (found.places[it.place].level, it.steps, it.run_steps, it.passed, it.achieved.wins)
        for it in found.attempts
    ] == [
        ("top", 0, 0, False, 0),
        ("a", 1, 1, False, 0),
        ("a", 1, 2, True, 0),
        ("top", 0, 2, False, 1),
    ]
    assert (found.attempts[2].total_steps, outline(run).totals) == (2, Achievements(3))
    (chunk,) = chunks(run, Tiles())
    assert [it.achieved.wins for it in chunk.frames if it.achieved] == [0, 1]


def test_a_map_is_drawn_as_it_was_at_each_frame_in_any_order(run):
    def details(number):
        (drawn,) = run.draw(range(number, number + 1))
        looks = (look for tile in drawn.scene.tiles.values() for look in tile)
        return {look.leads_to: look.detail for look in looks if look.detail}

    after_the_win = {
        "a": "Aye, completed",
        "b": "open",
        "c": "open",
        None: "needs 2 levels won, and there are 1",
    }
    last = len(run.timeline.frames) - 1
    assert details(last) == after_the_win
    assert details(0) == {"a": "Aye, open"}
    assert details(last - 1) == {}  # the winning move, on the level
    assert details(last) == after_the_win


def test_a_run_that_is_no_campaign_has_no_history(home):
    played(home, "one")
    run = Library(home).run("one")
    assert (history(run), outline(run).totals) == (None, None)


def test_a_campaign_whose_first_progress_is_false_is_listed_as_not_scored(home):
    def with_a_win(event):
        return replace(event, achieved=Achievements(1)) if isinstance(event, Progressed) else event

    campaign_played(home)
    rewrite(home / "runs" / "one", with_a_win)
    standings = Library(home).standings()
    assert standings.groups == []
    assert "line 2: the simulator disagrees on the progress" in standings.faults[0].message
