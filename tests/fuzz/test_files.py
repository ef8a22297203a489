"""A damaged file gets an answer or a message, and never a traceback."""

import contextlib
import json
import shutil
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlehand
from puzzlehand.runs.journal import Cursor, Journal
from tests.fuzz.damage import damaged, damaged_json
from tests.inputs.samples import READERS, answer_to, arguments, write_samples, write_settled
from tests.playing import Agent

_ON_STATES = "spatial-diagnostics rank-breakout-targets rule-goal-scan suggest-hypotheses"
MORE_READERS = {
    "state.json": [
        *(f"baba {tool} --path @/state.json" for tool in _ON_STATES.split()),
        "baba read-state --path @/state.json --image @/board.png --at 1,1",
    ],
    "progress.json": [READERS["progress.json"] + " --image @/board.png --assist guided --explain"],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("puzzlehand.desktop.watch._WRITE_SECONDS", 0)
    monkeypatch.setattr("puzzlehand.snowman.save.progress.RETRY_SECONDS", 0)
    return write_samples(tmp_path / "samples")


@pytest.mark.parametrize("name", READERS)
@settings(max_examples=8)
@given(data=st.data())
def test_a_damaged_file(name, folder, home, data):
    path = folder / name
    clean = path.read_bytes()
    text = clean.decode("latin-1")
    spoilt = damaged(text)
    if path.suffix == ".json":
        spoilt |= damaged_json(json.loads(text)).map(json.dumps)
    content = data.draw(spoilt)
    command = data.draw(st.sampled_from([READERS[name], *MORE_READERS.get(name, ())]))
    write_settled(path, content.encode("latin-1" if path.suffix == ".l" else "utf-8", "replace"))
    try:
        assert answer_to(arguments(command, folder)).text.strip()
        with contextlib.suppress(puzzlehand.Error), warnings.catch_warnings(action="ignore"):
            puzzlehand.load(path).play("RULD")
    finally:
        write_settled(path, clean)
        shutil.rmtree(home, ignore_errors=True)


AFTER_A_JOURNAL = [
    "verify one",
    "view one --out @/page.html",
    "view one --csv @/scores.csv",
    *(
        f"baba {tool} --run-id one"
        for tool in ("read-state", "try-moves right*3", "show-score", "record-pass", "undo-moves")
    ),
]


@pytest.fixture
def journal(folder, home):
    agent = Agent(pack=str(folder / "pack"), run_id="one")
    agent.start_benchmark()
    agent.check_moves(moves="right", expect_moved_delta="baba:+x")
    agent.undo_moves()
    agent.restart_level(force=True)
    agent.try_moves(moves="right*3")
    agent.record_pass(note="a walk")
    agent.restart_level(force=True)
    path = home / "runs" / "one" / "journal.jsonl"
    lines = [json.loads(line) for line in path.read_bytes().splitlines()]
    return path, [{key: line[key] for key in line if key != "chain"} for line in lines]


@settings(max_examples=30)
@given(data=st.data(), command=st.sampled_from(AFTER_A_JOURNAL))
def test_a_damaged_journal_whose_hashes_were_made_to_fit(journal, folder, data, command):
    path, events = journal
    shutil.rmtree(path.parent)
    path.parent.mkdir()
    spoilt = [event for event in data.draw(damaged_json(events)) if isinstance(event, dict)]
    Journal(path.parent).append(spoilt, Cursor(), sync=False)
    assert answer_to(arguments(command, folder)).text.strip()
