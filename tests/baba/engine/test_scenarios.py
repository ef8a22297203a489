import re
from pathlib import Path

import pytest

from puzzlehand.baba.compiling import COSMETIC_WORDS
from puzzlehand.baba.level import WordType
from puzzlehand.baba.vocabulary import WORDS
from tests.baba.engine.notation import drawn, start, written_rules
from tests.needs import SHARED, missing

TEXT = (Path(__file__).parent / "scenarios.txt").read_text(encoding="utf-8")
SCENARIOS = [line for line in TEXT.splitlines() if line and not line.startswith("#")]
# Pinned in test_chance.py and test_game.py.
TESTED_ELSEWHERE = {"chill", "often", "seldom", "select"}


def result_of(given, grid, moves):
    game = start(grid, given)
    for move in moves:
        game.play(move)
    events = [game.outcome, game.destroyed, game.bonus_collected and "bonus"]
    return ", ".join([drawn(game), *filter(None, events)])


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(scenario):
    *play, result = scenario.split(" | ")
    assert result_of(*play) == result


def test_every_word_with_an_effect_has_a_scenario():
    used = set(re.findall(r"\w+", " ".join(SCENARIOS).lower()))
    plain = (WordType.NOUN, WordType.LETTER)
    wanted = {name for name, word in WORDS.items() if word.type not in plain}
    assert wanted - used - COSMETIC_WORDS == TESTED_ELSEWHERE


def test_the_scenarios_of_the_rules_specification():
    path = SHARED / "specs" / "baba-rules.md"
    if not path.exists():
        missing("../shared/specs/baba-rules.md is absent")
    table = path.read_text(encoding="utf-8").partition("Test scenarios")[2].replace("`", "")
    rows = [row.split(" | ") for row in re.findall(r"^\| (\d+ \| .*) \| S \|$", table, re.M)]
    assert len(rows) == 62
    for number, *fields in rows:
        if len(fields) == 2:
            row, rules = fields
            found = written_rules(start(row, table=("baba", "red")))
            rules = rules.replace(",", " and").replace("[", "").replace("]", "")
            assert sorted(found) == sorted(rules.split("; ")), number
        else:
            given, grid, moves, result = fields
            result = result.replace("won", "win").removesuffix(" collected")
            assert result_of(given.replace("none", ""), grid, moves) == result, number
