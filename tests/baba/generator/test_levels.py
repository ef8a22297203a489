import re

import msgspec
import pytest

from puzzlehand.baba.generator.bands import BANDS
from puzzlehand.baba.generator.levels import fingerprint, generate_level, new_level
from puzzlehand.baba.generator.outline import Outline
from puzzlehand.baba.generator.proofs import proven_par
from puzzlehand.baba.generator.tasks import ENDINGS, FEATURED, PASSAGES, Task
from puzzlehand.baba.levels.text_format import parse_level
from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.baba.search.solver import solve
from puzzlehand.baba.view.changes import active_rules
from puzzlehand.core.solving import Budget

BUDGET = Budget(seconds=None, states=2_000_000, threads=1)
GENERATED = [str(tens + number) for tens in (10, 30, 50) for number in range(1, 11)]


def level_of(rows):
    return parse_level(f"puzzlehand baba 1\n\n{rows}\n")


def wins_without_a_rule_change(level):
    """A plain search that shares nothing with the solver but the simulator."""
    start = level.new_game()
    rules = active_rules(start.board())
    games, seen = [start], {start.state_hash()}
    for game in games:
        for move in ("right", "up", "left", "down", "wait"):
            after = game.clone()
            after.step(move)
            if after.state_hash() in seen:
                continue
            seen.add(after.state_hash())
            if active_rules(after.board()) == rules:
                if after.outcome:
                    return True
                games.append(after)
    return False


@pytest.mark.parametrize("level_id", GENERATED)
def test_a_generated_level_of_the_standard_pack_has_its_par_and_needs_its_rule_changes(level_id):
    level = open_pack("standard").load(level_id)
    game = level.new_game()
    best = solve(game, "moves", BUDGET)
    assert (best.optimal, len(best.route)) == (True, level.par)
    if changes := {"easy": 0, "medium": 1, "hard": 2}[level.band]:
        assert solve(game, None, BUDGET, max_rule_changes=changes - 1).status == "unsolvable"
    game.play(best.route)
    assert (game.outcome, game.used_chance) == ("win", False)


def test_a_plain_search_agrees_on_which_levels_need_a_rule_change():
    pack = open_pack("standard")
    assert wins_without_a_rule_change(pack.load("12"))
    assert not wins_without_a_rule_change(pack.load("33"))


@pytest.mark.parametrize("level_id", [*map(str, range(11, 21)), "31", "33", "38", "51"])
def test_its_origin_still_gives_a_level_of_the_standard_pack(level_id):
    pack = open_pack("standard")
    stored = (pack.folder / pack.files[level_id]).read_bytes()
    seed, index = map(int, re.search(rb"seed (\d+), index (\d+)", stored).groups())
    level = pack.load(level_id)
    assert parse_level(new_level(seed, index, level.band).file.text) == level


def test_any_eight_levels_in_a_row_feature_every_mechanic():
    outlines = [generate_level(5, index, "easy")[1] for index in range(3, 11)]
    assert {outline.tasks[0].mechanic for outline in outlines} == set(FEATURED)


def test_every_featured_mechanic_has_a_task():
    assert {task.mechanic for task in PASSAGES + ENDINGS} >= set(FEATURED)


LOCKED = """
    KEY  IS  OPEN AND PUSH #    #    #
    DOOR IS  SHUT AND STOP #    #    #
    BABA IS  YOU  #   FLAG IS   WIN  #
    WALL IS  STOP #   #    #    #    #
    .    .   .    .   .    {}   .    .
    .    key .    .   .    #    .    .
    .    .   .    .   baba door .    flag
"""
LOCK = Task(
    mechanic="open/shut",
    rules=("key is open and push", "door is shut and stop", "flag is win"),
    veto="door is not shut",
)


def test_a_draft_is_refused_if_its_mechanic_is_scenery_or_its_band_asks_for_more():
    outline, easy = Outline("baba", (LOCK,)), BANDS["easy"]
    any_par = msgspec.structs.replace(easy, par=range(100))
    assert proven_par(level_of(LOCKED.format("#")), outline, easy) == 15
    assert proven_par(level_of(LOCKED.format(".")), outline, any_par) is None
    one_change = msgspec.structs.replace(any_par, rule_changes=1)
    assert proven_par(level_of(LOCKED.format("#")), outline, one_change) is None


def test_the_fingerprint_sees_through_nouns_but_not_through_places_or_properties():
    rows = LOCKED.format("#")
    original = fingerprint(level_of(rows))
    assert fingerprint(level_of(rows.replace("key", "cog").replace("KEY", "COG"))) == original
    assert fingerprint(level_of(rows.replace("key .", ". key"))) != original
    assert fingerprint(level_of(rows.replace("PUSH", "PULL"))) != original
