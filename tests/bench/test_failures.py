"""What was not measured is not zero."""

import errno
import json
import time

import pytest

from puzzlehand.bench.playthrough import Playthrough
from puzzlehand.runs import events
from puzzlehand.runs.journal import Journal
from tests.bench.cards import column, plain_agent, report
from tests.playing import WALK, write_pack


def events_of(home, run_id, kind):
    return [it for it, _ in Journal(home / "runs" / run_id).read() if isinstance(it, kind)]


def test_a_crash_is_retried_from_its_position_after_a_pause(cli, pack, tmp_path, monkeypatch):
    pauses, pause = [], Playthrough.pause
    monkeypatch.setattr(
        Playthrough, "pause", lambda it, seconds: pause(it, 0.02) or pauses.append(seconds)
    )
    agent = [*plain_agent("move=right", "exit=1"), "--retry-seconds", 7]
    card = cli.card("--pack", pack, "--levels", "a", *agent)
    assert (column(card, "status"), column(card, "total_steps")) == (["solved"], [3])
    assert [seconds for seconds in pauses if seconds > 1] == [7, 28]


def test_a_trial_that_keeps_crashing_has_no_score_until_it_is_resumed(cli, pack):
    agent = plain_agent("move=right*3", "say=No luck.", "crash_on=pack/b")
    card = cli.card(
        "--pack", pack, "--name", "n", "--max-steps", 99, *agent, "--retries", 0, code=3
    )
    assert (column(card, "status"), column(card, "efficiency")) == (
        ["solved", "crashed"],
        [1, None],
    )
    assert (card["share_solved"], card["share_solved_bounds"]) == (1, [0.5, 1])
    assert "n.02.1: crashed, exit code 7: " in cli.err and "n.02.1/agent.log" in cli.err
    assert column(cli.card("--resume"), "total_steps") == [3, 4]


@pytest.mark.parametrize(
    "agent", [plain_agent("exit=0"), [*plain_agent("hang"), "--connect-seconds", "0.2"]]
)
def test_an_agent_that_never_connects_is_reported_as_such(cli, pack, agent):
    card = cli.card("--pack", pack, "--levels", "a", *agent, "--retries", 0, code=3)
    assert (column(card, "status"), card["share_solved"]) == (["never_connected"], None)


def test_a_bench_stops_when_trials_keep_failing(cli, tmp_path):
    pack = write_pack(tmp_path / "pack", **dict.fromkeys("abcde", WALK))
    agent = plain_agent(report("error", text="401 bad \x1b[2Jkey"), "exit=1")
    card = cli.card("--pack", pack, *agent, "--retries", 0, code=3)
    assert column(card, "status") == ["provider_error"] * 3 + ["unplayed"] * 2
    assert "3 trials in a row failed. The last: 401 bad" in cli.err and "\x1b" not in cli.err


def test_time_that_runs_out_on_a_providers_error_is_no_score(cli, pack, home, time_runs_out):
    opened = lambda: len(events_of(home, "n.01.1", events.Opened))  # noqa: E731
    time_runs_out(lambda: opened() > 1)  # the wait was refunded
    agent = plain_agent("move=right", report("error", text="429 slow down"), "hang")
    card = cli.card("--pack", pack, "--levels", "a", "--name", "n", *agent, "--retries", 0, code=3)
    assert (column(card, "status"), column(card, "detail")) == (
        ["provider_error"],
        ["429 slow down"],
    )


def test_an_error_that_the_model_recovered_from_is_forgotten(cli, pack):
    agent = plain_agent(report("error", text="429"), "move=right", report("message", text="No."))
    assert column(cli.card("--pack", pack, "--levels", "a", *agent), "status") == ["unsolved"]


@pytest.mark.parametrize("jump", [-86400, 86400])
def test_a_jump_of_the_date_does_not_end_an_agent(cli, pack, tmp_path, monkeypatch, jump):
    mark, real = tmp_path / "mark", time.time
    monkeypatch.setattr(time, "time", lambda: real() + jump * mark.exists())
    agent = plain_agent("move=right", f"touch={mark}", "sleep=0.2", "move=right*2")
    card = cli.card("--pack", pack, "--levels", "a", *agent)
    assert column(card, "status") == ["solved"] and 0.2 <= column(card, "seconds")[0] < 600


@pytest.mark.parametrize("agent", [plain_agent("move=right*3"), ["--agent", "solver"]])
@pytest.mark.parametrize("stays_full", [False, True])
def test_a_disk_that_is_full_during_the_winning_call(cli, pack, monkeypatch, agent, stays_full):
    write, full = Journal._write_at, []

    def write_until_the_win(journal, offset, data, sync):
        if b'"passed_by"' in data or (full and stays_full):
            full.append(True)
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(journal, offset, data, sync)

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "_write_at", write_until_the_win)
        card = cli.card("--pack", pack, *agent, code=3)
    assert column(card, "status") == ["interrupted", "unplayed"]
    assert "No space left on device" in cli.err
    resumed = cli.card("--resume")
    assert (column(resumed, "status")[0], column(resumed, "total_steps")[0]) == ("solved", 3)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("429 This request would exceed your output token limit per minute", "provider_error"),
        ("503 No provider is available for this context length", "provider_error"),
        ("400 prompt is too long: 1,500,000 tokens, 502 tokens over", "out_of_tokens"),
    ],
)
def test_a_providers_fault_is_no_score_even_if_it_speaks_of_tokens(cli, pack, text, status):
    agent = plain_agent("move=right", report("error", text=text), "exit=1")
    code = 3 * (status == "provider_error")
    card = cli.card("--pack", pack, "--levels", "a", *agent, "--retries", 0, code=code)
    assert column(card, "status") == [status]


def test_a_call_after_an_error_shows_that_it_has_passed(cli, pack, home):
    logged = home / "runs/n.01.1/transcript.jsonl"
    agent = plain_agent(report("error", text="429"), f"wait_for_error={logged}", "move=right")
    card = cli.card("--pack", pack, "--levels", "a", "--name", "n", "--unsealed", *agent)
    assert column(card, "status") == ["unsolved"]


def test_a_trial_with_no_score_has_none_when_it_is_verified_alone(cli, pack):
    agent = plain_agent("move=right", report("error", text="401 bad key"))
    card = cli.card("--pack", pack, "--levels", "a", "--name", "n", *agent, "--retries", 0, code=3)
    verdict = json.loads(cli("verify", "n.01.1", "--json").out)
    score = verdict["score"]
    assert (verdict["verify"], score["unscored"]) == (
        "nothing_scored",
        "provider_error: 401 bad key",
    )
    assert [score["share_solved"], score["levels"][0]["efficiency"]] == [None, None]
    assert score["conditions"]["sealed"] == card["conditions"]["sealed"]
