"""No claim of "locked" or "unreachable" is contradicted by play under the same rules."""

import gzip
import json
import random
from collections import Counter

import pytest

from puzzlehand.baba.analysis.locks import HORIZONTAL, VERTICAL, locks_of
from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.level import Placement
from puzzlehand.baba.levels.assembly import level_of
from puzzlehand.baba.levels.json_board import level_from_board
from puzzlehand.baba.levels.reader import read_level
from tests.needs import shared_data


def rules_of(board):
    return sorted(rule.text for rule in board.rules if not rule.cancelled)


def hold_to_claims(game, route, claims, every=1):
    """Claims are made at each rule change and `every` few moves, and held until a change."""
    rules, fixed_x, fixed_y, bounds = None, {}, {}, []
    checked = set()
    for index, letter in enumerate(route):
        board = game.board()
        if changed := rules_of(board) != rules:
            rules, fixed_x, fixed_y, bounds = rules_of(board), {}, {}, []
        for unit in set(board.units) - checked:
            assert fixed_x.get(unit.id, unit.x) == unit.x, (unit, rules)
            assert fixed_y.get(unit.id, unit.y) == unit.y, (unit, rules)
            for actors, bound in bounds:
                assert unit.id not in actors or (unit.x, unit.y) in bound, (unit, rules)
        checked = set(board.units)
        if changed or index % every == 0:
            survey = Survey(board, game.properties(), game)
            for unit in board.units:
                locks = locks_of(survey.effects, unit)
                fixed_x |= {unit.id: unit.x} if HORIZONTAL in locks else {}
                fixed_y |= {unit.id: unit.y} if VERTICAL in locks else {}
            claims["locked"] += len(fixed_x) + len(fixed_y)
            if survey.bound is not None and survey.terrain.actors:
                bounds = [*bounds[:3], ({unit.id for unit in survey.terrain.actors}, survey.bound)]
                claims["unreachable"] += len(survey.terrain.free_cells() - survey.bound)
        game.play(letter)


def test_along_the_solutions_of_official_levels():
    lines = shared_data("baba-replays/solutions.jsonl").read_text(encoding="utf-8").splitlines()
    routes = {row["level"]: row["route"] for row in map(json.loads, lines)}
    levels_with_claims = 0
    for level, route in routes.items():
        claims = Counter()
        game = read_level(shared_data(f"baba-install/Data/Worlds/{level}.l")).new_game()
        hold_to_claims(game, route, claims, every=40)
        levels_with_claims += claims["locked"] > 0
    assert levels_with_claims >= 100


def test_along_the_recorded_random_boards():
    claims = Counter()
    with gzip.open(shared_data("baba-replays/board-traces.jsonl.gz")) as file:
        for row in map(json.loads, file):
            hold_to_claims(
                level_from_board(row["board"], row["id"]).new_game(), row["route"], claims, 20
            )
    assert claims["locked"] > 1000


NOUNS = ("baba", "wall", "rock", "skull", "text", "level", "empty")
EFFECTS = """you stop stop stop push push pull swap move shift tele sink sink defeat defeat hot melt
open shut weak float fall more phantom safe rock wall baba"""


def random_level(chance):
    """Sentences in the top rows, and below them a row of one barrier, among other things."""
    barrier = chance.choice(["stop", "defeat", "sink"])
    sentences = [("baba", "you"), ("wall", barrier)] + [
        (chance.choice(NOUNS), chance.choice(EFFECTS.split())) for _ in range(chance.randint(0, 3))
    ]
    units = [
        Placement(f"text_{word}", x, y)
        for y, (noun, effect) in enumerate(sentences, start=1)
        for x, word in enumerate((noun, "is", effect), start=1)
    ]
    names = ["baba", "text_win", *chance.choices(NOUNS[1:4], k=5)]
    units += [Placement("wall", x, 7) for x in range(1, 6)]
    units += [
        Placement(name, chance.randint(1, 5), chance.randint(6, 9), chance.randrange(4))
        for name in names
    ]
    return level_of(5, 9, units)


@pytest.mark.parametrize("seed", range(3))
def test_along_random_play(seed):
    chance, claims = random.Random(seed), Counter()
    for _ in range(100):
        route = "".join(chance.choices("UDDLRW", k=40))
        hold_to_claims(random_level(chance).new_game(), route, claims, every=20)
    assert min(claims["locked"], claims["unreachable"]) > 100
