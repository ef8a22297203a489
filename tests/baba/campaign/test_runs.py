"""Campaigns through the tools, and their journals."""

import json
import shutil
import zipfile
from pathlib import Path

import anyio
import msgspec
import pytest

from puzzlehand.baba.board import MapProgress, ShutGate
from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.baba.plugin import BABA
from puzzlehand.backends.campaign import Achievements
from puzzlehand.backends.pack_levels import LevelMissing, PackLevels
from puzzlehand.backends.protocol import Place
from puzzlehand.cli.main import run
from puzzlehand.core.actions import compact
from puzzlehand.core.moves import parse_route
from puzzlehand.runs.events import Event
from puzzlehand.runs.journal import Cursor, Journal, JournalError
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.verify import verify
from puzzlehand.viewer.watched import WatchedRun
from tests.baba.campaign.worlds import WIN, becomes, through_the_isles, write_world
from tests.baba.levels.game_folder import layer, level_bytes, write_game_level
from tests.needs import shared_data
from tests.playing import Agent
from tests.server.test_stdio import server_process

TOP = "open: a gone\nlocked: c\nclear: 2\nwords: rock\n@gone cursor+@a - @b -[wins=2] = @c\n"
TOP += ". . . . . key@secret @hidden"


@pytest.fixture
def pack(tmp_path):
    levels = {"a": f"name: Aye\npar: 1\n{WIN}", "b": f"par: 1\n{becomes('IS ROCK')}"}
    return write_world(tmp_path / "world", top=TOP, c=WIN, secret=WIN, hidden=WIN, **levels)


@pytest.fixture
def agent(pack):
    return Agent(pack=pack, campaign=True, assist="bare", run_id="one")


def play_some(agent):
    agent.navigate_next()
    agent.try_moves(moves="wait,right")
    agent.navigate_next(target="b")
    agent.try_moves(moves="right")
    agent.try_moves(moves="enter")
    agent.restart_level()
    agent.return_to_map()
    agent.navigate_next()
    assert agent.try_moves(moves="down").report.completion_status == 3


def board(agent):
    with agent.workspace.session(agent.workspace.settings(), []) as session:
        return session.observe_board().board


def verified(folder, **levels):
    return verify(BABA, folder, Levels(**levels))


def test_a_map_shows_what_was_found_and_hides_the_rest(agent):
    agent.navigate_next(target="AYE")
    won = agent.try_moves(moves="right").report
    assert (won.stop_reason, won.after.turn, won.after.outcome) == ("win", 1, "win")
    shown = board(agent)
    assert [(it.level, it.name, it.status, it.fault) for it in shown.icons] == [
        ("gone", "", 2, "missing"),
        ("a", "Aye", 3, ""),
        ("b", "b", 2, ""),
        ("c", "c", 1, ""),
    ]
    assert (shown.paths, shown.gates) == (((3, 1), (6, 1)), ())
    assert shown.progress == MapProgress(("top",), 1, 0, 0, 1, 2)
    replies = [
        getattr(agent, tool)(raw_json=as_json).text
        for tool in ("read_state", "show_score", "list_levels", "start_benchmark", "map_route")
        for as_json in (False, True)
    ]
    assert not [reply for reply in replies if "secret" in reply or "hidden" in reply]
    assert sum(unit["name"] == "level" for unit in agent.snapshot()["units"]) == 4


def test_a_level_that_cannot_be_trusted_is_left_out_with_its_cause(tmp_path):
    swim = "[tiles]\nchanged=object004,\nobject004_name=text_swim\n"
    folder = write_game_level(tmp_path, "odd", description=swim).parent
    write_game_level(tmp_path, "holed", level_bytes(layer(3, 3, {(1, 1): 999})))
    top = "open: odd holed bad a\ncursor+@odd @holed @bad @a"
    pack = write_world(folder, first_level="odd", top=top, bad="babba", a=WIN)
    loose = Agent(pack=pack, run_id="loose").show_score().report
    assert {each.level for each in loose.left_out} == {"odd", "holed", "bad"}
    agent = Agent(pack=pack, campaign=True, assist="bare", run_id="whole")
    causes = {each.level: each.reason for each in agent.show_score().report.left_out}
    assert list(causes) == ["odd", "holed", "bad"]
    assert "not simulated: swim" in causes["odd"] and "bad.txt, line 2" in causes["bad"]
    faults = [icon.fault for icon in board(agent).icons]
    assert faults == ["unsupported", "unsupported", "unreadable", ""]
    assert agent.try_moves(moves="enter").report.stop_reason == "level_unplayable"
    journey = agent.navigate_next().report
    assert (journey.arrival.target.level, journey.route.skipped_unreachable) == ("a", [])


def test_a_shut_gate_says_what_it_needs(tmp_path):
    pack = write_world(tmp_path / "gated", top="open: a\ncursor+@a -[wins=5] @b", a=WIN, b=WIN)
    agent = Agent(pack=pack, campaign=True)
    agent.navigate_next()
    agent.try_moves(moves="right")
    assert board(agent).gates == (ShutGate(2, 1, "levels won", 5, 1),)
    assert "needs 5 levels won, and there are 1" in agent.navigate_next()


