"""`generate --depth`. The levels are judged by the simulator and the ordinary solver."""

import _thread
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

import puzzlehand
from puzzlehand import registry
from puzzlehand.baba.generator import deep as baba
from puzzlehand.baba.level import TEXT_PREFIX
from puzzlehand.baba.levels.text_format import parse_level
from puzzlehand.cli.main import run
from puzzlehand.core import deep_search
from puzzlehand.core.errors import BudgetSpent
from puzzlehand.core.packs import LevelFile, NewLevel
from puzzlehand.generate.levels import generate_levels
from puzzlehand.snowman.generator import deep as snowman
from tests.generate import depths

GENERATORS = {"baba": baba, "snowman": snowman}
each_game = pytest.mark.parametrize("game", GENERATORS)


@each_game
@pytest.mark.parametrize("depth", [1, 4])
def test_depth_is_the_least_over_all_shortest_routes(game, depth):
    for index in range(4):
        level = GENERATORS[game].deep_level(1, index, depth)
        routes = depths.all_shortest_routes(game, level)
        assert min(depths.depth_of(game, level, route) for route in routes) == level.depth >= depth


@each_game
def test_the_command_writes_the_same_pack_on_any_machine(game, tmp_path, capsys):
    settings = ["--seed", "2", "--count", "2", "--depth", "6,3", "--jobs", "2", "--json"]
    assert run(["generate", game, *settings, "--out", str(tmp_path)]) == 0
    hashes = {"baba": "fdfe0d245231ab72", "snowman": "2859beff27f6c533"}
    assert json.loads(capsys.readouterr().out)["pack_hash"] == hashes[game]
    pack = registry.find_game(game).open_pack(str(tmp_path))
    levels = [pack.load(name) for name in pack.level_ids()]
    assert [level.band for level in levels] == ["depth 3+"] * 2 + ["depth 6+"] * 2
    assert all(level.par_proven for level in levels)


def test_any_first_levels_of_a_baba_pack_meet_the_quotas():
    levels = [baba.deep_level(3, index, 4) for index in range(8)]
    routes = [depths.shortest_route("baba", level.new_game()) for level in levels]
    features = list(map(depths.baba_features, levels, routes))
    assert all(depths.meets_the_quotas(features[:count]) for count in range(1, 9))


def test_a_plain_level_has_none_of_the_variety():
    level = parse_level("puzzlehand baba 1\nBABA IS YOU .\nFLAG IS WIN .\nbaba . . flag\n")
    assert not depths.meets_the_quotas([depths.baba_features(level, "RRR")])


def test_objects_that_no_word_names_are_stripped():
    for index in range(20):
        names = {unit.name for unit in baba.deep_level(4, index, 2).units}
        assert all(name.startswith(TEXT_PREFIX) or TEXT_PREFIX + name in names for name in names)


@each_game
@pytest.mark.parametrize("claim", ["par", "depth"])
def test_a_draft_that_the_solver_does_not_bear_out_is_dropped(game, claim, monkeypatch):
    generator = GENERATORS[game]
    true = generator.deep_level(5, 0, 3)
    drafts = [replace(true, **{claim: 99}), true]
    monkeypatch.setattr(generator, "draft", lambda *_: drafts.pop(0))
    assert generator.deep_level(5, 0, 3) == true


@each_game
def test_a_search_that_finds_nothing_ends(game, monkeypatch):
    monkeypatch.setattr(deep_search, "_MOST_POSITIONS", 10_000)
    with pytest.raises(BudgetSpent, match="give a lower depth"):
        GENERATORS[game].deep_level(1, 0, 50)


@each_game
def test_ctrl_c_stops_a_search(game):
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        GENERATORS[game].draft(*([] if game == "snowman" else [baba.Demands()]), 50, 1, 2**62)


def test_asking_for_more_puzzles_than_there_are_ends(monkeypatch):
    def generate(seed, index, depth):
        return NewLevel(LevelFile(""), fingerprint=str(index % 2))

    monkeypatch.setattr(registry.find_game("baba").generator, "new_deep_level", generate)
    with ThreadPoolExecutor(1) as executor, pytest.raises(puzzlehand.Error, match="Only 2 diff"):
        list(generate_levels("baba", 0, 3, [1], executor))
