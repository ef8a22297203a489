"""Play on the stand-in, by real X11 keys."""

import asyncio
import json
import os
import random
import re
import sysconfig
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters, stdio_client

import puzzlehand
from puzzlehand.desktop.mover import sole_mover
from tests.standins.snowman.garden import STEPS, Garden
from tests.standins.waiting import wait_until

ADA = "up,right*6,down,left*2,up,left*4,down,right*2"
BO = "left*2,up,right*2"
RUN = "001_snowman"
BRIEFLY = ("--observe-timeout", 0.1)


@pytest.fixture
def send(cli):
    return lambda moves, *flags, code=0: cli("snowman", "send-keys", moves, *flags, code=code)


@pytest.fixture
def journal(home):
    def events(kind):
        lines = (home / "runs" / RUN / "journal.jsonl").read_text(encoding="utf-8").splitlines()
        return [event for event in map(json.loads, lines) if event["type"] == kind]

    return events


def player_in(game):
    try:
        player = json.loads(game.save.read_bytes())["levels"]["0"]["entities"]["1"]
    except ValueError:
        return None
    return player["x"], player["y"]


def test_an_mcp_client_finishes_a_room_and_leaves_by_its_exit(start, cli):
    start()
    program = str(Path(sysconfig.get_path("scripts"), "puzzlehand"))
    server = StdioServerParameters(command=program, args=["mcp", "snowman"], env=dict(os.environ))

    async def play(*calls):
        async with Client(stdio_client(server)) as client:
            results = [await client.call_tool(name, arguments) for name, arguments in calls]
        assert not any(result.is_error for result in results), results
        return [result.content[0].text for result in results]

    won, recorded, left, state = asyncio.run(
        play(
            ("send_keys", {"moves": ADA}),
            ("record_pass", {}),
            ("send_keys", {"moves": "up*3"}),
            ("read_state", {"compact": True}),
        )
    )
    assert "stop_reason=win" in won
    assert "open up at 3,0" in won
    assert "object 4: small 6,2 -> medium 4,2\nobject 2: small 2,2 -> small 4,2" in won
    assert "score_steps=18" in recorded
    assert "live_save" in recorded
    assert "confirmed_steps=3 stop_reason=level_change" in left
    assert "blocked" not in left
    assert "level=1 name=Bo" in state
    assert "verify=ok" in cli("verify", RUN)


@pytest.mark.parametrize("in_gate", [False, True])
def test_a_room_is_scored_from_the_cell_where_the_player_came_in(
    start, cli, send, journal, in_gate
):
    start(changes_room_in_gate=in_gate)
    send(ADA)
    assert "name=Bo" in cli("snowman", "navigate-next", "bo")
    assert "stop_reason=win" in send("up," * in_gate + BO)
    assert "name=Cy" in cli("snowman", "navigate-next")
    assert journal("enter")[1]["place"]["start"] == [3, 4 if in_gate else 3]
    assert journal("external") == []
    score = json.loads(cli("verify", RUN, "--json"))["score"]
    assert [level["score_steps"] for level in score["levels"][:2]] == [18, 5 + in_gate]


def test_a_path_between_rooms_is_no_level(start, cli, send, journal):
    game = start()
    send(ADA)
    assert "stop_reason=level_change" in send("down*3")
    assert "blocked" not in send("down")
    assert "blocked=key 1" in send("down", *BRIEFLY)
    assert "or the key only ended a lean" in send("up", *BRIEFLY)
    assert "level=garden/0" in send("up*2")
    assert (player_in(game), journal("external")) == ((3, 4), [])
    assert "score_steps=18 total_steps=18" in cli("verify", RUN)


def test_the_shadow_settles_a_save_that_fits_two_boards(start, cli, send):
    def state(*flags):
        return cli("snowman", "read-state", "--compact", *flags)

    start()
    send(ADA)
    cli("snowman", "navigate-next", "Cy")
    send("right,left")
    assert "#P'ss'#" in state()
    assert "ambiguous" not in state()
    assert "ambiguous" in state("--run-id", "newcomer")


def test_the_room_in_play_is_not_called_the_last(start, cli, send):
    start()
    send("up")
    assert "to skip it, give a target\n" in cli("snowman", "navigate-next")


def test_no_walk_leads_out_of_an_unfinished_room(start, cli):
    game = start()
    assert "reason=no_route" in cli("snowman", "navigate-next", "Bo", code=1)
    assert game.keys_taken() == []


def test_a_room_that_was_complete_before_is_no_pass(start, cli, send):
    start()
    send(ADA, "--run-id", "earlier")
    assert "stop_reason=moves_finished" in send("left,right")
    assert json.loads(cli("verify", RUN, "--json"))["score"]["solved"] == 0


def test_undo_and_reset(start, cli, send, journal):
    game = start()
    send("right,up")
    assert "simulator_differs" not in send("undo*2,down,reset")
    assert player_in(game) == (1, 2)
    send(ADA)
    assert "score_steps=18 total_steps=21" in cli("verify", RUN)
    assert journal("external") == []


