import copy
import json
import pickle
import re
import subprocess
import sys
import threading
import time

import anyio
import pytest
from mcp import Client

import puzzlehand
from puzzlehand import Episode
from puzzlehand.bench.planning import begin_bench, draft_plan
from puzzlehand.bench.trial import TrialRun
from puzzlehand.core.settings import load_settings
from puzzlehand.generate.splits import numbered_level
from puzzlehand.registry import find_game
from puzzlehand.runs import events
from puzzlehand.runs.plan import Agent
from puzzlehand.runs.trials import planned_trial
from puzzlehand.server.app import build_server
from tests.generate.depths import shortest_route
from tests.playing import JAM, WALK, write_pack

BABA_CALLS = [
    ("start_benchmark", {}),
    ("read_state", {}),
    ("read_state", {}),
    ("no_such_tool", {}),
    ("try_moves", {"moves": "sideways"}),
    ("try_moves", {"moves": "sideways", "raw_json": True}),
    ("try_moves", {"mvoes": "up"}),
    ("try_moves", {"moves": "up", "run_id": "other"}),
    ("set_current_run_id", {"run_id": "other"}),
    ("try_moves", {"moves": ["down", "left"]}),
    ("undo_moves", {"dry_run": True}),
    ("check_moves", {"moves": "right", "expect_moved_delta": ["baba:+x"]}),
    ("restart_level", {}),
    ("search_route", {}),
    ("navigate_next", {"target": "02"}),
    ("return_to_map", {}),
    ("navigate_next", {}),
    ("try_moves", {"moves": "right*5,up*2,left", "show_board": True}),
    ("try_moves", {"moves": "left"}),
    ("record_pass", {"note": "easy", "from_route_plan": True}),
    ("show_score", {}),
]
SNOWMAN_CALLS = [
    ("start_benchmark", {}),
    ("send_keys", {"moves": "up,right", "observe": True}),
    ("send_keys", {}),
    ("send_keys", {"moves": "right*9"}),
    ("record_pass", {}),
]


def without_names(text):
    """An episode's run has no bench, and its pack is the one level."""
    return re.sub(r"\b(run_id|pack_hash|elapsed_seconds)=\S+", "", text)


@pytest.mark.parametrize(
    ("game", "assist", "max_steps", "calls", "solved"),
    [
        ("baba", "bare", None, BABA_CALLS, True),
        ("baba", None, None, BABA_CALLS, True),
        ("baba", "guided", 6, BABA_CALLS, False),
        ("snowman", None, None, SNOWMAN_CALLS, True),
    ],
)
def test_it_is_a_trial_of_the_bench(home, game, assist, max_steps, calls, solved):
    settings = load_settings(game, {"assist": assist})
    draft = draft_plan(find_game(game), settings, Agent("command"), [], max_steps=max_steps)
    plan = begin_bench(home, draft, "n")
    trial = TrialRun.in_home(home, plan.trial_header(0, 1), plan.pack)
    trial.record(events.Opened())
    episode = Episode(f"{game}:starter/01", assist=assist, max_steps=max_steps)
    assert episode.prompt == trial.prompt()

    async def play():
        async with Client(build_server(trial.workspace)) as client:
            listed = (await client.list_tools()).tools
            for tool in listed:
                tool.input_schema["properties"].pop("image", None)
            served = [(tool.name, tool.description, tool.input_schema) for tool in listed]
            assert [tuple(tool.values()) for tool in episode.tools] == served
            for name, arguments in calls:
                text = (await client.call_tool(name, arguments)).content[0].text
                assert without_names(episode.call(name, **arguments)) == without_names(text)
                assert episode.done == trial.is_decided()

    anyio.run(play)
    ours, theirs = episode.score, planned_trial(home / "runs", plan, 0, 1)
    assert (ours.solved, episode.done) == (solved, True)
    for figure in ("solved", "efficiency", "total_steps", "score_steps", "marks"):
        assert getattr(ours, figure) == getattr(theirs, figure)


WATCHED = """
import sys
from puzzlehand import Episode

writes = []
def watch(event, arguments):
    if event in ("os.mkdir", "os.rename") or (event == "open" and arguments[2] & 0o103):
        writes.append(arguments[0])
sys.addaudithook(watch)

for level, mover in (("baba:starter/03", "try_moves"), ("snowman:starter/02", "send_keys")):
    episode = Episode(level, assist="solver")
    episode.call(mover, moves="left*600")
    episode.call("check_moves", moves="up", expect_moved_delta="baba:-y", background=True)
    episode.call("try_moves", moves="down", action_id="named")
    episode.call("cancel_action", action_id="named")
    for tool in episode.tools:
        assert episode.call(tool["name"])
assert not writes, writes
assert "mcp" not in sys.modules and "numpy" not in sys.modules
"""


def test_no_tool_writes_a_file():
    subprocess.run([sys.executable, "-B", "-c", WATCHED], check=True)


def test_the_users_settings_do_not_reach_it(home, monkeypatch):
    expected = Episode("baba:starter/01").call("start_benchmark")
    home.mkdir()
    (home / "baba_config.json").write_text("not JSON")
    for name, value in {"ASSIST": "solver", "BACKEND": "live", "CAMPAIGN": "1"}.items():
        monkeypatch.setenv(f"PUZZLEHAND_{name}", value)
    assert Episode("baba:starter/01").call("start_benchmark") == expected


