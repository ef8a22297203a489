"""What can go wrong in a running game: each gives a clear report and a true count."""

import json
import os
import random
import signal
from pathlib import Path

import pytest

from puzzlehand.desktop.mover import sole_mover
from tests.baba.live.calls import baba, baba_json, cell_of, cli, journal
from tests.standins.waiting import wait_until

SOAK_KEYS = int(os.environ.get("SOAK_KEYS", "12"))
"""200 is the full test: about a minute a channel, and with the game's own key repeat."""


def total_steps():
    baba("read-state", "--ignore-loop-guard")
    return sum(level["total_steps"] for level in baba_json("show-score")["levels"])


def test_no_key_is_lost_or_doubled_by_slow_turns_and_torn_writes(start, home):
    repeat = {"repeat_frames": 10} if "SOAK_KEYS" in os.environ else {}
    game = start(level="yard", turn_delay=(0.01, 0.5), torn_writes=True, **repeat)
    keys = random.Random(5).choices(["right", "up", "left", "down"], k=SOAK_KEYS)
    played = baba("try-moves", ",".join(keys), "--timeout", 20)
    assert f"phase=completed confirmed_steps={SOAK_KEYS}" in played
    assert "notice=" not in played
    assert game.keys_played("yard") == keys
    assert [event["move"] for event in journal(home, "move")] == keys
    assert total_steps() == SOAK_KEYS


def test_the_game_is_killed_in_mid_batch(start, home):
    game = start(level="yard", die_on_turn=3)
    report = baba("try-moves", "left,right,left,right", "--timeout", 1.5, code=1)
    assert "reason=game_not_running" in report
    assert "Keys confirmed: 2 of 4" in report
    assert game.keys_played("yard") == ["left", "right"]
    assert "reason=game_not_running" in baba("try-moves", "left", code=1)

    start(level="yard")
    assert "external: the level started again" in baba("try-moves", "up")
    assert total_steps() == 3


def test_an_open_pause_menu(start, home):
    game = start(level="yard")
    baba("try-moves", "left")
    game.press("Escape")
    report = baba(
        "try-moves", "right,right", "--timeout", 0.5 if not start.uses_bridge else 9, code=1
    )
    assert "Keys confirmed: 0 of 2" in report
    assert ("pause menu is open" if start.uses_bridge else "Close any menu") in report
    game.press("Escape")
    baba("try-moves", "up")
    assert game.keys_played("yard") == ["left", "up"]
    assert total_steps() == 2
    assert not journal(home, "external")


def test_someone_elses_key_between_calls_is_counted_and_leaves_the_pass_unverified(start):
    game = start(level="first", win_animation=0.5)
    baba("try-moves", "left")
    game.press("Left")  # blocked, so the board is as it was
    wait_until(lambda: "turn=2" in baba("app-status"))
    assert "external: the game took an input that was not ours" in baba("try-moves", "up")
    baba("try-moves", "right*3,down")
    recorded = baba("record-pass")
    assert "score_steps=7 total_steps=7" in recorded
    assert "unverified" in recorded
    assert "unconfirmed=demo/first: the game took an input" in cli("verify", "001_test", code=1)


def test_someone_elses_key_in_mid_batch_stops_it(start):
    game = start(level="yard", meddle_after_turn=2)
    report = baba_json("try-moves", "left,right,left,right,left,right", code=1)
    assert report["stop_reason"] in ("live_state_drift", "unexpected_turn_delta")
    assert report["confirmed_steps"] <= 2
    assert game.keys_played("yard")[:3] == ["left", "right", "idle"]
    wait_until(lambda: total_steps() == len(game.keys_played("yard")))


def test_someone_elses_restart_begins_a_new_attempt(computer, home):
    computer.install("bridge")
    computer.set_game_settings("[settings]\nrestartask=1\n")
    computer.launch(level="home")
    baba("try-moves", "left")
    computer.press("r")
    assert "external: the level started again" in baba("try-moves", "right*2")
    assert "score_steps=2 total_steps=3" in baba("record-pass")


