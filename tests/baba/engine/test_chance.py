import subprocess
import sys
from pathlib import Path

import pytest

from tests.baba.engine.notation import drawn, start

PADS = ("baba+ring ring ring ring", "ring is tele")


def boards(game, turns=12):
    return [(game.step("wait"), drawn(game))[1] for _ in range(turns)]


def test_the_seed_decides():
    assert boards(start(*PADS, seed=1)) == boards(start(*PADS, seed=1))
    assert boards(start(*PADS, seed=1)) != boards(start(*PADS, seed=2))


def test_another_process_draws_the_same():
    code = "from tests.baba.engine.test_chance import *; print(boards(start(*PADS, seed=5)))"
    root = Path(__file__).parents[3]
    output = subprocess.check_output([sys.executable, "-c", code], cwd=root, encoding="utf-8")
    assert output.strip() == str(boards(start(*PADS, seed=5)))


def test_the_dice_are_cloned_undone_and_restarted():
    game = start(*PADS)
    twin = game.clone()
    played = boards(game)
    assert boards(twin) == played
    game.play("Z" * 12)
    assert not game.used_chance
    assert boards(game) == played
    game.restart()
    assert boards(game) == played


def test_a_single_choice_is_no_chance():
    two_pads, three_pads = start("baba+ring ring", PADS[1]), start(*PADS)
    two_pads.step("wait")
    three_pads.step("wait")
    assert (two_pads.used_chance, three_pads.used_chance) == (False, True)


@pytest.mark.parametrize(("word", "share"), [("often", 3 / 4), ("seldom", 1 / 6)])
def test_chance_conditions(word, share):
    game = start(" / ".join(["egg " * 40] * 40), f"{word} egg is bird")
    game.step("wait")
    hatched = sum(unit.name == "bird" for unit in game.units())
    assert hatched / 1600 == pytest.approx(share, abs=0.04)


def test_chill_wanders_every_way():
    game = start(". . . / . bug . / . . .", "bug is chill")
    assert {(game.step("wait"), game.units()[0].dir)[1] for _ in range(40)} == {0, 1, 2, 3}


def test_asking_rolls_no_dice():
    game = start("baba egg", "Y; often egg is stop")
    before = game.state_hash()
    game.properties()
    game.explain_block("right")
    assert (game.state_hash(), game.used_chance) == (before, False)
