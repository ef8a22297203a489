"""Snowman's tools on the simulator, and read_state on the real game's files."""

import json

import pytest

import puzzlehand
from puzzlehand.core.errors import Refusal
from puzzlehand.runs.workspace import Workspace
from puzzlehand.snowman.levels.garden import Garden
from puzzlehand.snowman.plugin import SNOWMAN
from puzzlehand.tools.dispatch import call_tool
from tests.playing import Agent
from tests.snowman.saves import saved_room, write_garden, write_save

COMPACT_FIELDS = {
    *("timestamp", "level", "level_name", "player", "reset_spawn", "current_completed"),
    *("completed_count", "snowmen", "current_objects", "initial_player", "initial_balls"),
    *("target_snowmen", "level_exits", "state_notes", "static_marker_overlaps", "dead_state"),
    *("agent_guidance", "map_overlay"),
}
FULL_FIELDS = {"version", "layout_coord", "completed_levels", "entities", "prompt_history", "grid"}


def text(tool, **arguments):
    return call_tool(Workspace(SNOWMAN), tool, arguments).render()


def data(tool, **arguments):
    return json.loads(text(tool, raw_json=True, **arguments))


@pytest.fixture
def resources(tmp_path):
    return write_garden(tmp_path / "resources")


@pytest.fixture
def garden_run(resources, monkeypatch):
    monkeypatch.setenv("PUZZLEHAND_PACK", str(resources / "levels.txt"))
    text("read_state")


@pytest.fixture
def files(resources, tmp_path):
    """read_state's arguments for a save in which these routes were played, the last one now."""

    def after(routes):
        garden = Garden(resources / "levels.txt")
        rooms = {str(n): saved_room(garden.load(str(n)), route) for n, route in routes.items()}
        save = write_save(tmp_path / "progress.json", list(routes)[-1], rooms)
        return {"progress": str(save), "resources": str(resources)}

    return after


@pytest.mark.parametrize("on_files", [False, True])
def test_read_state_has_the_originals_fields(files, on_files):
    source = files({0: ""}) if on_files else {}
    full, compact = data("read_state", **source), data("read_state", compact=True, **source)
    assert full.keys() >= COMPACT_FIELDS | FULL_FIELDS
    assert compact.keys() >= COMPACT_FIELDS
    assert not compact.keys() & FULL_FIELDS
    assert not data("read_state", no_grid=True, **source).keys() & {"grid", "map_overlay"}
    assert full["backend"] == ("live" if on_files else "sim")


def test_the_overlay_of_a_save_is_the_true_board(files):
    state = data("read_state", **files({0: "UR"}))
    assert state["map_overlay"][2:4] == ["#'Pm'l#", "#''s''#"]
    assert state["grid"][2:4] == ["#'1.'4#", "#q'1''#"]
    assert state["current_objects"] == [{"id": "3", "type": "medium", "x": 3, "y": 2}]
    assert [(ball["type"], ball["x"]) for ball in state["untouched_balls"]] == [
        ("large", 5),
        ("small", 3),
    ]
    assert (state["player"], state["reset_spawn"]) == ([2, 2], [1, 3])
    (overlap,) = state["static_marker_overlaps"]
    assert (overlap["kind"], overlap["label"]) == ("player_on_static_marker_cell", "small")
    assert state["dead_state"]["inventory"]["counts"] == {"small": 1, "medium": 1, "large": 1}


def test_the_compact_text_of_a_save(files):
    shown = text("read_state", compact=True, explain=True, **files({0: "UR"})).splitlines()
    assert shown[:2] == [
        "level=0 name=Ada completed=False timestamp=1700000000000",
        "player=2,2 reset_spawn=1,3",
    ]
    assert "dead_state: status=ok confidence=none remaining=1 action=continue" in shown
    assert "  closed_until_completion left at 0,3 stand=1,3 kind=entrance_gate" in shown
    assert "  marker=4 label=large stack=large at 5,2" in shown
    assert [line for line in shown if line.endswith(":")] == [
        *("map_overlay:", "level_exits:", "current_objects:", "untouched_balls:"),
        *("static_initial_balls:", "static_marker_overlaps:", "agent_guidance:", "notes:"),
    ]


def test_a_complete_room_shows_its_open_exits_and_other_rooms_can_be_read(files):
    source = files({2: "ULRR", 0: ""})
    assert data("read_state", **source)["completed_levels"] == [2]
    state = data("read_state", level=2, **source)
    assert (state["level"], state["current_completed"]) == (2, True)
    assert state["map_overlay"][1:3] == ["##E'###", "#N''PN#"]
    assert state["grid"][0] == "xx###xx"
    assert state["level_exits"][0] | {"note": ""} == {
        "kind": "entrance_arch",
        "status": "open",
        "x": 2,
        "y": 1,
        "note": "",
        "global_x": 16,
        "global_y": -6,
        "side": "top",
        "move": "up",
        "stand": [2, 2],
    }
    assert "stand on 2,2 and press up" in state["agent_guidance"][0]


def test_an_ambiguous_save_shows_each_board(files):
    source = files({2: "ULD"})
    state = data("read_state", **source)
    assert state["ambiguous"]
    assert [board[2] for board in state["possible_boards"]] == ["#7''16#", "#71''6#"]
    assert "or_board_2:" in text("read_state", **source)