@pytest.mark.parametrize("target", ["b", "c", "secret", "hidden", "gone"])
def test_no_tool_reaches_a_level_that_the_cursor_cannot(agent, target):
    answers = [
        agent.navigate_next(target=target),
        agent.map_route(target=target, execute=True),
        agent.parse_rules(level=target),
    ]
    assert all(answer.exit_code for answer in answers)
    assert agent.snapshot()["meta"]["level"] == "top"


def test_wait_waits_where_enter_enters(agent):
    assert agent.try_moves(moves="wait").report.after.level == "top"
    assert agent.try_moves(moves="left,enter").report.stop_reason == "level_unplayable"
    assert agent.try_moves(moves="right,enter").report.after.level == "a"
    assert agent.try_moves(moves="enter").report.stop_reason == "nothing_to_enter"


def test_the_score_counts_maps_in_steps_but_not_in_efficiency(agent):
    play_some(agent)
    score = verified(agent.run_folder()).score
    assert score == agent.show_score().report
    found = score.campaign
    assert (found.wins, found.total_wins, found.clears) == (2, 6, 1)
    assert [each.level for each in score.left_out] == ["gone"]
    assert (found.steps, found.efficiency, score.share_solved) == (6, 0.5, 2 / 6)


def test_play_goes_on_from_wherever_a_kill_cut_the_journal(agent, pack, home):
    play_some(agent)
    lines = (agent.run_folder() / "journal.jsonl").read_text().splitlines(keepends=True)
    wins = 0
    for kept in range(1, len(lines) + 1):
        folder = home / "runs" / f"cut{kept}"
        folder.mkdir()
        (folder / "journal.jsonl").write_text("".join(lines[:kept]))
        wins += "passed_by" in json.loads(lines[kept - 1])
        assert Agent(run_id=folder.name).restart_level().exit_code == 0
        verdict = verified(folder)
        assert (verdict.verify, verdict.score.campaign.wins) == ("ok", wins)


@pytest.mark.parametrize(
    "forge",
    [
        lambda event: event.get("achieved") and event["achieved"].update(orbs=1),
        lambda event: event.get("via") == "outcome" and event["changes"].update(statuses={"c": 2}),
        lambda event: event.get("via") == "enter" and event["changes"].update(stack=["top", "c"]),
        lambda event: event.get("via") == "outcome" and event.update(via="leave"),
    ],
)
def test_progress_that_the_moves_do_not_give_is_refused(agent, home, forge):
    play_some(agent)
    events = [json.loads(msgspec.json.encode(it)) for it, _ in Journal(agent.run_folder()).read()]
    for name in ("copied", "forged"):
        (home / "runs" / name).mkdir()
        Journal(home / "runs" / name).append(msgspec.convert(events, list[Event]), Cursor())
        for event in events:
            forge(event)
    assert verified(home / "runs/copied").verify == "ok"
    with pytest.raises(JournalError, match="simulator disagrees"):
        verified(home / "runs/forged")


def test_a_world_may_move_but_not_change(agent, pack, tmp_path):
    play_some(agent)
    moved = shutil.move(pack, tmp_path / "elsewhere")
    Path(moved, "gone.txt").write_text(f"puzzlehand baba 1\n{WIN}")
    write_world(moved, first_level="c")
    assert verified(agent.run_folder(), pack=str(moved)).verify == "ok"
    again = Agent(run_id="one", pack=str(moved))
    assert [icon.fault for icon in board(again).icons if icon.level == "gone"] == ["missing"]
    Path(moved, "top.txt").write_text(f"puzzlehand baba 1\n{TOP.replace('wins=2', 'wins=1')}")
    assert "has changed since this run began" in Agent(run_id="one").read_state()
    with pytest.raises(LevelMissing):
        verified(agent.run_folder())


def test_an_export_carries_its_world(agent, pack, home, tmp_path):
    play_some(agent)
    assert run(["export", "one", "--out", str(tmp_path / "one.zip")]) == 0
    shutil.rmtree(pack)
    shutil.rmtree(home / "runs")
    assert run(["verify", str(tmp_path / "one.zip")]) == 0


def test_the_viewer_can_draw_every_frame(agent):
    play_some(agent)
    watched = WatchedRun(agent.run_folder(), Levels())
    watched.refresh()
    drawn = list(watched.draw(range(len(watched.timeline.frames))))
    assert all(each.scene for each in drawn)
    assert [look.name for look in drawn[-1].scene.tiles[2, 1]] == ["a"]


def test_the_setting_is_fixed_and_without_it_a_world_is_a_pack(agent, pack, monkeypatch):
    agent.read_state()
    assert "fixed to campaign=True" in Agent(run_id="one", campaign=False).read_state()
    loose = Agent(run_id="two", pack=pack)
    assert loose.navigate_next(target="hidden").report.entered
    monkeypatch.setenv("PUZZLEHAND_CAMPAIGN", "Yes")
    assert "fixed to campaign=False" in loose.read_state()


