"""What release 0.1 stored must open for good. Mend the code, never the files."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

import puzzlehand
from puzzlehand.core.version import VERSION
from puzzlehand.runs.journal import Journal
from puzzlehand.viewer.library import Library
from tests.bench.cards import trials
from tests.release.calls import answer, call, scores_of

STORED = Path(__file__).parent / "stored" / "0.1"
SCORES = json.loads((STORED / "scores.json").read_bytes())
JOURNALS = sorted(path.parent.name for path in STORED.glob("runs/*/journal.jsonl"))
UNFINISHED = ("half", "halted")
OLD_RULES = ("old_rules", "old_rules_bench")
GAMES = ("baba", "snowman")
MOVER = {"baba": "try-moves", "snowman": "send-keys"}
# The moves that finish each run's second level, its total steps then, and its first level's note.
RUNS = {
    "baba_starter": ("right,down,right,down", 7, "Go round the wall. 绕过墙"),
    "baba_folder": ("right", 2, "Finish the sentence first."),
    "snowman_starter": ("LLDRRDRU", 12, "Small goes on top."),
    "snowman_folder": ("right*3", 4, "Snow makes it grow."),
}


@pytest.fixture(autouse=True)
def stored_home(home, monkeypatch):
    shutil.copytree(STORED, home)
    monkeypatch.chdir(home)


def as_far_as(stored, found):
    """`found`, without the fields that a later release has added."""
    if isinstance(stored, dict) and isinstance(found, dict):
        return {key: as_far_as(stored[key], found[key]) for key in stored if key in found}
    if isinstance(stored, list) and isinstance(found, list) and len(stored) == len(found):
        return list(map(as_far_as, stored, found))
    return found


@pytest.mark.parametrize("run_id", JOURNALS)
def test_every_field_of_a_journal_is_read(home, run_id):
    journal = Journal(home / "runs" / run_id)
    stored = list(map(json.loads, journal.path.read_bytes().splitlines()))
    read = [
        json.loads(msgspec.json.encode(event)) | {"chain": cursor.chain}
        for event, cursor in journal.read()
    ]
    assert as_far_as(stored, read) == stored


@pytest.mark.parametrize("run_id", sorted(SCORES.keys() - {*UNFINISHED, *OLD_RULES}))
def test_the_scores_are_the_same(home, run_id):
    assert as_far_as(SCORES[run_id], scores_of(home / "runs" / run_id)) == SCORES[run_id]


@pytest.mark.parametrize("run_id", UNFINISHED)
def test_an_unfinished_bench_keeps_its_trials_and_its_old_share_is_the_lower_bound(home, run_id):
    stored, found = SCORES[run_id], scores_of(home / "runs" / run_id)
    for before, now in zip(trials(stored), trials(found), strict=True):
        if not now["scored"]:
            assert before["status"] in ("unplayed", "interrupted")
            before = before | {"efficiency": None}
        assert as_far_as(before, now) == before
    assert found["share_solved_bounds"][0] == stored["share_solved"]


@pytest.mark.parametrize("run_id", OLD_RULES)
def test_a_pass_that_a_rules_fix_undid_keeps_its_score_and_is_marked(home, run_id):
    level = puzzlehand.load("packs/feeling/a.txt")
    level.play("RRR")
    stored, found = json.dumps(SCORES[run_id]), scores_of(home / "runs" / run_id)
    expected = json.loads(stored)
    assert level.outcome is None
    for each in expected["levels"][: expected["solved"]]:
        for trial in each.get("trials", [each]):
            trial["marks"] = ["unconfirmed"]
    if "verify" in expected:
        expected["verify"] = "unconfirmed"
        for trial, now in zip(trials(expected), trials(found), strict=True):
            assert "puzzlehand 0.1.0 played it" in now["detail"]
            trial["detail"] = now["detail"]
    assert as_far_as(expected, found) == expected


@pytest.mark.parametrize("run_id", RUNS)
def test_a_run_verifies_and_goes_on(home, run_id):
    game, folder = run_id.partition("_")[0], home / "runs" / run_id
    moves, total_steps, note = RUNS[run_id]
    history = {
        path: path.read_bytes() for path in (folder / "journal.jsonl", *folder.glob("*_rules.md"))
    }
    before = answer(f"verify {run_id}")
    call(f"{game} {MOVER[game]} {moves} --run-id {run_id}")
    call(f"{game} record-pass --run-id {run_id}")
    after = answer(f"verify {run_id}")

    assert (before["verify"], before["score"]["solved"]) == ("ok", 1)
    assert (after["verify"], after["score"]["solved"]) == ("ok", 2)
    assert after["score"]["levels"][1]["total_steps"] == total_steps
    assert all(path.read_bytes().startswith(old) for path, old in history.items())
    assert note.encode() in history[folder / "journal.jsonl"]


def test_a_stored_route_plays():
    call("baba set-current-run-id again --pack packs/baba --assist solver")
    shutil.copy("runs/baba_folder/baba_known_routes.json", "runs/again")
    call("baba play-known-route --execute")
    assert answer("baba show-score")["solved"] == 1


@pytest.mark.parametrize(("run_id", "solved"), [("halted", 0), ("half", 4)])
def test_an_unfinished_bench_goes_on(run_id, solved):
    card = answer(f"bench --resume {run_id}")
    assert (card["finished"], card["verify"], card["solved"]) == (True, "ok", solved)
    assert [it["version"] for it in card["conditions"]["played_by"]] == ["0.1.0", VERSION]
    assert max(trial["seconds"] for trial in trials(card)) < 600


def test_the_viewer_ranks_every_run_and_bench(home):
    groups = Library(home).standings().groups
    assert {entry.card.conditions.run_id for group in groups for entry in group} == set(SCORES)


@pytest.mark.parametrize(
    ("level", "route"),
    [
        ("baba/a.txt", "LRD"),
        ("baba/b.json", "RR"),
        ("snowman/a.txt", "RRDRRRRULL"),
        ("snowman/b.lvl", "RRRR"),
    ],
)
def test_a_level_plays_as_it_did(level, route):
    game = puzzlehand.load(f"packs/{level}")
    assert (game.play(route), game.outcome) == (len(route), "win")


@pytest.mark.parametrize("game", GAMES)
def test_the_homes_config_remembers_its_run(game):
    assert answer(f"{game} config-status")["current_run_id"] == f"{game}_folder"


@pytest.mark.parametrize("game", GAMES)
def test_a_sim_config_sets_up_a_run(home, game):
    call(f"{game} start-benchmark --config configs/{game}_sim.json")
    header = Journal(home / "runs" / "configured").header()
    assert (header.backend, header.assist, header.seed) == ("sim", "solver", 7)
    assert header.pack_hash == Journal(home / "runs" / f"{game}_folder").header().pack_hash


@pytest.mark.parametrize("game", GAMES)
def test_a_live_config_says_where_the_game_is(game):
    status = answer(f"{game} config-status --config configs/{game}_live.json")
    assert (status["backend"], status["input_delay"]) == ("live", 0.25)
    assert Path(status["save_dir"]) == Path.home() / game.title() / "saves"


@pytest.mark.parametrize(
    ("file", "kind", "command"),
    [
        ("runs/GAME_starter/journal.jsonl", "journal", "verify GAME_starter"),
        ("runs/GAME_starter/journal.jsonl", "journal", "GAME read-state --run-id GAME_starter"),
        ("packs/GAME/pack.json", "pack", "GAME read-state --run-id GAME_folder"),
        ("packs/GAME/pack.json", "pack", "bench --game GAME --pack packs/GAME"),
        ("packs/GAME/a.txt", "text level", "replay packs/GAME/a.txt R"),
        ("runs/halted/bench.json", "bench", "bench --game GAME --resume halted"),
    ],
)
@pytest.mark.parametrize("game", GAMES)
def test_a_newer_format_is_refused_by_name_and_left_alone(game, file, kind, command):
    path = Path(file.replace("GAME", game))
    newer = path.read_bytes().replace(b"1", b"2", 1) if kind == "text level" else b'{"format":2}\n'
    path.write_bytes(newer)
    refusal = call(command.replace("GAME", game), exit_code=1)
    assert f"{path.name} is in {kind} format 2, newer than this release" in refusal
    assert path.read_bytes() == newer