COPIERS = [Episode.clone, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("wasted", [2, 600])
def test_a_copy_has_the_same_past_and_its_own_future(tmp_path, copier, wasted):
    write_pack(tmp_path, a=(WALK, 3))
    episode = Episode(tmp_path / "a.txt", assist="bare")
    (tmp_path / "a.txt").unlink()
    episode.call("try_moves", moves=f"left*{wasted},right*2")
    other = copier(episode)
    assert other.call("undo_moves") == episode.call("undo_moves")
    other.call("try_moves", moves="right*2")
    assert (other.done, other.score.efficiency) == (True, 3 / (wasted + 4))
    assert (episode.done, episode.score.total_steps) == (False, wasted + 2)
    assert copier(other).done


@pytest.mark.parametrize("copier", COPIERS[::3])
def test_a_copy_resumes_a_paused_check(copier):
    episode = Episode("baba:starter/03")
    check = {"expect_position": ["baba@5,2"], "action_id": "one"}
    paused = episode.call("check_moves", moves="right*4,up*2", raw_json=True, **check)
    assert json.loads(paused)["check"] == "paused"
    for each in (copier(episode), episode):
        resumed = each.call("check_moves", resume=True, action_id="one", raw_json=True)
        assert json.loads(resumed)["check"] == "pass"


def test_a_background_check_is_over_when_its_call_returns():
    episode, threads = Episode("baba:starter/01"), threading.active_count()
    check = {"moves": "right*5,up*2,left", "expect_completion": True, "background": True}
    action_id = json.loads(episode.call("check_moves", **check))["action_id"]
    assert (episode.done, threading.active_count()) == (True, threads)
    assert json.loads(episode.call("action_status", action_id=action_id))["phase"] == "completed"


def test_a_call_that_breaks_off_leaves_no_move(monkeypatch):
    episode = Episode("baba:starter/01", assist="bare")
    episode.call("try_moves", moves="right")
    before = episode.call("try_moves")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(type(find_game("baba")), "changes", interrupt)
        episode.call("try_moves", moves="right*2")
    assert (episode.call("try_moves"), episode.score.total_steps) == (before, 1)


def interrupt(*_):
    raise KeyboardInterrupt


def test_only_the_time_within_calls_counts(monkeypatch):
    now, spec = [time.monotonic()], find_game("baba")
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    episode = Episode("baba:starter/01", assist="bare")
    for _ in range(2):
        episode.call("try_moves", moves="right")
        now[0] += 86400
    assert (episode.done, episode.score.total_steps) == (False, 2)

    changes = type(spec).changes

    def slowly(*arguments):
        now[0] += 400
        return changes(*arguments)

    monkeypatch.setattr(type(spec), "changes", slowly)
    for _ in range(3):
        reply = episode.call("try_moves", moves="right")
    assert (episode.done, episode.score.total_steps) == (True, 4)
    assert "600 seconds are spent" in reply


@pytest.mark.parametrize("odd", [None, 10**30, float("nan"), b"up", "\ud800", {"a": [{}]}, {1}])
def test_whatever_a_parser_made_of_a_call_gets_a_reply(odd):
    episode = Episode("baba:starter/01")
    assert episode.call(odd).startswith("error: There is no tool")
    for name in ("moves", "limit", "expect_moved", "raw_json", "tool", "self"):
        assert episode.call("check_moves", **{name: odd})
    assert episode.clone().score.total_steps == 0


def test_endless_refused_calls_end_it():
    episode = Episode("snowman:starter/01", max_steps=1)
    for _ in range(1010):
        assert not episode.done
        episode.call("send_keys", moves=object())
    assert (episode.done, episode.score.efficiency) == (True, 0)


def test_a_level_that_was_left_is_not_looked_for_on_disk():
    episode = Episode.generated("snowman", 1, 0)
    start = json.loads(episode.call("read_state", raw_json=True))
    episode.call("return_to_map")
    assert json.loads(episode.call("read_state", level="01", raw_json=True)) == start


def test_a_level_with_no_par_has_no_efficiency(tmp_path):
    score = Episode(f"baba:{write_pack(tmp_path, a=JAM)}/a").score
    assert (score.solved, score.efficiency) == (False, None)


@pytest.mark.parametrize("game", ["baba", "snowman"])
def test_a_generated_level_is_the_numbered_one_and_hides_its_number(game):
    episode = Episode.generated(game, 2, 987654, "test", assist="solver")
    assert "987654" not in episode.call("start_benchmark") + episode.call("config_status")
    spec, level = find_game(game), numbered_level(game, "test", 2, 987654)
    route = shortest_route(game, level.new_game())
    episode.call(spec.guide.mover, moves=route)
    assert (episode.done, episode.score.efficiency, episode.score.par) == (True, 1, len(route))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Episode("baba:starter/99"), "has no level"),
        (lambda: Episode("nowhere.txt"), "does not exist"),
        (lambda: Episode("baba:starter/01", assist="much"), "bare, guided, solver"),
        (lambda: Episode("baba:starter/01", max_steps=0), "max_steps"),
        (lambda: Episode("baba:starter/01", seed="x"), "seed"),
        (lambda: Episode.generated("chess", 1, 0), "no game"),
        (lambda: Episode.generated("baba", 0, 0), "depth"),
        (lambda: Episode.generated("baba", 1, -1), "no level"),
        (lambda: Episode.generated("baba", 1, 0, "dev"), "no split"),
    ],
)
def test_bad_arguments_are_named(make, cause):
    with pytest.raises(puzzlehand.Error, match=cause):
        make()


@pytest.mark.parametrize("game", ["baba", "snowman"])
def test_a_trial_tells_its_model_none_of_the_users_folders(game):
    facts = json.loads(Episode(f"{game}:starter/01").call("config_status", raw_json=True))
    assert list(facts) == ["backend", "pack", "assist", "current_run_id"]
