"""The Lua file that we ship, run by the stand-in game."""

from pathlib import Path

import pytest

from puzzlehand.baba.live.errors import BridgeFault
from puzzlehand.baba.live.mailbox import Mailbox
from puzzlehand.core.files import replace_file
from tests.baba.live.calls import baba, baba_json, cli, journal
from tests.standins.waiting import wait_until


@pytest.fixture
def folder(computer):
    computer.install("bridge")
    return computer.data / "Languages" / "puzzlehand"


def ask(folder, **request):
    return Mailbox(folder).ask(request, 20, lambda: None)


def post(folder, lua):
    replace_file(folder / "request.lua", lua.encode())


def await_reply_to(folder, request_id):
    wait_until(lambda: f'"id":"{request_id}"' in (folder / "reply.ini").read_text("ascii"))


def test_it_offers_nothing_that_wins_or_unlocks(computer, folder):
    computer.launch(level="first")
    now = ask(folder, op="ping")
    quoted = {"launch": now.launch, "inputs": now.status.inputs}
    for op in ("win", "MF_win", "mapcursor_hardset", "leveltransition_change", "command"):
        assert ask(folder, op=op, **quoted).refused == "bad_request"
    assert ask(folder, op="move", key="quit", player=1, **quoted).refused == "bad_request"
    post(folder, 'return { id = "sees_" .. (MF_win and "globals" or "nothing"), op = "ping" }')
    await_reply_to(folder, "sees_nothing")
    assert not computer.told("call")
    assert not computer.told("turn")


def test_a_request_is_played_once_and_only_by_the_launch_it_was_made_for(computer, folder):
    computer.launch(level="yard")
    now = ask(folder, op="ping")
    move = f'op = "move", key = "left", player = 1, launch = "{now.launch}", inputs = 1'
    post(folder, f'return {{ id = "once", {move} }}')
    await_reply_to(folder, "once")
    post(folder, f'return {{ id = "twice", {move} }}')
    await_reply_to(folder, "twice")
    assert computer.keys_played("yard") == ["left"]

    computer.launch(level="yard")
    assert "A leftover 'move' request was dropped" in baba("read-state")
    request = {"op": "move", "key": "left", "player": 1, "launch": now.launch, "inputs": 1}
    assert ask(folder, **request).refused == "other_launch"
    assert "turn=1 " in baba("try-moves", "up")
    assert computer.keys_played("yard") == ["up"]


def test_broken_requests_and_lua_errors_do_not_end_the_game(computer, folder):
    (folder / "request.lua").write_text("return {", encoding="ascii")
    computer.launch(level="yard", lacks=["command"])
    with pytest.raises(BridgeFault, match=r"error on 'move'.*global 'command'"):
        ask(folder, op="move", key="up", player=1, launch=ask(folder, op="ping").launch, inputs=1)
    assert ask(folder, op="ping").status.level == "yard"


def test_undo_makes_the_engines_own_calls_and_so_brings_back_the_rules(computer, folder):
    computer.launch(level="first")
    assert "rules_removed=rock is push" in baba("try-moves", "down,right,right,down")
    computer.events.clear()
    assert "rules_added=rock is push" in baba("undo-moves")
    assert " ".join(":".join(map(str, call)) for call in computer.told("call")) == (
        "doupdate smallclear setunitmap code reseteffecthistory statusblock:None:True doupdate "
        "code doupdate smallclear setunitmap code findplayer:2 checkturnsound effectblock "
        "diceblock cursorcheck update_cleanup animate cleanup"
    )


def test_it_exports_conditions_icons_and_any_name_in_ascii(computer, folder):
    name = 'café "巴巴" \\ 🐑'
    description = computer.data / "Worlds" / "demo" / "yard.ld"
    description.write_text(f"[general]\nname={name}\n", encoding="utf-8")
    computer.launch()
    icons = ask(folder, op="state").state().board.icons
    assert {(icon.level, icon.x, icon.y, icon.status) for icon in icons} >= {
        ("home", 2, 4, 3),
        ("first", 3, 2, 2),
    }
    baba("navigate-next", "yard")
    state = ask(folder, op="state").state()
    assert state.name == name
    assert (folder / "reply.ini").read_bytes().isascii()
    (rule,) = (rule for rule in state.board.rules if rule.conditions)
    words = {unit.id: unit.word for unit in state.board.units}
    assert rule.text == " ".join(words[each] for each in rule.unit_ids) == "keke on rock is stop"


def test_a_second_copy_in_the_world_does_not_double_anything(computer, home):
    baba("install-exporter", "--scope", "both")
    computer.launch(level="yard")
    assert baba_json("try-moves", "left,up")["confirmed_steps"] == 2
    assert computer.keys_played("yard") == ["left", "up"]
    assert not journal(home, "external")


def test_the_title_screen_is_no_level(computer, folder):
    computer.launch(menu="")
    assert "Choose Continue" in baba("try-moves", "up", code=1)
    assert "no level open yet" in cli("doctor", "baba")


def test_a_request_outlasts_windows_refusing_a_file_that_the_game_has_open(
    computer, folder, monkeypatch
):
    computer.launch(level="yard")
    refusals = [PermissionError(13, "in use")] * 3
    replace = Path.replace

    def refuse_at_first(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", refuse_at_first)
    assert ask(folder, op="ping").status.level == "yard"
    assert not refusals