def test_a_save_is_copied_and_earns_nothing(tmp_path):
    save = Path(shutil.copy(shared_data("baba-saves/save-later/0ba.ba"), tmp_path))
    world = str(shared_data("baba-install/Data/Worlds/baba"))
    agent = Agent(pack=world, campaign_save=str(save), run_id="saved")
    assert agent.snapshot()["progress"]["stack"] == ["106level", "16level"]
    save.unlink()
    assert Agent(run_id="saved").navigate_next().report.arrival.entered
    found = verified(agent.run_folder()).score.campaign
    assert (found.wins, found.total_wins, found.from_save) == (0, 231 - 55, Achievements(55, 4))


def test_a_saved_page_does_not_show_where_the_save_was(pack, tmp_path):
    save = tmp_path / "Ann Smith" / "her saves" / "0ba.ba"
    save.parent.mkdir(parents=True)
    save.write_text("[world]\na=3\n[world_prize]\ntotal=1\n")
    Agent(run_id="two", pack=pack, campaign_save=str(save)).read_state()
    assert str(save) in Agent(run_id="two", campaign_save=str(tmp_path / "1ba.ba")).read_state()
    assert run(["view", "--out", str(tmp_path / "page.html")]) == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "Smith" not in page
    assert "began from 0ba.ba" in page


def test_a_save_is_never_ignored_by_a_run_that_began_without_it(agent, pack, tmp_path):
    (save := tmp_path / "0ba.ba").write_text("[world]\na=3\n[world_prize]\ntotal=1\n")
    agent.read_state()
    assert Agent(run_id="one", campaign_save=str(save)).read_state().exit_code == 2
    for _ in range(2):
        assert board(Agent(run_id="two", pack=pack, campaign_save=str(save))).progress.wins == 1


def test_an_mcp_client_plays_the_isles_to_their_end_across_a_kill(home, monkeypatch):
    for name, value in {"CAMPAIGN": "1", "ASSIST": "bare", "RUN_ID": "whole"}.items():
        monkeypatch.setenv(f"PUZZLEHAND_{name}", value)
    calls = []
    for target, route in through_the_isles():
        calls += [("navigate_next", {"target": target})] if target else []
        calls += [("try_moves", {"moves": compact(parse_route(route))})] if route else []
    *first, (_, last) = calls[:-6]
    step, _, rest = last["moves"].partition(",")  # the kill comes in the middle of a map's puzzle

    async def play():
        async with server_process() as (call, kill):
            for tool, arguments in (*first, ("try_moves", {"moves": step})):
                await call(tool, **arguments)
            before = await call("read_state", raw_json=True)
            kill()
        async with server_process() as (call, _):
            assert await call("read_state", raw_json=True) == before
            for tool, arguments in (("try_moves", {"moves": rest}), *calls[-6:]):
                await call(tool, **arguments)

    anyio.run(play)
    verdict = verified(home / "runs/whole")
    found = verdict.score.campaign
    assert (verdict.verify, verdict.score.share_solved) == ("ok", 1)
    assert (found.wins, found.clears, found.orbs, found.endings) == (21, 1, 1, ["end"])
    assert Agent().navigate_next().report.target is None


def test_an_export_of_the_games_own_world_holds_none_of_it(home, tmp_path):
    world, bundle = str(shared_data("baba-install/Data/Worlds/baba")), str(tmp_path / "one.zip")
    agent = Agent(pack=world, campaign=True, assist="bare", run_id="one")
    assert agent.try_moves(moves="right*8").report.stop_reason == "win"
    assert "Grid:" in agent.read_state()
    assert run(["export", "one", "--out", bundle]) == 0
    with zipfile.ZipFile(bundle) as members:
        assert {*members.namelist()} == {"bundle.json", "README.txt", "runs/one/journal.jsonl"}
        assert b"Grid:" not in members.read("runs/one/journal.jsonl")
    assert (run(["verify", bundle]), run(["verify", bundle, "--pack", world])) == (1, 0)


def test_a_renamed_copy_of_the_campaign_is_still_the_campaign(tmp_path):
    source, copy = shared_data("baba-install/Data/Worlds/baba"), tmp_path / "my copy"
    copy.mkdir()
    for name in ("world_data.txt", "33level.l", "33level.ld", "../../values.lua"):
        shutil.copy(source / name, copy)
    level, original = (open_pack(str(folder)).load("33level") for folder in (copy, source))
    assert (level, level.campaign, level.stack_limit) == (original, True, 3)
    assert level.par is not None


def test_a_run_of_0_1_on_a_renamed_copy_of_the_campaign_still_finds_its_levels():
    levels = PackLevels(BABA, str(shared_data("baba-install/Data/Worlds/baba")))
    level = levels.find(Place("copy", "33level", content_hash="f04e030af8fa7e06"))
    assert (level.campaign, level.stack_limit) == (False, 6)