def test_missing_game_files_are_named(files, resources):
    source = files({0: ""})
    (resources / "layout.txt").unlink()
    assert "warning=There is no layout.txt" in text("read_state", **source)
    (resources / "levels.txt").unlink()
    assert "There is no levels.txt" in text("read_state", **source)


def test_reading_files_begins_no_run(files, home):
    text("read_state", **files({0: ""}))
    assert not home.exists()


@pytest.mark.usefixtures("garden_run")
class TestOnTheSimulator:
    def test_send_keys_reports_blocked_keys_balls_and_snow(self):
        shown = text("send_keys", moves="left, UP e").splitlines()
        assert shown[:5] == [
            "moves=left,up,right",
            "blocked=key 1 left: a wall is in the way",
            "player: 1,3 -> 2,2",
            "object 2: small 2,2 -> medium 3,2",
            "snow_cleared: 3,2",
        ]
        assert "  y2 #'Pm'l#" in shown

    def test_observe_reports_each_key(self):
        shown = text("send_keys", moves="u,rt,z,h", observe=True)
        assert shown.splitlines()[1] == "before:"
        assert (
            "after[3] move=undo:\n"
            "  player: 2,2 -> 1,2\n"
            "  object 2: medium 3,2 -> small 2,2\n"
            "  snow_restored: 3,2\n"
            "after[4] move=left:\n"
            "  blocked: a wall is in the way\n"
            "  no saved state change\n"
        ) in shown

    def test_keys_that_cancel_out_are_not_called_blocked(self):
        shown = text("send_keys", moves="up,down")
        assert "no saved state change\nhint: the board is as it was" in shown
        assert "blocked" not in shown
        assert data("send_keys", moves="up,right,undo", observe=True)["changes"]["balls"] == []

    def test_a_lone_r_resets(self):
        text("send_keys", moves="up,right")
        assert data("send_keys", moves="r")["state"]["player"] == [1, 3]

    @pytest.mark.parametrize(
        "moves", ["up,a", "up,left*0", "up,r*2", "u,r", "up,space", "up*10001"]
    )
    def test_a_bad_list_moves_nothing(self, moves):
        with pytest.raises(puzzlehand.Error, match="Nothing moved"):
            text("send_keys", moves=moves)
        assert data("read_state")["player"] == [1, 3]

    def test_a_win_ends_the_list_and_is_scored(self):
        text("navigate_next", target="Bo & Cy")
        reply = data("send_keys", moves="up,left,right*2,down")
        assert (reply["stop_reason"], reply["remaining"]) == ("win", "down")
        assert reply["state"]["completed_count"] == 1
        assert data("record_pass")["score_steps"] == 4

    def test_another_room_is_shown_as_it_starts(self):
        text("send_keys", moves="up")
        assert data("read_state", level="2")["level_name"] == "Bo & Cy"
        assert data("read_state", level="0")["player"] == [1, 2]


def test_dry_run_spells_out_every_name_and_plays_nothing(home):
    spellings = "l h west e east rt rgt d s j south u w k north z restart space return q,esc*2"
    assert text("send_keys", moves=spellings, dry_run=True) == "moves=" + ",".join(
        ["left"] * 3
        + ["right"] * 4
        + ["down"] * 4
        + ["up"] * 4
        + ["undo", "reset", "confirm", "enter"]
        + ["escape"] * 3
    )
    assert not home.exists()


@pytest.mark.parametrize(("assist", "undo_count"), [(None, None), ("guided", 2)])
def test_only_a_guided_run_is_told_how_far_to_undo(assist, undo_count):
    text("navigate_next", target="03", assist=assist)
    verdict = data("send_keys", moves="right,up")["state"]["dead_state"]
    assert (verdict["status"], verdict["undo_count"]) == ("likely_unwinnable", undo_count)


def test_the_solver_is_closed_below_its_assist_level():
    with pytest.raises(Refusal, match="fixed to bare"):
        text("solve")
    assert data("solve", run_id="helped", assist="solver", optimal="moves")["route"] == "RRR"


def test_the_config_is_created_where_the_variable_says(tmp_path, monkeypatch):
    path = tmp_path / "mine.json"
    monkeypatch.setenv("SNOWMAN_CONFIG", str(path))
    assert data("config_status", create=True)["config_path"] == str(path)
    config = json.loads(path.read_text(encoding="utf-8"))
    assert config.keys() >= {"game_app", "save_dir", "app_name", "input_delay", "hold_ms"}
    assert (config["backend"], config["pre_delay"]) == ("live", 0.8)


def test_a_picture_is_sent_only_on_request():
    workspace = Workspace(SNOWMAN)
    assert call_tool(workspace, "read_state", {}).report.png() is None
    assert call_tool(workspace, "read_state", {"image": True}).report.png().startswith(b"\x89PNG")


def test_every_map_tells_of_snow_under_the_player():
    assert "P stands on snow" not in text("start_benchmark")
    assert "P stands on snow" in text("navigate_next", target="04")
    assert "P stands on snow" in text("send_keys", moves="up")


def test_a_key_that_the_simulator_lacks_is_refused_with_those_that_work():
    agent = Agent("snowman")
    keys = agent.send_keys(moves="esc").text.partition("Its keys are: ")[2].rstrip(".\n")
    assert agent.send_keys(moves=keys).exit_code == 0


def test_staying_in_a_room_names_the_others():
    agent = Agent("snowman")
    agent.send_keys(moves="right")
    assert "to skip it, give a target: 02, 03" in agent.navigate_next()