def test_a_level_found_in_play_has_the_games_count(computer):
    computer.install("bridge")
    computer.launch(level="home")
    computer.press("Right")
    assert "already in play" in baba("try-moves", "right")
    assert "score_steps=2 total_steps=2" in (recorded := baba("record-pass"))
    assert "unverified" in recorded


def test_turns_from_before_the_run_are_not_in_its_total(computer):
    computer.install("bridge")
    computer.launch(level="home")
    computer.press("Left")
    baba("try-moves", "restart,right,right")
    assert "score_steps=2 total_steps=2" in (recorded := baba("record-pass"))
    assert "unverified" not in recorded


def test_a_key_that_times_out_is_withdrawn_and_never_resent(computer, home):
    computer.install("bridge")
    computer.launch(level="yard", turn_delay=(2, 2))
    report = baba("try-moves", "left,left", "--timeout", 1, code=1)
    assert "reason=state_unchanged" in report
    assert "Keys confirmed: 0 of 2" in report
    assert not (computer.data / "Languages" / "puzzlehand" / "request.lua").exists()
    assert "external: 'left' was never confirmed" in baba("read-state", "--timeout", 20)
    assert computer.keys_played("yard") == ["left"]
    assert total_steps() == 1


def test_a_frozen_game_is_told_from_a_closed_one(computer):
    computer.install("bridge")
    computer.launch(level="yard")
    computer.send_signal(signal.SIGSTOP)
    assert "the bridge mod did not answer" in baba("read-state", "--timeout", 0.1, code=1)


def test_a_planted_rule_difference_is_reported_saved_and_believed(start, computer):
    start(level="first", slippery=True, win_animation=0.5)
    report = baba("try-moves", "up,down,wait")
    (line,) = (line for line in report.splitlines() if "simulator_differs" in line)
    assert "after down: the game has baba,1,4,3 where the simulator has baba,1,3,3" in line
    assert cell_of("baba") == (1, 4)
    case = json.loads(Path(line.partition("Saved ")[2]).read_text(encoding="utf-8"))
    level = computer.data / "Worlds" / "demo" / "first.l"
    assert json.loads(cli("replay", level, case["route"], "--json"))["steps"] == 2

    # Off the simulator's path, undo is no difference, and a case brings its own board.
    report = baba("try-moves", "undo,down,up")
    (line,) = (line for line in report.splitlines() if "simulator_differs" in line)
    assert json.loads(cli("replay", line.partition("Saved ")[2], "D", "--json"))["steps"] == 1
    baba("try-moves", "right*3,up")
    assert "score_steps=9" in baba("record-pass")
    assert "the simulator disagrees on the board after 'down'" in cli("verify", "001_test", code=1)


def test_turns_that_a_level_plays_by_itself_are_external(start):
    game = start(level="yard", auto_seconds=0.25)
    baba("try-moves", "left", "--timeout", 20)
    wait_until(lambda: "left" in game.keys_played("yard"))
    wait_until(lambda: "LEVEL IS AUTO" in baba("read-state", "--ignore-loop-guard"))


def test_one_mover_at_a_time(computer):
    computer.install("bridge")
    computer.launch(level="yard")
    with sole_mover(computer.save_dir):
        assert "reason=execution_busy" in baba("try-moves", "left", code=1)
        assert "level=demo/yard" in baba("read-state")
    assert not computer.told("turn")


@pytest.mark.parametrize("tool", ["try-moves", "send-keys"])
def test_no_key_goes_to_another_window(computer, display, tool):
    from tests.standins.window import GameWindow

    computer.install("agent")
    computer.launch(level="yard", window=True)
    editor = GameWindow("Editor")
    report = baba(tool, "left,left", "--no-activate", code=1)
    assert "reason=window_unfocused" in report
    assert "0 of 2" in report
    assert editor.sample() == []
    baba(tool, "left")
    wait_until(lambda: computer.keys_played("yard") == ["left"])
