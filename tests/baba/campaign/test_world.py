"""The rules of a world, on small ones in the text format."""

import pytest

import puzzlehand
from puzzlehand.baba.campaign.totals import totals
from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.backends.campaign import Achievements
from puzzlehand.core.errors import InputError
from tests.baba.campaign.worlds import WIN, becomes, shortest, write_world


@pytest.fixture
def world_of(tmp_path):
    return lambda **files: puzzlehand.load_world(write_world(tmp_path / "world", **files))


def statuses(world):
    return {icon.level: icon.status for icon in world.game.board().icons}


def icons(world):
    return [(icon.level, icon.unit) for icon in world.game.board().icons]


def visit(world, walk, route):
    world.play(walk)
    assert world.enter()
    assert world.play(route) == len(route)


def test_a_win_opens_its_neighbours_shows_the_rest_and_lays_paths(world_of):
    world = world_of(top="open: a\ncursor+@a @b @c\n- . .\n- @d @e", a=WIN)
    assert (statuses(world), world.game.board().paths) == ({"a": 2}, ())
    visit(world, "", "R")
    assert statuses(world) == {"a": 3, "b": 2, "c": 1, "d": 2}
    assert world.game.board().paths == ((1, 2), (1, 3))
    visit(world, "", "R")
    assert world.counts == (1, 0, 0)


ORB = "BABA IS YOU . . .\nFLAG IS WIN ORB IS BONUS\nbaba flag . . . .\norb . . . . ."


@pytest.mark.parametrize(
    ("gate", "opens_after"), [("wins=1", 0), ("here=2", 2), ("clears=1", 1), ("orbs=1", 3)]
)
def test_a_gate_counts_its_own_kind(world_of, gate, opens_after):
    world = world_of(
        top=f"open: a b sub\ncursor+@a =[{gate}]\n@sub .\n@b .",
        sub="open: c\nclear: 1\ncursor+@c",
        a=WIN,
        b=ORB,
        c=WIN,
    )
    is_open = []
    visit(world, "", "R")
    is_open.append((2, 1) in world.game.board().paths)
    visit(world, "D", "")
    visit(world, "", "R")
    world.leave()
    is_open.append((2, 1) in world.game.board().paths)
    for walk, route in (("D", "R"), ("", "DUR"), ("", "DUR")):
        visit(world, walk, route)
        is_open.append((2, 1) in world.game.board().paths)
    assert is_open.index(True) == opens_after
    assert (world.counts, statuses(world)["sub"]) == ((3, 1, 1), 3)


def test_an_orb_counts_only_with_a_win(world_of):
    world = world_of(top="open: a\ncursor+@a", a=ORB)
    visit(world, "", "D")
    world.restart()
    world.play("R")
    assert world.counts == (1, 0, 0)


def test_a_transform_is_saved_replaced_and_reverted(world_of):
    world = world_of(
        top="open: a\nwords: rock key\ncursor+@a",
        a="BABA IS YOU . . . .\n"
        "baba LEVEL . IS ROCK AND BOX\n. LEVEL . IS KEY . .\n. LEVEL . IS REVERT . .",
    )
    for route, unit in (("R", "rock"), ("DR", "key"), ("DDR", "level")):
        visit(world, "", route)
        world.restart()
        assert (icons(world), world.counts) == ([("a", unit)], (0, 0, 0))


def test_a_secret_opens_when_its_object_becomes_an_icon(world_of):
    world = world_of(top="ROCK IS LEVEL\ncursor rock@a .", a=WIN)
    assert icons(world) == []
    visit(world, "WR", "R")
    assert (world.counts, icons(world)) == ((1, 0, 0), [("a", "rock")])


def test_a_level_sees_what_is_beside_its_icon(world_of):
    world = world_of(
        top="open: a b\ncursor+@a = = @b\nflag . . .",
        a="BABA IS YOU . .\nLEVEL NEAR FLAG IS WIN\nbaba . . . .",
        b="BABA IS YOU . .\nLEVEL NEAR FLAG IS WIN\nbaba . . . .",
    )
    visit(world, "", "W")
    visit(world, "RRR", "W")
    assert (world.stack, world.counts) == (["top", "b"], (1, 0, 0))


def test_maps_that_link_in_a_circle_keep_the_stack_short(world_of):
    world = world_of(
        top="open: one\ncursor+@one", one="open: two\ncursor+@two", two="open: top\ncursor+@top"
    )
    stacks = [world.enter() and world.stack for _ in range(4)]
    assert stacks == [["top", "one"], ["top", "one", "two"], ["top"], ["top", "one"]]


def test_a_win_can_lead_on_and_end_is_a_win_here(world_of):
    world = world_of(
        first_level="a",
        top="open: a\ncursor+@a",
        a=f"then: last\n{WIN}",
        last="open: b\ncursor+@b",
        b=becomes("IS END"),
    )
    assert world.stack == ["top", "a"]
    world.play("R")
    assert world.stack == ["last"]
    with pytest.raises(puzzlehand.Error, match="top map"):
        world.leave()
    visit(world, "", "R")
    assert (world.counts, world.progress.endings) == ((2, 0, 0), ["end"])


def test_undo_takes_back_a_cursors_step_but_no_load(world_of):
    world = world_of(top="open: a\ncursor = @a", a=WIN)
    world.play("R")
    assert (world.undo(), world.game.cursors()[0].x, world.enter()) == (True, 1, False)
    visit(world, "RR", "R")
    assert (world.undo(), world.stack) == (False, ["top"])


def test_a_bad_link_stops_nothing_else(world_of):
    world = world_of(top="open: gone bad a\ncursor+@gone @bad @a", bad="babba", a=f"then: x\n{WIN}")
    for _ in range(2):
        with pytest.raises(InputError):
            world.enter()
        assert world.stack == ["top"]
        world.play("R")
    visit(world, "", "R")
    assert (world.stack, world.counts) == (["top"], (1, 0, 0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cursor @", "right after @"),
        ("cursor @a\u200b", "right after @"),
        ("cursor -[stars=3] @a", "one of: wins, clears, orbs, here"),
        ("cursor [wins=3] @a", "a gate as -"),
        ("cursor -+= @a", "one path or gate"),
        ("rock@a+key@b", "share one link"),
        ("open: b\ncursor+@a", "no cell has @b"),
        ("clear: all\ncursor+@a", "whole number"),
    ],
)
def test_a_map_that_cannot_be_read_says_why(world_of, text, cause):
    with pytest.raises(InputError, match=cause):
        world_of(top=text)


def test_a_gate_may_be_written_with_spaces(world_of):
    world = world_of(top="open: a\ncursor+@a - [ Wins = 1 ] @b", a=WIN)
    visit(world, "", "R")
    assert (world.game.board().paths, statuses(world)) == (((2, 1),), {"a": 3, "b": 2})


def test_a_pack_without_a_start_is_no_world():
    with pytest.raises(InputError, match="not a world"):
        puzzlehand.load_world("baba:starter")


def test_the_isles_have_twenty_levels_at_their_proven_par():
    pack = open_pack("isles")
    assert len(pack.level_ids()) == 20
    assert {it: pack.load(it).par for it in pack.level_ids()} == {
        it: len(shortest(it)) for it in pack.level_ids()
    }
    assert totals(puzzlehand.load_world("baba:isles").files) == Achievements(21, 1, 1, ("end",))
