import os
import shutil

import pytest
from msgspec.structs import replace

from puzzlehand.core.errors import InputError
from puzzlehand.core.moves import Move
from puzzlehand.results.standings import CACHE_FILE
from puzzlehand.runs import events
from puzzlehand.runs.journal import Journal
from puzzlehand.viewer.library import Library
from tests.playing import WALK, write_pack
from tests.viewer.sample_runs import benched, played, rewrite


def ranking(library):
    groups = library.standings().groups
    return sorted([(it.rank, it.card.conditions.run_id) for it in group] for group in groups)


def only_entry(library):
    ((entry,),) = library.standings().groups
    return entry


def changing(kind, **fields):
    return lambda event: replace(event, **fields) if isinstance(event, kind) else event


def test_runs_rank_by_share_solved_then_efficiency_and_ties_share_a_rank(home):
    played(home, "idle", "left")
    played(home, "slow", "left,right*3")
    played(home, "quick")
    played(home, "twin")
    assert ranking(Library(home)) == [[(1, "quick"), (1, "twin"), (3, "slow"), (4, "idle")]]


def test_runs_under_different_conditions_are_never_ranked_together(home):
    played(home, "plain")
    played(home, "helped", assist="guided")
    played(home, "locked", locked=True)
    played(home, "other_pack", pack=write_pack(home.parent / "other" / "pack", a=(WALK, 3)))
    played(home, "older")
    rewrite(home / "runs" / "older", changing(events.Header, tools_version=1))
    assert [len(group) for group in ranking(Library(home))] == [1] * 5


def test_neither_a_release_nor_a_packs_name_splits_a_leaderboard(home):
    played(home, "plain")
    played(home, "renamed", pack=str(shutil.copytree(home.parent / "pack", home.parent / "copy")))
    played(home, "older")
    rewrite(home / "runs" / "older", changing(events.Header, version="0.0.1"))
    assert [len(group) for group in ranking(Library(home))] == [3]


def test_a_bench_is_one_entry_and_a_trial_brings_its_bench(home):
    benched("best", "solver", "--max-steps", "30")
    benched("dice", "random", "--max-steps", "30", "--repeats", "2")
    assert ranking(Library(home)) == [[(1, "best"), (2, "dice")]]
    entry = only_entry(Library(home, ["dice.02.1"]))
    assert entry.replays == ["dice.01.1", "dice.01.2", "dice.02.1", "dice.02.2"]
    assert entry.marks == []


@pytest.mark.parametrize(
    ("change", "marks"),
    [
        (lambda event: event, []),
        (changing(events.Moved, replayed=True), ["replayed"]),
        (changing(events.Header, proctored=False), ["unproctored"]),
        (changing(events.Header, game="sokoban"), ["unconfirmed"]),
    ],
)
def test_a_score_carries_its_marks(home, change, marks):
    played(home, "one", locked=True)
    rewrite(home / "runs" / "one", change)
    assert only_entry(Library(home)).marks == marks


def test_a_real_game_pass_found_midway_is_unverified(home):
    played(home, "one", locked=True)
    rewrite(home / "runs" / "one", changing(events.Header, backend="live", pack=None, levels=[]))
    rewrite(home / "runs" / "one", changing(events.Entered, midway=True))
    assert only_entry(Library(home)).marks == ["unconfirmed", "unverified"]


def test_without_its_pack_a_run_keeps_its_score_but_is_unconfirmed(home):
    played(home, "one", locked=True)
    moved = (home.parent / "pack").rename(home.parent / "moved")
    library = Library(home)
    assert (only_entry(library).card.solved, only_entry(library).marks) == (1, ["unconfirmed"])
    assert [it.scene for it in library.run("one").draw(range(4))] == [None] * 4
    assert only_entry(Library(home, pack=str(moved))).marks == []


def test_a_win_that_the_moves_do_not_give_is_not_ranked(home):
    played(home, "forged")
    rewrite(home / "runs" / "forged", changing(events.Moved, move=Move.LEFT))
    standings = Library(home).standings()
    assert standings.groups == []
    assert "the simulator disagrees" in standings.faults[0].message


def test_damaged_and_half_written_runs_leave_the_others_standing(home):
    for name in ("whole", "torn", "edited"):
        played(home, name)
    runs = home / "runs"
    with (runs / "torn" / "journal.jsonl").open("ab") as file:
        file.write(b'{"type":"mo')
    edited = runs / "edited" / "journal.jsonl"
    edited.write_bytes(edited.read_bytes().replace(b'"win"', b'"end"'))
    for name, file, content in [
        ("blank", "journal.jsonl", b""),
        ("noise", "journal.jsonl", bytes(range(256))),
        ("newer", "journal.jsonl", b'{"format":99}\n'),
        ("plan", "bench.json", b"{"),
    ]:
        (runs / name).mkdir()
        (runs / name / file).write_bytes(content)
    library = Library(home)
    assert ranking(library) == [[(1, "torn"), (1, "whole")]]
    faults = library.standings().faults
    assert len(faults) == 4
    assert [fault.run_id for fault in faults if fault.run_id] == ["edited"]
    assert len(library.run("edited").timeline.frames) == 3


def test_it_follows_runs_as_they_begin_grow_change_and_go(home):
    library = Library(home)
    assert ranking(library) == []
    agent = played(home, "one", "right")
    assert only_entry(library).card.solved == 0
    edition = library.run("one").edition
    agent.try_moves(moves="right*2")
    assert (only_entry(library).card.solved, library.run("one").edition) == (1, edition)

    journal = home / "runs" / "one" / "journal.jsonl"
    journal.write_bytes(journal.read_bytes().replace(b'"right"', b'"wrong"', 1))
    os.utime(journal, (1, 1))
    assert (ranking(library), len(library.standings().faults)) == ([], 1)
    shutil.rmtree(journal.parent)
    assert library.standings().faults == []


def test_a_copied_run_goes_by_its_own_folder(home):
    played(home, "one")
    shutil.copytree(home / "runs" / "one", home / "runs" / "copy")
    assert ranking(Library(home)) == [[(1, "copy"), (1, "one")]]


@pytest.mark.parametrize("name", ["absent", "../runs/one", "", "\0"])
def test_an_unknown_run_is_refused_with_the_known_ones(home, name):
    played(home, "one")
    with pytest.raises(InputError, match="Runs there: one"):
        Library(home, [name])


def test_one_entry_is_scored_without_reading_another(home, monkeypatch):
    benched("wanted", "solver")
    benched("other", "solver")
    played(home, "single")
    read, journal_read = set(), Journal.read

    def noting(journal, *arguments):
        read.add(journal.path.parent.name)
        return journal_read(journal, *arguments)

    monkeypatch.setattr(Journal, "read", noting)
    for cache in home.glob(f"runs/*/{CACHE_FILE}"):
        cache.unlink()
    assert Library(home).entry("wanted.02.1").card.solved == 2
    assert [[it.id for it in group] for group in Library(home, ["wanted"]).standings().groups] == [
        ["wanted"]
    ]
    assert read == {"wanted.01.1", "wanted.02.1"}


def test_a_second_look_sums_nothing_up_until_a_journal_changes(home, monkeypatch):
    benched("best", "solver")
    first = Library(home).entry("best").card
    with monkeypatch.context() as patch:
        patch.delattr("puzzlehand.results.standings.bench_scorecard")
        assert Library(home).entry("best").card == first
    (home / "runs" / "best.02.1" / "journal.jsonl").unlink()
    assert (first.solved, Library(home).entry("best").card.solved) == (2, 1)
