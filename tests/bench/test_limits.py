"""The limits live in the trial's journal, so they hold for whoever opens the run."""

import json
import time

import pytest

from puzzlehand.bench.planning import begin_bench, draft_plan
from puzzlehand.bench.trial import TrialRun
from puzzlehand.core.settings import load_settings
from puzzlehand.registry import find_game
from puzzlehand.runs import events
from puzzlehand.runs.plan import Agent as Entrant
from tests.playing import Agent


@pytest.fixture
def trial(home, pack):
    spec, settings = find_game("baba"), load_settings("baba", {"pack": pack, "assist": "bare"})
    draft = draft_plan(spec, settings, Entrant("command"), [], max_steps=4, max_seconds=100)
    trial = TrialRun.in_home(home, begin_bench(home, draft, "n").trial_header(0, 1), pack)
    with trial.session():  # begins its journal
        return trial


def test_steps_count_across_restarts_undos_and_entries(trial):
    agent = Agent(locked=True, run_id="n.01.1")
    agent.try_moves(moves="right,undo,right,restart,right")
    agent.navigate_next(target="a")
    assert agent.try_moves(moves="right*3").exit_code == 3
    assert agent.try_moves(moves="right").exit_code == 3
    assert agent.cell_of("baba") == (2, 3)


def test_the_other_levels_of_the_pack_are_out_of_reach(trial):
    trial.record(events.Opened())
    assert "no level 'b'" in Agent(locked=True, run_id="n.01.1").navigate_next(target="b")


def test_no_move_is_played_after_the_deadline(trial):
    trial.record(events.Opened(tick=time.monotonic() - 101))
    assert "100 seconds are spent" in Agent(locked=True, run_id="n.01.1").try_moves(moves="right")


def test_a_search_gets_no_more_time_than_the_trial_has(trial):
    trial.record(events.Opened(tick=time.monotonic() - 40))
    assert trial.state().seconds_left(5) == 5
    assert 0 < trial.state().seconds_left(1e6) <= 60


def test_time_between_sittings_is_free_and_time_in_them_is_not(trial):
    yesterday = time.monotonic() - 86400
    with trial.session() as session:
        session.record(events.Opened(tick=yesterday))
        session.record(events.Connected(tick=yesterday + 70))
        session.record(opened := events.Opened())
    assert trial.state().clock.deadline == pytest.approx(opened.tick + 30, abs=0.01)


@pytest.mark.parametrize("jump", [-86400, 86400])
def test_a_jump_of_the_date_changes_no_limit(trial, monkeypatch, jump):
    trial.record(events.Opened(tick=time.monotonic() - 40))
    monkeypatch.setattr(time, "time", lambda real=time.time: real() + jump)
    assert Agent(locked=True, run_id="n.01.1").try_moves(moves="right").exit_code == 0
    assert 0 < trial.state().seconds_left() <= 60
    assert 40 <= trial.state().clock.seconds_used < 100


def test_undos_are_bounded(trial, cli):
    trial.record(events.Opened())
    agent = Agent(locked=True, run_id="n.01.1")
    assert agent.try_moves(moves="undo*5000", allow_multi_step=True).exit_code == 3
    assert trial.state().attempt.route == "Z" * 1040
    assert json.loads(cli("verify", "n", "--json").out)["statuses"]["out_of_keys"] == 1


def test_calls_are_bounded_and_then_not_journalled(trial, cli):
    trial.record(events.Opened())
    with trial.session() as session:
        for _ in range(1039):
            session.record(events.Called("read_state"))
    agent = Agent(locked=True, run_id="n.01.1")
    assert [agent.no_such_tool().exit_code for _ in range(3)] == [2, 3, 3]
    assert trial.state().calls == 1040
    assert json.loads(cli("verify", "n", "--json").out)["statuses"]["out_of_calls"] == 1


def test_a_closed_trial_cannot_be_improved(trial, cli):
    trial.record(events.Closed("unsolved"))
    assert "trial is closed" in Agent(run_id="n.01.1").try_moves(moves="right*3")
    assert "unproctored" not in cli("verify", "n").out


def test_verify_refuses_moves_that_went_round_the_limit(trial, cli):
    trial.record(events.Closed("unsolved"))
    with trial.session() as session:
        session.state.clock.closed = None
        session.act(trial.spec.grammar.parse("right")[0])
    assert (cli("verify", "n").code, "a move although" in cli.out) == (1, True)


def test_an_unlocked_caller_marks_the_whole_bench(trial, cli):
    trial.record(events.Opened())
    Agent(run_id="n.01.1").try_moves(moves="right*3")
    assert cli("verify", "n").out.splitlines()[0].endswith("unproctored")
