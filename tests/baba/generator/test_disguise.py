import json
import random

import pytest

import puzzlehand
from puzzlehand.baba.generator.disguise import disguise_pack
from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.generate.writing import write_pack
from tests.baba.packs.solutions import STANDARD
from tests.needs import shared_data


def disguised(pack, folder, seed=0):
    """The disguised levels by their ids in `pack`, and the notices."""
    notices = []
    write_pack(folder, "baba", "", disguise_pack(pack, seed, notices))
    left_out = [notice.split()[2].rstrip(":") for notice in notices]
    kept = [level_id for level_id in pack.level_ids() if level_id not in left_out]
    copy = open_pack(str(folder))
    return dict(zip(kept, map(copy.load, copy.level_ids()), strict=True)), notices


def pack_of(folder, **files):
    folder.mkdir()
    for name, rows in files.items():
        (folder / f"{name}.txt").write_text(f"puzzlehand baba 1\n{rows}\n", encoding="utf-8")
    return open_pack(str(folder))


def new_names(level, disguise):
    """By old name. Fails unless the renaming is one to one."""
    pairs = {(old.name, new.name) for old, new in zip(level.units, disguise.units, strict=True)}
    assert len(pairs) == len({old for old, _ in pairs}) == len({new for _, new in pairs})
    return dict(pairs)


def assert_same_play(level, disguise, route):
    """Returns the outcome."""
    games = level.new_game(), disguise.new_game()
    assert games[0].play(route) == games[1].play(route)
    one, other = ([(it.x, it.y, it.dir) for it in game.units()] for game in games)
    assert (one, games[0].outcome) == (other, games[1].outcome)
    return games[1].outcome


def test_every_route_and_par_of_the_standard_pack_holds_under_other_nouns(tmp_path):
    pack = open_pack("standard")
    levels, notices = disguised(pack, tmp_path / "out")
    assert notices == []
    dice = random.Random(0)
    for level_id, disguise in levels.items():
        level = pack.load(level_id)
        assert (disguise.par, disguise.band) == (level.par, level.band)
        assert disguise.name != level.name
        names = new_names(level, disguise)
        assert sum(old != new for old, new in names.items()) >= 4
        assert_same_play(level, disguise, "".join(dice.choices("UDLRW", k=150)))
        if level_id in STANDARD:
            assert assert_same_play(level, disguise, STANDARD[level_id]) == "win"


def test_it_permutes_the_packs_own_nouns_and_leaves_none_in_place(tmp_path):
    pack = pack_of(tmp_path / "in", a="BABA IS YOU\nFLAG IS WIN\nbaba rock flag")
    names = new_names(pack.load("a"), disguised(pack, tmp_path / "out")[0]["a"])
    assert {names[noun] for noun in ("baba", "rock", "flag")} == {"baba", "rock", "flag"}
    for noun in ("baba", "flag"):
        assert names[f"text_{noun}"] == f"text_{names[noun]}" != f"text_{noun}"


def test_the_seed_decides_the_disguise():
    first, again, other = (disguise_pack(open_pack("starter"), seed, []) for seed in (1, 1, 2))
    assert first == again
    assert [file.text.split("\n\n")[1] for file in first] != [
        file.text.split("\n\n")[1] for file in other
    ]


@pytest.mark.parametrize("seed", range(5))
def test_special_nouns_and_what_letters_can_spell_keep_their_names(tmp_path, seed):
    rows = "words: cat\nBABA IS YOU . .\nTEXT EMPTY LEVEL . .\nC A T IS WIN\nbaba . cat . ."
    pack = pack_of(tmp_path / "in", a=rows, b="bat cart cat")
    level, disguise = pack.load("a"), disguised(pack, tmp_path / "out", seed)[0]["a"]
    changed = {old for old, new in new_names(level, disguise).items() if old != new}
    assert changed == {"baba", "text_baba"}
    assert assert_same_play(level, disguise, "RR") == "win"


def test_nouns_keep_their_order_where_a_word_lists_them(tmp_path):
    rows = "BABA IS YOU\nROCK IS ALL\nbaba rock .\nflag keke wall"
    pack = pack_of(tmp_path / "in", a=rows)
    level, disguise = pack.load("a"), disguised(pack, tmp_path / "out")[0]["a"]
    names = new_names(level, disguise)
    assert all(names[noun] != noun for noun in level.objects)
    game, twin = level.new_game(), disguise.new_game()
    game.step("wait"), twin.step("wait")
    assert [names[unit.name] for unit in game.units()] == [unit.name for unit in twin.units()]


def test_a_json_board_keeps_its_order_of_units(tmp_path):
    units = [{"name": "rock", "x": 2, "y": 1}, {"name": "baba", "x": 1, "y": 1, "dir": 3}]
    board = {"width": 2, "height": 1, "units": units, "par": 4}
    (tmp_path / "a.json").write_text(json.dumps(board), encoding="utf-8")
    disguise = disguised(open_pack(str(tmp_path)), tmp_path / "out")[0]["a"]
    assert [(it.name, it.x, it.dir) for it in disguise.units] == [("baba", 2, 0), ("rock", 1, 3)]
    assert disguise.par == 4


def test_an_unreadable_level_is_left_out_and_named(tmp_path):
    levels, notices = disguised(pack_of(tmp_path / "in", a="babba", b="baba"), tmp_path / "out")
    assert list(levels) == ["b"]
    assert "unknown object 'babba'" in notices[0]
    with pytest.raises(puzzlehand.Error, match="No level of bad can be disguised"):
        disguise_pack(pack_of(tmp_path / "bad", a="babba"), 0, [])


@pytest.mark.parametrize(("world", "most_left_out"), [("baba", 5), ("new_adv", 0)])
def test_official_solutions_hold_in_disguise(tmp_path, world, most_left_out):
    pack = open_pack(str(shared_data(f"baba-install/Data/Worlds/{world}")))
    levels, notices = disguised(pack, tmp_path / "out")
    assert len(notices) <= most_left_out
    lines = shared_data("baba-replays/solutions.jsonl").read_text(encoding="utf-8").splitlines()
    levels = {f"{world}/{level_id}": level for level_id, level in levels.items()}
    solutions = [it for it in map(json.loads, lines) if it["level"].startswith(f"{world}/")]
    checked = [it for it in solutions if it["level"] in levels]
    assert len(checked) > 0.95 * len(solutions)
    for solution in checked:
        game = levels[solution["level"]].new_game()
        assert game.play(solution["route"]) == len(solution["route"]), solution["level"]
        assert game.outcome == solution["outcome"], solution["level"]
