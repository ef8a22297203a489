"""Links, statuses, the cursor, surroundings, and what a level transforms into."""

import gzip
import json

import pytest
from msgspec.structs import replace

from puzzlehand.baba.blueprint import AROUND, Surroundings
from puzzlehand.baba.levels.reader import read_level
from tests.baba.engine.notation import drawn, level, start
from tests.needs import shared_data


def tags(game):
    found = game.map_tags()
    return sorted(
        (unit.name, found[unit.id].link, found[unit.id].status)
        for unit in game.units()
        if unit.id in found
    )


@pytest.mark.parametrize(
    ("grid", "given", "route", "expected"),
    [
        ("cursor line:3 level:a2 level:b1", "", "RRR", ". line cursor+level level"),
        ("cursor line:1 level:a2", "", "RR", "cursor line level"),
        ("cursor line:3", "line is hide", "R", "cursor line"),
        ("cursor line:3", "line is stop", "R", ". cursor+line"),
        ("cursor line:3", "cursor is still", "R", "cursor line"),
        ("line:3 cursor line:3", "cursor is reverse", "R", "cursor<+line . line"),
        # It walks where a path is now.
        ("cursor . line<:3", "line is move", "R", ". cursor+line< ."),
        # It keeps pace with a linked YOU, and does not overtake it.
        ("cursor+baba:a2 . line:3", "Y", "R", ". baba+cursor line"),
        ("bug+box:a2 .", "bug is select; box is move", "W", ". box+bug"),
        ("cursor box:a2 . .", "box on cursor is move", "RW", ". . box+cursor ."),
        ("cursor+box:a2 / line:3", "box is push", "DW", "box / cursor_+line"),
        ("cursor+box:a2 . .", "box is move; box is rock", "WW", "cursor rock ."),
        # An icon is STOP once it shows.
        ("baba level:a0 level:b1", "Y", "RR", ". baba+level level"),
        ("baba rock:a0", "Y; rock is stop", "R", "baba rock"),
    ],
)
def test_a_turn_on_a_map(grid, given, route, expected):
    game = start(grid, given)
    game.play(route)
    assert drawn(game) == expected
    while game.undo():
        pass
    assert game.state_hash() == start(grid, given).state_hash()


@pytest.mark.parametrize(
    ("grid", "given", "expected"),
    [
        ("rock:a1", "rock is key and box", [("box", "a", 1), ("key", "a", 1)]),
        ("rock:a0", "rock is level", [("level", "a", 2)]),
        ("rock:a3", "rock is level", [("level", "a", 3)]),
        ("rock line:3", "rock is level", [("level", "", 1), ("line", "", 3)]),
        ("rock:a2", "rock make key", [("key", "a", 2), ("rock", "a", 2)]),
        ("rock:a2", "rock has key; rock is hot and melt", [("key", "a", 2)]),
        ("rock:a2 .", "rock is more", [("rock", "a", 2)] * 2),
        ("rock:a2 key", "rock is all", [("rock", "a", 2)]),
        ("+".join(["rock:a2"] * 8), "", [("rock", "a", 2)] * 8),
    ],
)
def test_products_take_the_link_and_status(grid, given, expected):
    game = start(grid, given)
    game.step("wait")
    assert tags(game) == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("level is rock and key and rock", ("rock", "key", "rock")),
        ("level is text", ("text_level",)),
        ("level write win", ("text_win",)),
        ("level is all", ("box", "baba")),
        ("level near key is rock; level on box is flag", ("flag",)),
        ("level is rock and revert", ()),
    ],
)
def test_what_a_level_transforms_into(given, expected):
    game = start("baba box", given)
    assert (game.step("wait"), game.transformed_into) == ("transform", expected)
    game.undo()
    assert (game.outcome, game.transformed_into) == (None, ())


def test_a_level_does_not_become_what_its_table_lacks():
    game = replace(level("baba", "level is rock"), objects=frozenset({"baba"})).new_game()
    assert game.step("wait") is None


@pytest.mark.parametrize(
    ("condition", "cells"),
    [
        ("on", {(0, 0)}),
        ("near", set(AROUND)),
        ("nextto", set(AROUND) - {(0, 0)}),
        ("facing", {(-1, 0)}),
        ("seeing", {(-1, 0)}),
        ("above", {(0, 1)}),
        ("below", {(0, -1)}),
        ("besideleft", {(1, 0)}),
        ("besideright", {(-1, 0)}),
    ],
)
def test_conditions_on_the_level_look_around_its_icon(condition, cells):
    def wins(flag_at):
        nouns = tuple(("flag",) if cell == flag_at else ("-",) for cell in AROUND)
        rules = f"Y; level {condition} flag is win"
        return start("baba", rules, surroundings=Surroundings(2, nouns)).step("wait") == "win"

    assert set(filter(wins, AROUND)) == cells


@pytest.mark.parametrize(("ahead", "outcome"), [("-", "win"), ("text", "win"), ("flag", None)])
def test_not_matches_any_other_name_around_the_icon(ahead, outcome):
    around = Surroundings(0, ((ahead,),))
    game = start("baba", "Y; level facing not flag is win", surroundings=around)
    assert game.step("wait") == outcome


@pytest.mark.parametrize(
    ("stem", "hash_in_0_1"), [("327level", "e7f592fe74a14cd0"), ("277level", "46c7ad3ef97c2752")]
)
def test_whoa_and_the_box_are_won_alone_on_the_last_move(stem, hash_in_0_1):
    with gzip.open(shared_data("baba-replays/world-route.jsonl.gz")) as lines:
        steps = [step for step in map(json.loads, lines) if step["at"] == stem]
    route = next(step["route"] for step in steps if step.get("outcome") == "win")
    alone = read_level(shared_data(f"baba-install/Data/Worlds/baba/{stem}.l"))
    game = alone.new_game()
    assert (game.play(route), game.outcome) == (len(route), "win")
    assert alone.content_hash() == hash_in_0_1
