"""What a bench must make of each client's play, live or from its recorded output."""

from pathlib import Path

import pytest

from puzzlehand.runs.transcript import read_transcript
from tests.clients import scripted_model as model
from tests.clients.users import KEY

RECORDED = Path(__file__).with_name("recorded")
LEVEL = ["--levels", "01", "--assist", "bare"]
WIN_AFTER_A_RESTART = [
    ("try_moves", {"moves": "right"}),
    ("restart_level", {}),
    ("try_moves", {"moves": "RRRRRUUL"}),
]
_DOLLARS_A_REPLY = {"claude": 0.00504, "opencode": 0.00375}


def the_trial(card):
    (level,) = card["levels"]
    (trial,) = level["trials"]
    return trial


def check_usage(client, card, replies):
    price = _DOLLARS_A_REPLY.get(client)
    usage = {key: card["usage"][key] for key in ("input_tokens", "output_tokens", "cost_usd")}
    assert usage == {
        "input_tokens": replies * (model.FRESH + model.CACHED),
        "output_tokens": replies * (model.SAID + model.THOUGHT),
        "cost_usd": price and pytest.approx(replies * price),
    }
    assert card["usage"]["cached_tokens"] == replies * model.CACHED


def check_win(client, card, home):
    """Returns the transcript."""
    trial = the_trial(card)
    assert (trial["status"], trial["total_steps"], trial["score_steps"]) == ("solved", 9, 8)
    assert card["conditions"]["sealed"] and card["runs_code"] == (client == "codex")
    check_usage(client, card, len(WIN_AFTER_A_RESTART) + 1)
    entries, _ = read_transcript(home / "runs" / trial["run_id"])
    calls = [(entry.tool, entry.arguments) for entry in entries if entry.kind == "call"]
    results = [entry for entry in entries if entry.kind == "result"]
    assert (entries[0].kind, calls) == ("prompt", WIN_AFTER_A_RESTART)
    assert [(it.tool, it.failed, bool(it.text)) for it in results] == [
        (tool, False, True) for tool, _ in calls
    ]
    assert [entry.text for entry in entries if entry.kind == "message"] == [model.LAST_WORDS]
    if client in ("claude", "opencode"):  # the others tell only at the end
        assert entries[-1].usage.input_tokens >= 3 * (model.FRESH + model.CACHED)
    return entries


def check_refused_login(code, card, said):
    trial = the_trial(card)
    assert (code, trial["status"], card["share_solved"]) == (3, "provider_error", None)
    assert "401" in trial["detail"] and trial["detail"] in said


def files_with_the_key(home):
    return [
        path for path in home.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()
    ]
