"""Tokens, cost and transcripts, and that no key is stored."""

import json

import pytest

from puzzlehand.bench.redaction import Redactor, command_without_keys
from puzzlehand.runs.transcript import read_transcript
from tests.bench.cards import column, plain_agent, report

SPEND = report("usage", input_tokens=100, output_tokens=7, cost_usd=0.25, model="m")


def test_usage_adds_up_over_retries_and_after_the_pass(cli, pack, home):
    think = report("reasoning", text="Go right.")
    agent = plain_agent(think, "move=right*2", "sleep=0.2", SPEND, "exit=1")
    card = cli.card("--pack", pack, "--levels", "a", "--name", "n", *agent)
    assert [card["usage"][key] for key in ("input_tokens", "output_tokens", "cost_usd")] == [
        200,
        14,
        0.5,
    ]
    entries, _ = read_transcript(home / "runs/n.01.1")
    assert [entry.kind for entry in entries] == ["prompt", "reasoning"] * 2
    assert list(home.rglob("*.md")) == []


def test_lines_that_make_no_sense_spoil_nothing(cli, pack):
    odd = [report("usage", input_tokens="many"), report("call", arguments=3), "say=[]", "say={}"]
    agent = plain_agent(*odd, report("usage", input_tokens=-1, model=[]), "move=right*3")
    card = cli.card("--pack", pack, "--levels", "a", *agent)
    assert (column(card, "status"), column(card, "usage")) == (["solved"], [None])


def test_max_cost_counts_the_whole_bench(cli, pack):
    agent = plain_agent("move=right*4", SPEND)
    card = cli.card("--pack", pack, "--repeats", 2, "--max-cost", 0.5, *agent, code=3)
    assert (card["statuses"], card["usage"]["cost_usd"]) == ({"solved": 2, "unplayed": 2}, 0.5)
    assert cli.card("--resume", "--max-cost", 0.5, code=3)["solved"] == 2
    assert cli.card("--resume", "--max-cost", 1)["solved"] == 4


def test_max_cost_stops_an_agent_in_play_without_scoring_it(cli, pack):
    agent = plain_agent("move=right", SPEND, "hang")
    card = cli.card("--pack", pack, "--max-cost", 0.2, *agent, code=3)
    assert column(card, "status") == ["interrupted", "unplayed"]


def test_max_cost_is_not_pretended_where_no_cost_is_known(cli, pack):
    card = cli.card("--pack", pack, "--max-cost", 1, *plain_agent("move=right*3"), code=3)
    assert (column(card, "status"), "reported no cost" in cli.err) == (["solved", "unplayed"], True)
    for kind in ("random", "codex", "gemini"):
        assert (cli("bench", "--agent", kind, "--max-cost", 1).code, "no cost" in cli.err) == (
            2,
            True,
        )
    assert cli("bench", *plain_agent(), "--max-cost", "nan").code == 2


def test_no_key_is_stored_or_shown(cli, pack, home, monkeypatch):
    keys = ["4f9c-in-a-variable", "61b3-on-the-command-line"]
    monkeypatch.setenv("SOME_API_KEY", keys[0])
    agent = plain_agent(
        "say=$SOME_API_KEY $PUZZLEHAND_MCP_TOKEN",
        f"say=--api-key={keys[1]}",
        f"use=record_pass note={keys[0]}",
        report("error", text="bad key $SOME_API_KEY"),
    )
    cli.card("--pack", pack, "--levels", "a", "--name", "n", *agent, "--retries", 0, code=3)
    files = [path.read_text(encoding="utf-8") for path in home.rglob("*.*") if path.is_file()]
    assert [key for key in keys if key in "".join([*files, cli.out, cli.err])] == []
    assert (home / "runs/n.01.1/agent.log").read_text().startswith("REDACTED REDACTED\n")

    assert (cli("bench", "--resume").code, "--agent-command again" in cli.err) == (2, True)
    again = cli.card("--resume", *agent, "--retries", 0, code=3)
    assert column(again, "detail") == ["bad key REDACTED"]


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ("agent --api-key 'abcd1234efgh' -x", "agent --api-key 'REDACTED' -x"),
        (
            "a --key abcd1234 --openai_api_key=efgh5678",
            "a --key REDACTED --openai_api_key=REDACTED",
        ),
        ("a -H 'x-api-key: abcd1234'", "a -H 'x-api-key: REDACTED'"),
        ("a --url=http://h/v1?key=abcd1234&x=1", "a --url=http://h/v1?key=REDACTED&x=1"),
        ("""a '{"apiKey": "abcd1234"}'""", """a '{"apiKey": "REDACTED"}'"""),
        ("a --key-file mine.json --max-tokens 12345678 --keyboard qwertyuiop", None),
        ("env MY_TOKEN=abcd1234efgh agent", "env MY_TOKEN=REDACTED agent"),
        ("agent sk-ant-abcdefghijklmnop", "agent REDACTED"),
        ("agent https://me:pw@host/v1", "agent https://REDACTED@host/v1"),
        ("agent --max-tokens 100000000 --token $MY_TOKEN task-abcdefghijklmnopqr", None),
        ("docker run -e PUZZLEHAND_MCP_TOKEN my-own-agent", None),
        ('codex -c bearer_token_env_var=PUZZLEHAND_MCP_TOKEN -H "Bearer $MY_TOKEN"', None),
    ],
)
def test_a_command_keeps_all_but_its_keys(given, stored):
    assert command_without_keys(given) == (stored or given)


def test_a_logins_keys_are_known_by_their_names():
    login = {"tokens": {"refresh_token": "r3fr3sh-me"}, "name": "an ordinary name"}
    assert json.loads(Redactor(login).text(json.dumps(login))) == login | {
        "tokens": {"refresh_token": "REDACTED"}
    }


@pytest.mark.parametrize(
    "name", ["OPENAI_API_KEY_2", "SECRET_KEY_BASE", "MY_API_KEYS", "DB_PASSWORD_PROD"]
)
def test_a_variables_name_may_go_on_after_its_telling_word(name):
    assert Redactor({name: "abcd1234,efgh5678"}).text("bad efgh5678") == "bad REDACTED"


def test_resuming_keeps_the_limit_on_cost_until_it_is_lifted(cli, pack):
    agent = plain_agent("move=right*3", report("usage", cost_usd=1.0))
    cli.card("--pack", pack, "--max-cost", 1, *agent, code=3)
    assert cli.card("--resume", code=3)["usage"]["cost_usd"] == 1
    assert cli.card("--resume", "--max-cost", "inf")["usage"]["cost_usd"] == 2
