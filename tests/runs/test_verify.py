import json

import msgspec
import pytest

from puzzlehand.cli.main import run
from puzzlehand.runs import events
from puzzlehand.runs.journal import Cursor, Journal
from tests.playing import JAM, WALK, Agent, agent_on, write_pack


@pytest.fixture
def folder(tmp_path):
    agent = agent_on(tmp_path, a=(WALK, 3), b=JAM)
    agent.start_benchmark()
    agent.try_moves(moves="right,undo,restart,wait,RRR")
    agent.record_pass()
    agent.navigate_next()
    agent.try_moves(moves="right")
    return agent.run_folder()


def test_an_honest_journal_verifies(folder, capsys):
    assert run(["verify", folder.name, "--json"]) == 0
    verdict = json.loads(capsys.readouterr().out)
    level = verdict["score"]["levels"][0]
    assert (verdict["verify"], level["score_steps"], level["total_steps"]) == ("ok", 4, 5)


def test_an_edited_or_removed_line_breaks_the_chain(folder, capsys):
    path = folder / "journal.jsonl"
    lines = path.read_bytes().splitlines(keepends=True)
    for index in range(len(lines) - 1):
        for replacement in (b"", lines[index].replace(b'"at":1', b'"at":2')):
            path.write_bytes(b"".join([*lines[:index], replacement, *lines[index + 1 :]]))
            assert run(["verify", folder.name]) == 1
            assert f"line {index + 1} does not match" in capsys.readouterr().err


def forge(folder, change):
    """Rewrite the journal with a valid chain, as someone who has read the code could."""
    journal = Journal(folder)
    forged = [change(event) for event, _ in journal.read()]
    journal.append([event for event in forged if event], Cursor())


def changing(kind, when=lambda event: True, **fields):
    def change(event):
        matches = isinstance(event, kind) and when(event)
        return msgspec.structs.replace(event, **fields) if matches else event

    return change


def raise_par(event):
    if isinstance(event, events.Entered):
        event.place = msgspec.structs.replace(event.place, par=99)
    return event


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (changing(events.Moved, lambda event: event.move == "wait", move="up"), "on the board"),
        (changing(events.Moved, outcome="win", passed_by="simulator"), "on the outcome"),
        (lambda event: None if getattr(event, "move", "") == "wait" else event, "recorded pass"),
        (raise_par, "not a level of the run's pack"),
    ],
)
def test_a_forgery_with_a_valid_chain_fails_on_replay(folder, capsys, change, cause):
    forge(folder, change)
    assert run(["verify", folder.name]) == 1
    assert cause in capsys.readouterr().err


def test_a_moved_pack_can_be_named_and_a_changed_level_fails(folder, tmp_path, capsys):
    moved = (tmp_path / "pack").rename(tmp_path / "moved")
    assert run(["verify", folder.name]) == 1
    assert run(["verify", folder.name, "--pack", str(moved)]) == 0
    write_pack(moved, a=(WALK.replace("flag .", ". flag"), 3))
    assert run(["verify", folder.name, "--pack", str(moved)]) == 1
    assert "pack/a has changed" in capsys.readouterr().err


def test_an_unknown_run_lists_the_known_ones(folder, capsys):
    assert run(["verify", "009_none"]) == 1
    assert f"Runs here: {folder.name}" in capsys.readouterr().err


def test_a_newer_journal_is_refused_by_name(folder):
    forge(folder, changing(events.Header, format=2))
    assert "journal format 2, newer than this release" in Agent().read_state()


@pytest.mark.parametrize(
    "resave", [lambda data: data.replace(b"\n", b"\r\n"), bytes.rstrip, lambda data: data + b"\n"]
)
def test_a_journal_that_an_editor_saved_goes_on(folder, resave):
    path = folder / "journal.jsonl"
    path.write_bytes(resave(path.read_bytes()))
    assert "notice" not in Agent().try_moves(moves="down")
    assert Agent().turn() == 2
    assert run(["verify", folder.name]) == 0


def test_a_torn_last_line_is_dropped_with_a_notice(folder):
    with (folder / "journal.jsonl").open("ab") as file:
        file.write(b'{"type":"move","mo')
    assert run(["verify", folder.name]) == 0
    assert "torn" in Agent().try_moves(moves="down")
    assert "torn" not in Agent().try_moves(moves="up")
    assert Agent().turn() == 3
    assert run(["verify", folder.name]) == 0


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data.replace(b'"turns":601', b'"turns":1')]
)
def test_a_checkpoint_is_disposable(folder, spoil):
    Agent().try_moves(moves="wait*600")
    checkpoint = folder / "checkpoint.bin"
    assert spoil(checkpoint.read_bytes()) != checkpoint.read_bytes()
    assert Agent().turn() == 601
    checkpoint.write_bytes(spoil(checkpoint.read_bytes()))
    assert Agent().turn() == 601
