"""Each way into and out of a level, and the animations around them, on both channels."""

import pytest

from tests.baba.live.calls import baba, baba_json, best_route, cli, journal
from tests.standins.waiting import wait_until

WIN_FIRST = "up,right*3,down"


def ending(report):
    return report["stop_reason"], report["confirmed_steps"], report["remaining"]


def shown_level():
    return baba_json("app-status")["state_level"]


@pytest.mark.parametrize("on_the_map", [False, True])
def test_the_next_level_is_chosen_only_once_the_map_has_unlocked_it(start, computer, on_the_map):
    computer.save.write_text("[demo]\nhome=2\nPrevious=home\nleveltree=map\n", encoding="utf-8")
    computer.configure(title_card_seconds=1)
    start(level="home", unlock_animation=1.5, win_animation=0.5)
    baba("try-moves", "right*2")
    if on_the_map:
        wait_until(lambda: ("map",) in computer.told("start"))
    baba("record-pass")
    assert baba_json("navigate-next")["route"]["moves"] == "right,up,up,enter"
    assert computer.told("start") == [("home",), ("map",), ("first",)]
    assert not computer.told("too_early")


def test_the_title_card_is_waited_out_and_is_no_menu(computer):
    computer.install("bridge")
    computer.launch(level="yard", title_card=0.8)
    baba("restart-level")
    assert "menu" not in baba("read-state")
    assert ending(baba_json("try-moves", "restart,left")) == ("moves_finished", 2, "")
    assert computer.keys_played("yard") == ["left"]
    assert not computer.told("too_early")


@pytest.mark.parametrize("loads_at_once", [False, True])
def test_a_level_transform_is_an_outcome(start, home, loads_at_once):
    game = start(level="morph", loads_at_once=loads_at_once)
    report = baba_json("try-moves", "right,up")
    assert ending(report) == ("transform", 1, "up")
    assert (report["after"]["level"], report["completion_status"]) == ("map", 2)
    assert [event["outcome"] for event in journal(home, "move")] == ["transform"]
    assert not game.keys_played("map")
    assert baba_json("navigate-next")["target"]["level"] == "first"
    assert not journal(home, "external")
    cli("verify", "001_test")


@pytest.mark.parametrize("computer", ["official"], indirect=True)
def test_the_campaigns_transform(computer):
    computer.install("bridge")
    computer.launch(level="291level")
    route = ",".join(best_route("291level", "transform"))
    assert ending(baba_json("try-moves", route, "--assist", "bare")) == ("transform", 11, "")


@pytest.mark.parametrize("loads_at_once", [False, True])
def test_a_win_that_leaves_the_level_inside_its_turn_is_a_pass(computer, loads_at_once):
    computer.install("bridge")
    computer.launch(level="home", win_leaves_at_once=True, loads_at_once=loads_at_once)
    assert ending(baba_json("try-moves", "right*3")) == ("win", 2, "right")
    assert "score_steps=2 " in baba("record-pass")
    assert baba_json("navigate-next")["target"]["level"] == "first"
    cli("verify", "001_test")


@pytest.mark.parametrize(("level", "moves"), [("first", WIN_FIRST), ("home", "right*2")])
def test_a_missed_win_export_is_proved_only_by_a_change_in_the_save(
    computer, display, level, moves
):
    computer.install("codex")
    mod = computer.data / "Lua" / "codex_state_export.lua"
    silent = 'if last_command == "win" then return end sequence = sequence + 1'
    mod.write_text(mod.read_text("utf-8").replace("sequence = sequence + 1", silent), "utf-8")
    computer.launch(level=level, window=True)
    if level == "first":
        baba("try-moves", moves)
        assert "score_source=save_status_change" in baba("record-pass")
    else:
        assert ending(baba_json("try-moves", moves, code=1)) == ("unexpected_level_change", 2, "")
        baba("record-pass", code=1)


ENDINGS = [("finale", "right*2", "end"), ("curtain", "right", "done")]


@pytest.mark.parametrize(("level", "moves", "outcome"), ENDINGS)
def test_end_and_done_pass_a_level_outside_the_campaign(start, home, level, moves, outcome):
    start(level=level, win_animation=1)
    report = baba_json("try-moves", moves)
    assert (report["stop_reason"], report["next"]) == (outcome, "record_pass")
    baba("record-pass")
    assert not (home / "runs" / "001_test" / "differences").exists()
    cli("verify", "001_test")


@pytest.mark.parametrize("computer", ["campaign"], indirect=True)
@pytest.mark.parametrize(("level", "moves", "outcome"), ENDINGS)
def test_end_and_done_pass_nothing_in_the_campaign(computer, level, moves, outcome):
    official = "[general]\nname=Baba Is You\nstart=106level\n"
    (computer.data / "Worlds/baba/world_data.txt").write_text(official, encoding="utf-8")
    computer.install("bridge")
    computer.launch(level=level, win_animation=60)
    report = baba_json("try-moves", moves)
    assert (report["stop_reason"], report["completion_status"]) == (outcome, 2)
    assert ending(baba_json("try-moves", "left", code=1)) == ("level_ended", 0, "left")
    if outcome == "end":
        assert ending(baba_json("try-moves", "restart,right")) == ("moves_finished", 2, "")


def test_undo_is_read_whole_from_a_game_that_writes_its_save_on_each_store(computer, display, home):
    computer.install("agent")
    computer.launch(level="first", window=True, store_seconds=0.004)
    boards = []
    for moves in ("down,right,right", "down", "undo", "undo"):
        assert not any(
            key["blocked"] for key in baba_json("try-moves", moves, "--timeout", 30)["keys"]
        )
        boards.append(journal(home, "move")[-1]["state"])
    assert boards[2] == boards[0] != boards[3]
    assert not (home / "runs" / "001_test" / "differences").exists()
    assert not journal(home, "external")


@pytest.mark.parametrize("computer", ["official"], indirect=True)
def test_the_campaigns_second_top_map_can_be_left(start, computer):
    computer.save.write_text("[baba]\nPrevious=200level\nleveltree=200level\n", encoding="utf-8")
    start()
    for _ in range(2):
        baba("return-to-map")
        assert shown_level() == "106level"
    assert computer.told("start") == [("200level",), ("106level",)]


@pytest.mark.parametrize("mod", ["bridge", "agent"])
def test_one_of_several_stacked_icons_is_chosen_in_the_games_menu(computer, display, mod):
    computer.install(mod)
    computer.launch(level="stack", window=True)
    baba("navigate-next", "cove")
    baba("return-to-map")
    baba("try-moves", "enter")
    assert computer.told("start") == [("stack",), ("cove",), ("stack",), ("home",)]