def test_undoing_a_reset_is_no_short_cut(start, cli, send):
    start()
    assert "notice=external: undo went back" in send("up,reset,undo")
    send(ADA.removeprefix("up,"))
    assert "unverified" in cli("verify", RUN, code=1)


@pytest.mark.parametrize(
    ("before", "into", "why"), [("up", "up", "a wall"), (ADA, "right", "a finished snowman")]
)
def test_the_key_after_a_lean_or_hug_is_swallowed(start, send, journal, before, into, why):
    game = start()
    send(before)
    assert why in send(into, *BRIEFLY)
    turns = len(journal("move"))
    reply = send("down,down", *BRIEFLY)
    assert "notice=key_swallowed" in reply
    assert "confirmed_steps=0 stop_reason=key_swallowed remaining=down*2" in reply
    assert len(journal("move")) == turns
    assert "stop_reason=moves_finished" in send("down")
    assert game.keys_taken()[-3:] == [into.title(), "Down", "Down"]


def test_a_frozen_game_is_stale_and_the_key_is_not_resent(start, send, journal):
    start(mishaps={1: "freeze"})
    assert "reason=state_stale" in send("up,right", *BRIEFLY, code=1)
    assert (len(journal("intent")), journal("move")) == (1, [])


@pytest.mark.parametrize(
    ("mishap", "reason", "confirmed"),
    [("die", "game_not_running", 2), ("lose_focus", "window_unfocused", 3)],
)
def test_a_batch_that_is_cut_short_has_a_true_count(
    start, send, journal, mishap, reason, confirmed
):
    game = start(mishaps={3: mishap})
    reply = send("up,right*4", code=1)
    assert f"reason={reason}" in reply
    assert f"Keys confirmed: {confirmed} of 5" in reply
    assert (len(journal("move")), len(game.keys_taken())) == (confirmed, 3)


def test_a_closed_game_shows_its_last_save_and_takes_no_key(start, cli, send):
    game = start()
    game.keys_taken()
    game.process.wait()
    assert "is not running; this is its last save" in cli("snowman", "read-state")
    assert "reason=game_not_running" in send("up", code=1)


def test_the_game_is_brought_to_the_front_unless_told_not_to(start, send):
    start(mishaps={1: "lose_focus"})
    send("up")
    assert "Mail has" in send("right", "--no-activate", code=1)
    assert "frontmost=Snow" in send("right")


def test_one_mover_at_a_time(start, send):
    game = start()
    with sole_mover(game.save.parent):
        assert "reason=execution_busy" in send("up", code=1)
    assert game.keys_taken() == []


def test_a_persons_key_between_calls_leaves_the_pass_unverified(start, cli, send):
    from tests.standins.window import GameWindow

    game = start()
    cli("snowman", "read-state")
    GameWindow("Person", focus=False).tap("Up")
    wait_until(lambda: player_in(game) == (1, 1))
    assert "notice=external" in send(ADA.removeprefix("up,"))
    assert "unconfirmed=garden/0" in cli("verify", RUN, code=1)


def test_a_persons_key_within_a_batch_stops_it(start, send, journal):
    game = start(mishaps={1: "Right"})
    reply = send("up,right*3", "--observe-timeout", 2, code=1)
    assert "someone else seems to have pressed 'right'" in reply
    assert "reason=live_state_drift" in reply
    assert (len(journal("external")), game.keys_taken()) == (1, ["Up"])


def test_a_rule_difference_is_saved_and_the_game_believed(start, home, send):
    start(snow_grows_balls=False)
    send("up,right*6,down")
    reply = send("left", "--observe-timeout", 2)
    assert re.search("differs after left: the game has small,5,2.* simulator has medium,5,2", reply)
    [case] = [json.loads(path.read_bytes()) for path in home.glob("runs/*/differences/*.json")]
    replay = puzzlehand.load(case["level_file"])
    replay.play(case["route"])
    assert ("medium", 5, 2) in [(unit.name, unit.x, unit.y) for unit in replay.units()]
    assert "notice" not in send("left")


def wander(count):
    """Keys that are never blocked, by the stand-in's rules."""
    garden, chance, keys = Garden(), random.Random(1), []
    while len(keys) < count:
        key = chance.choice([*STEPS, *["z"] * bool(garden.history)])
        garden.press(key)
        keys += [] if garden.leaning else [key]
        garden.leaning = False
    return keys, garden


def test_late_and_torn_saves_lose_and_double_no_key(start, send, journal):
    count = int(os.environ.get("SOAK_KEYS", "16"))  # the full test, with 200, takes a minute
    keys, garden = wander(count)
    game = start(delay_ms=(10, 500), torn=True)
    reply = send(",".join(keys), "--hold-ms", 60)
    assert f"confirmed_steps={count} stop_reason=moves_finished" in reply
    assert "differs" not in reply
    assert json.loads(game.save.read_bytes())["levels"] == garden.saved()["levels"]
    assert (game.keys_taken(), len(journal("move")), journal("external")) == (keys, count, [])
