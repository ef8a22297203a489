"""The recipes, with stand-ins that print what the real clients printed to scripts/test-clients."""

import json
import os
import shlex
import shutil
import sys
import tomllib

import pytest

from puzzlehand.bench.agents.clients import RECIPES
from puzzlehand.bench.agents.handout import Handout
from puzzlehand.runs.events import Usage
from puzzlehand.runs.plan import Agent
from tests.bench.cards import PLAIN_AGENT, python_agent
from tests.bench.conftest import cli  # noqa: F401 (a fixture)
from tests.clients import expected
from tests.clients.expected import the_trial
from tests.clients.users import KEY, MODELS, PLANTED, set_up_user
from tests.needs import posix_only

WIN = ["move=right", "use=restart_level", "move=RRRRRUUL"]
URL = "http://127.0.0.1:1"

each_client = pytest.mark.parametrize("client", MODELS)
pytestmark = posix_only


@pytest.fixture(autouse=True)
def user(client, tmp_path, monkeypatch):
    prefixes = ("XDG_CONFIG", "XDG_DATA", "CLAUDE", "ANTHROPIC", "CODEX", "OPENCODE", "GEMINI")
    for name in [name for name in os.environ if name.startswith(prefixes)]:
        monkeypatch.delenv(name)
    for name, value in set_up_user(client, tmp_path / "user", URL).items():
        monkeypatch.setenv(name, value)
    return tmp_path / "user"


@pytest.fixture
def replay(client, tmp_path):
    """From a copy, as a sealed agent cannot see the tests."""
    return lambda name: (
        f"replay={shutil.copy(expected.RECORDED / f'{client}-{name}.log', tmp_path)}"
    )


@pytest.fixture
def bench(client, replay, cli, tmp_path, monkeypatch):  # noqa: F811
    def play(recording, *acts, then="exit=0", code=0):
        program = shutil.copy(PLAIN_AGENT, tmp_path)
        agent = shlex.join([sys.executable, "-S", program, *acts, replay(recording), then])
        stand_in = tmp_path / "bin" / client
        stand_in.parent.mkdir()
        stand_in.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo 1.2.3 || exec {agent}\n')
        stand_in.chmod(0o755)
        monkeypatch.setenv("PATH", str(stand_in.parent), prepend=os.pathsep)
        return cli.card("--agent", client, *expected.LEVEL, "--http", 0, "--retries", 0, code=code)

    return play


@each_client
def test_a_win(bench, client, home):
    card = bench("win", *WIN)
    entries = expected.check_win(client, card, home)
    assert sum(entry.kind == "reasoning" for entry in entries) == (0 if client == "gemini" else 4)
    assert (card["model"], card["client_version"]) == (MODELS[client], "1.2.3")


@each_client
def test_a_refused_login(bench, cli, home):  # noqa: F811
    card = bench("401", "use=read_state", then="exit=1", code=3)
    expected.check_refused_login(cli.code, card, cli.err)
    assert expected.files_with_the_key(home) == [] and KEY not in cli.out + cli.err


@each_client
def test_a_rate_limit_that_passed_does_not_excuse_a_loss(bench):
    assert the_trial(bench("429", "move=right"))["status"] == "unsolved"


@each_client
def test_a_full_context(bench):
    assert the_trial(bench("too-long", "move=right", then="exit=1"))["status"] == "out_of_tokens"


@each_client
def test_a_command_that_prints_a_clients_format_is_understood(cli, client, replay):  # noqa: F811
    agent = python_agent(PLAIN_AGENT, *WIN, replay("win"))
    expected.check_usage(client, cli.card(*expected.LEVEL, "--http", 0, *agent), 4)


@each_client
def test_a_recipe_passes_on_the_login_and_nothing_else(client, user, tmp_path):
    handout = Handout("", tmp_path / 'é "😀', "token", relay_port=1)
    handout.write()
    call = RECIPES[client].invoke(Agent(client), handout)
    files = [
        path.read_text(encoding="utf-8") for path in handout.folder.rglob("*.*") if path.is_file()
    ]
    given = "".join([*call.words, *call.environment.values(), *files])
    assert URL in given and PLANTED not in given and str(user / "GEMINI.md") not in given
    assert list(call.folder.iterdir()) == [] and KEY not in "".join(call.words)
    if client == "claude":
        assert call.words[call.words.index("--setting-sources") + 1] == ""
    else:
        own_home = call.environment["CODEX_HOME" if client == "codex" else "HOME"]
        assert (KEY in given, own_home) == (True, str(handout.home))
    if client == "codex":
        settings = tomllib.loads("\n".join(word for word in call.words if "=" in word))
        assert settings["mcp_servers"]["puzzlehand"]["args"] == handout.command[1:]


def left_in_its_home(client, path, *lines):
    path.parent.mkdir(parents=True)
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return RECIPES[client].reader()


@pytest.mark.parametrize("client", ["codex"])
def test_the_usage_of_a_codex_that_was_stopped_is_in_its_session(client, tmp_path):
    counts = {"input_tokens": 9, "output_tokens": 2}
    reader = left_in_its_home(
        client,
        tmp_path / "sessions/2026/12/30/rollout-1.jsonl",
        {"type": "turn_context", "payload": {"model": "m"}},
        {"type": "event_msg", "payload": {"info": {"total_token_usage": counts}}},
    )
    assert (list(reader.finish(tmp_path)), reader.usage, reader.model) == ([], Usage(9, 2), "m")


@pytest.mark.parametrize("client", ["gemini"])
def test_geminis_reasoning_is_in_its_chat(client, tmp_path):
    thought = {"subject": "Plan", "description": "Right.", "timestamp": "1970-01-01T00:00:05.000Z"}
    reply = {"id": "1", "type": "gemini", "thoughts": [thought]}
    reader = left_in_its_home(client, tmp_path / ".gemini/tmp/work/chats/1.jsonl", reply, reply)
    assert [(it.text, it.at) for it in reader.finish(tmp_path)] == [("Plan\nRight.", 5)]
