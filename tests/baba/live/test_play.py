"""Whole plays against the stand-in game, through each channel."""

import asyncio
import os
import re
import sys

import pytest

from tests.baba.live.calls import baba, baba_json, best_route, cell_of, cli, contents, journal
from tests.standins.waiting import wait_until

WIN_FIRST = "up,right*3,down"


@pytest.mark.parametrize("computer", ["official"], indirect=True)
def test_an_mcp_client_goes_from_the_map_into_1level_and_wins(start, home):
    from mcp import Client, StdioServerParameters, stdio_client

    game = start(win_animation=0.5)
    route = ",".join(best_route("1level"))
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "puzzlehand", "mcp", "baba"], env=dict(os.environ)
    )

    async def play():
        async with Client(stdio_client(server)) as client:

            async def call(name, **arguments):
                result = await client.call_tool(name, arguments)
                assert not result.is_error, result.content[0].text
                return result.content[0].text

            assert "== Map detected ==" in await call("start_benchmark")
            assert "route_moves=right,up,up,enter" in await call("suggest_next_action")
            arrival = await call("navigate_next")
            assert "moves=right,up,up,enter" in arrival
            assert "backend=live level=baba/1level" in arrival
            await call("start_benchmark")
            moves = route
            while "next=record_pass" not in (played := await call("try_moves", moves=moves)):
                moves = played.partition(" remaining=")[2].split()[0]
            assert "simulator_differs" not in played
            return await call("record_pass")

    recorded = asyncio.run(play())
    evidence = "bridge_win_hook" if start.uses_bridge else "(exporter_win_event|save_status_change)"
    assert re.search(f"score_steps=19 total_steps=19 .*score_source={evidence}", recorded)
    assert game.keys_played("106level") == ["right", "up", "up"]
    assert game.keys_played("1level") == route.split(",")
    assert not game.told("swallowed")
    assert "verify=ok" in cli("verify", "001_test")


def test_undo_restart_leave_and_a_win_are_scored_as_on_the_simulator(start, home):
    game = start(win_animation=0.5)
    assert "moves=right,up,up,enter" in baba("map-route")
    baba("try-moves", "right,up,up,enter")
    assert "completion_status=first=2" in baba("try-moves", "right")
    assert "nothing to undo" in baba("try-moves", "undo,undo", "--allow-multi-step")
    assert cell_of("rock") == (2, 3)
    assert "blocked=" in baba("try-moves", "left")
    baba("restart-level")
    baba("try-moves", "wait")
    assert "level=demo/map" in baba("return-to-map")
    assert "rules=baba is you" in baba("map-route", "the first", "--execute")
    assert "next=record_pass" in baba("try-moves", WIN_FIRST + ",left")

    assert "moves=right,enter\nskipped_unreachable=far\n" in baba("navigate-next")
    assert "score_steps=5 total_steps=8" in baba("record-pass")
    assert len([key for key in game.keys_played("first") if key != "undo"]) == 8
    assert not journal(home, "external")
    assert "verify=ok" in cli("verify", "001_test")
    assert [level["level"] for level in baba_json("show-score")["levels"]] == ["first", "yard"]


def test_the_view_is_the_simulators(start, computer):
    start(level="yard")
    pack = ["--backend", "sim", "--run-id", "sim", "--pack", computer.data / "Worlds" / "demo"]
    baba("navigate-next", "yard", *pack)
    views = []
    for flags in ([], pack):
        baba("try-moves", "right,right", *flags)
        view = baba("read-state", "--ignore-loop-guard", *flags)
        views.append(view.partition("Rules:")[2].partition("Meanings:")[0].strip())
    assert views[0] == views[1]
    assert "keke on rock is stop" in views[0]


def test_a_sub_map_is_entered_and_left_but_never_scored(start):
    game = start()
    arrival = baba("navigate-next", "isle")
    assert "level=demo/isle" in arrival
    assert "the cove" in arrival
    assert "Decoration" not in arrival
    assert "next=navigate_next" in arrival
    assert "== Map detected ==" in baba("start-benchmark")
    assert "no new win" in baba("record-pass", code=1)
    for _ in range(2):
        assert "level=demo/map" in baba("return-to-map")
    assert game.told("start") == [("map",), ("isle",), ("map",)]
    assert baba_json("show-score")["levels"] == []


def test_a_level_completed_on_an_earlier_day_needs_a_new_win(start):
    start(level="home", win_animation=2)
    assert "completion_status=home=2" in baba("try-moves", "right")
    assert "no new win" in baba("record-pass", code=1)
    baba("try-moves", "right")
    assert "reason=level_already_complete" in baba("try-moves", "left", code=1)
    assert "score_steps=2" in baba("record-pass")


def test_a_won_level_can_be_played_again(computer):
    computer.install("bridge")
    computer.launch(level="first", win_animation=0.3)
    baba("try-moves", "wait," + WIN_FIRST)
    baba("navigate-next", "first")
    baba("try-moves", WIN_FIRST)
    assert "score_steps=5 total_steps=6" in baba("record-pass")


def test_the_bridge_leaves_the_saves_alone(computer):
    computer.install("bridge")
    computer.launch(level="yard")
    before = contents(computer.save_dir)
    assert "updated=True" in baba("step", "left,up")
    assert contents(computer.save_dir) == before
    assert computer.keys_played("yard") == ["left", "up"]


@pytest.mark.parametrize("build", ["lacks", "ignores", "breaks"])
def test_keys_stand_in_for_calls_that_a_build_does_not_obey(computer, display, build):
    computer.install("bridge")
    computer.launch(window=True, **{build: ["mapcursor_enter", "leveltransition_leave"]})
    baba("navigate-next", "extra", "--timeout", 1)
    baba("return-to-map", "--timeout", 1)
    assert computer.told("start") == [("map",), ("extra",), ("map",)]


def test_restart_presses_only_r_when_the_game_does_not_ask(computer, display):
    computer.install("agent")
    computer.set_game_settings("[settings]\nrestartask=1\n")
    computer.launch(level="yard", window=True)
    baba("try-moves", "left,r,down,enter,up")
    assert computer.keys_played("yard") == ["left", "up"]
    assert len(computer.told("start")) == 2
    assert not computer.told("swallowed")


def test_a_restart_dialog_that_ignores_keys_gets_the_fix(computer, display):
    computer.install("agent")
    computer.launch(level="yard", window=True, mouse_only_dialog=True)
    assert "switch off the restart prompt" in baba("restart-level", "--timeout", 0.3, code=1)


def test_send_keys_works_menus_unconfirmed(computer, display):
    computer.launch(level="yard", window=True)
    assert "moves=escape,down,enter\ndry_run=True" in baba("send-keys", "esc,d,enter", "--dry-run")
    assert f"frontmost={computer.name}" in baba("send-keys", "l,esc,d,enter")
    wait_until(lambda: ("map",) in computer.told("start"))
    assert computer.keys_played("yard") == ["left"]


def test_the_second_players_keys(start):
    game = start(level="yard")
    baba("send-keys", "left2,up", "--observe", "--observe-timeout", 20)
    assert game.told("turn") == [("yard", "left", 2), ("yard", "up", 1)]
