"""The model-designed levels: their pars are optimal, and their ideas cannot be bypassed."""

import msgspec
import pytest

from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.baba.search.solver import solve
from puzzlehand.baba.vocabulary import WORDS
from puzzlehand.core.solving import Budget
from tests.baba.packs.solutions import STANDARD, STARTER

BUDGET = Budget(seconds=None, states=2_000_000, threads=1)
ROUTES = {
    f"{pack}/{level_id}": route
    for pack, routes in (("starter", STARTER), ("standard", STANDARD))
    for level_id, route in routes.items()
}

NEEDED_WORDS = {
    "push": ["starter/02", "starter/07", "standard/01", "standard/06", "standard/21"],
    "keke": ["starter/05", "standard/44"],
    "rock": ["starter/06", "standard/48"],
    "open": ["starter/08", "standard/23"],
    "float": ["starter/10", "standard/41"],
    "move": ["starter/11", "standard/30", "standard/46"],
    "has": ["starter/12", "standard/22"],
    "pull": ["standard/02", "standard/24"],
    "shift": ["standard/03", "standard/49"],
    "tele": ["standard/05", "standard/43"],
    "swap": ["standard/08"],
    "hot": ["standard/09", "standard/50"],
    "weak": ["standard/10"],
    "fall": ["standard/25"],
    "more": ["standard/26"],
    "word": ["standard/27"],
    "w": ["standard/28"],
    "make": ["standard/29"],
    "lonely": ["standard/42"],
    "key": ["standard/45"],
    "text": ["standard/47"],
}
NEEDED_RULE_CHANGES = {
    **dict.fromkeys(["starter/03", "starter/04", "starter/09", "standard/04", "standard/07"], 1),
    **{f"standard/{number}": 1 for number in range(21, 31)},
    **{f"standard/{number}": 2 for number in range(41, 51)},
}


def load(name):
    pack, level_id = name.split("/")
    return open_pack(pack).load(level_id)


def without_word(level, word):
    """The same level with a word that does nothing on each tile of `word`."""
    units = tuple(
        msgspec.structs.replace(unit, name="text_best") if unit.name == f"text_{word}" else unit
        for unit in level.units
    )
    return msgspec.structs.replace(level, units=units, words={**level.words, "best": WORDS["best"]})


def test_the_starter_pack_has_twelve_levels():
    assert open_pack("starter").level_ids() == list(STARTER) == [f"{n:02}" for n in range(1, 13)]


def test_ten_levels_of_each_band_are_model_designed():
    bands = [load(f"standard/{level_id}").band for level_id in STANDARD]
    assert bands == ["easy"] * 10 + ["medium"] * 10 + ["hard"] * 10


@pytest.mark.parametrize("name", ROUTES)
def test_the_route_wins_at_par_and_none_is_shorter(name):
    level = load(name)
    game = level.new_game()
    assert (game.play(ROUTES[name]), game.outcome) == (level.par, "win")
    assert not game.used_chance
    assert not level.warnings
    best = solve(level.new_game(), "moves", BUDGET)
    assert (best.optimal, len(best.route)) == (True, level.par)


@pytest.mark.parametrize(
    ("name", "word"), [(name, word) for word, names in NEEDED_WORDS.items() for name in names]
)
def test_it_cannot_be_won_without_its_word(name, word):
    game = without_word(load(name), word).new_game()
    assert solve(game, None, BUDGET).status == "unsolvable"


@pytest.mark.parametrize(("name", "changes"), NEEDED_RULE_CHANGES.items())
def test_it_cannot_be_won_with_fewer_rule_changes(name, changes):
    solution = solve(load(name).new_game(), None, BUDGET, max_rule_changes=changes - 1)
    assert solution.status == "unsolvable"
