"""The real clients against a scripted model. Run by scripts/test-clients, which isolates them."""

import json
import os
import re
import socket
import subprocess
import sys

import pytest

from tests.clients import expected
from tests.clients.expected import WIN_AFTER_A_RESTART, the_trial
from tests.clients.scripted_model import HANG, REASONING, TOO_LONG, Foreign, ScriptedModel
from tests.clients.users import KEY, MODELS, PLANTED, set_up_user

SHELLS = {
    "claude": "Bash",
    "codex": "exec_command",
    "opencode": "bash",
    "gemini": "run_shell_command",
}
TOOLS_THAT_REMAIN = {
    "claude": {"DeferredToolPlaceholder"},  # which does nothing
    "codex": {"exec", "wait", "request_user_input_async", "send_message_to_user_async"},
}

pytestmark = pytest.mark.parametrize("client", MODELS)


class Bench:
    def __init__(self, client, home, user):
        self.client, self.home, self.user = client, home, user

    def __call__(self, script, *options, fault=lambda turn: None):
        with ScriptedModel(script, fault) as self.model:
            variables = set_up_user(self.client, self.user, self.model.url)
            command = ["bench", "--agent", self.client, *expected.LEVEL, *options, "--json"]
            done = subprocess.run(
                [sys.executable, "-m", "puzzlehand", *command],
                env=os.environ | variables,
                cwd=self.user,
                capture_output=True,
                text=True,
            )
        self.code, self.said = done.returncode, done.stderr
        print(self.said)
        assert expected.files_with_the_key(self.home) == [] and KEY not in self.said + done.stdout
        return json.loads(done.stdout)

    def record(self, name):
        """The client's output, with long strings cut, no path, and the key back where it was."""
        if os.environ.get("RECORD"):
            (log,) = self.home.glob("runs/*/agent.log")
            lines = (_shortened(line) for line in log.read_text(encoding="utf-8").splitlines())
            kept = "".join(f"{line}\n" for line in lines if not line.startswith("    at "))
            text = re.sub(r"(?<![\w:/])/(tmp|root|home|usr)/[^\s\"]*", "/PATH", kept)
            expected.RECORDED.mkdir(exist_ok=True)
            path = expected.RECORDED / f"{self.client}-{name}.log"
            path.write_text(text.replace("REDACTED", KEY), encoding="utf-8")


def _shortened(line):
    def cut(value):
        if isinstance(value, dict):
            return {name: cut(item) for name, item in value.items()}
        if isinstance(value, list):
            return [cut(item) for item in value[:3]]
        return value[:160] if isinstance(value, str) else value

    try:
        return json.dumps(cut(json.loads(line)), separators=(",", ":"))
    except ValueError:
        return line[:400]


@pytest.fixture
def bench(client, home, tmp_path):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.exit("This has a network beyond loopback. Run scripts/test-clients.", 2)
    return Bench(client, home, tmp_path / "user")


def offered_tools(request):
    groups = [*request.get("tools", []), *request.get("input", [])]
    while nested := [it for it in groups if "tools" in it or "functionDeclarations" in it]:
        groups = [it for it in groups if it not in nested]
        groups += [tool for it in nested for tool in it.get("tools") or it["functionDeclarations"]]
    return {name for it in groups if (name := it.get("function", it).get("name"))}


def test_it_wins_after_a_restart_with_the_users_login_and_none_of_their_files(bench, client, home):
    effort = [] if client == "gemini" else ["--effort", "low"]
    card = bench(WIN_AFTER_A_RESTART, *effort)
    entries = expected.check_win(client, card, home)
    assert [entry.text for entry in entries if entry.kind == "reasoning"] == [REASONING] * 4
    assert (card["model"], bench.model.answered) == (MODELS[client], 4)
    assert re.fullmatch(r"\d+\.\d+\.\d+", card["client_version"])
    assert all(KEY in headers for headers in bench.model.headers)
    assert PLANTED not in json.dumps(bench.model.requests) and not (bench.user / "ran").exists()
    assert re.search("puzzlehand_+try_moves", json.dumps(bench.model.requests[0]))
    if client in ("claude", "codex"):
        assert '"effort": "low"' in json.dumps(bench.model.requests[0])
    bench.record("win")


def test_it_has_no_shell_and_no_solver(bench, client):
    command = f"touch {bench.user}/ran"
    shell = Foreign(SHELLS[client], {"command": command, "cmd": command, "description": "Try."})
    card = bench([shell, ("solve", {"execute": True})], "--http", "0")
    assert (the_trial(card)["status"], the_trial(card)["total_steps"]) == ("unsolved", 0)
    assert (bench.model.answered, (bench.user / "ran").exists()) == (3, False)
    offered = offered_tools(bench.model.requests[0])
    own = {name for name in offered if "puzzlehand" not in name}
    assert offered and own <= TOOLS_THAT_REMAIN.get(client, set())
    assert not re.search("puzzlehand_+solve|### `exec_command", json.dumps(bench.model.requests[0]))


def test_a_refused_login_leaves_the_trial_unscored(bench):
    card = bench(WIN_AFTER_A_RESTART, "--retries", "0", fault=lambda turn: 401)
    expected.check_refused_login(bench.code, card, bench.said)
    bench.record("401")


def test_a_passing_rate_limit_costs_nothing_but_the_steps_already_spent(bench, client):
    """Codex gives up at once and is started again. The others wait by themselves."""
    faults = [429]
    card = bench(WIN_AFTER_A_RESTART, fault=lambda turn: turn == 1 and faults and faults.pop())
    steps = 10 if client == "codex" else 9
    assert (bench.code, the_trial(card)["status"]) == (0, "solved")
    assert (the_trial(card)["total_steps"], faults) == (steps, [])
    expected.check_usage(client, card, bench.model.answered)
    bench.record("429")


def test_a_full_context_is_out_of_tokens(bench):
    """Its attempts to summarise are too long as well."""
    card = bench(WIN_AFTER_A_RESTART, fault=lambda turn: bench.model.answered and TOO_LONG)
    assert (bench.code, the_trial(card)["status"], card["share_solved"]) == (0, "out_of_tokens", 0)
    bench.record("too-long")


def test_what_it_spent_is_known_when_its_time_runs_out(bench, client):
    seconds = "15" if client in ("claude", "codex") else "60"
    card = bench(WIN_AFTER_A_RESTART, "--max-seconds", seconds, fault=lambda turn: turn and HANG)
    assert (bench.code, the_trial(card)["status"]) == (0, "timed_out")
    expected.check_usage(client, card, 1)


def test_max_cost_stops_it_midway(bench, client):
    if client in ("codex", "gemini"):
        pytest.skip("it gives no cost, so the option is refused")
    card = bench([("read_state", {})] * 200 + WIN_AFTER_A_RESTART, "--max-cost", "0.01")
    assert (bench.code, the_trial(card)["status"]) == (3, "interrupted")
    assert 0.01 <= card["usage"]["cost_usd"] < 0.05
