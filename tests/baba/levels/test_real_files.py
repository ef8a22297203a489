"""The readers against the game's own levels and community packs."""

import json
import shutil
from collections import Counter

import pytest

from puzzlehand.baba.level import Placement, Word
from puzzlehand.baba.levels.reader import read_level
from puzzlehand.baba.vocabulary import WORDS
from tests.baba.levels.game_folder import BABA, layer, level_bytes
from tests.needs import shared_data

WORLDS = shared_data("baba-install/Data/Worlds")
SHORTER_ROUTES = {
    "baba/294level": "URRULLLLLLDLLUDRRUL",
    "new_adv/56level": "RRRRRURRRURRRURURURRURRURRRUURUURRUURULLULLULURRURLWWWRRRUUURRURRRRR",
    "new_adv/79level": "LDRURULUD",
    "new_adv/180level": "RRRRRRRRRRRDRRUUUUUDDLLLD",  # by END
}
"""Found by our solver."""


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_every_community_file_has_its_expected_units():
    expectations = records(WORLDS / "community/expected.jsonl")
    assert len(expectations) == 77
    for expected in expectations:
        level = read_level(WORLDS / "community" / f"{expected['file']}.l")
        assert Counter(unit.name for unit in level.drawn_units) == expected["units_by_name"]
        assert (level.width - 2, level.height - 2) == (expected["width"], expected["height"])
        assert level.name == expected["name"].strip()
        assert all(code in " ".join(level.warnings) for code in expected["unknown_tile_codes"])


def test_the_first_level():
    level = read_level(WORLDS / "baba/0level.l")
    assert (level.width, level.height, level.par, level.campaign) == (35, 20, 8, True)
    assert Placement("baba", 13, 11, 0) in level.units


def test_a_renamed_slot_has_its_new_name():
    assert "bird" in {unit.name for unit in read_level(WORLDS / "baba/100level.l").units}


def test_official_levels_have_their_par_and_nothing_unknown():
    best = {
        it["level"]: it["moves"] for it in records(shared_data("baba-replays/best-known.jsonl"))
    }
    for world in ("baba", "new_adv"):
        for path in (WORLDS / world).glob("*.l"):
            level = read_level(path)
            name = f"{world}/{path.stem}"
            par = len(SHORTER_ROUTES[name]) if name in SHORTER_ROUTES else best.get(name)
            assert level.par == par, path
            assert not level.warnings, path


@pytest.mark.parametrize("name", SHORTER_ROUTES)
def test_a_par_below_the_players_best_is_that_of_a_route_that_passes(name):
    level = read_level(WORLDS / f"{name}.l")
    game = level.new_game()
    assert game.play(SHORTER_ROUTES[name]) == level.par
    assert level.is_passed_by(game.outcome) and not game.used_chance


def test_a_par_says_whether_it_is_proven():
    short, long = (read_level(WORLDS / f"baba/{stem}.l") for stem in ("1level", "17level"))
    assert (short.par_proven, long.par_proven) == (True, False)


def test_a_par_follows_a_copy_but_not_an_edit(tmp_path):
    folder = tmp_path / "baba"
    folder.mkdir()
    shutil.copy(WORLDS.parent / "values.lua", folder)
    for stem in ("copy", "0level"):
        for suffix in (".l", ".ld"):
            shutil.copyfile(WORLDS / f"baba/0level{suffix}", folder / f"{stem}{suffix}")
    (folder / "0level.l").write_bytes(level_bytes(layer(35, 20, {(13, 11): BABA})))
    assert read_level(folder / "copy.l").par == 8
    assert read_level(folder / "0level.l").par is None


def test_the_vocabulary_has_every_word_of_the_editor():
    for word in records(shared_data("baba-replays/words.jsonl")):
        arguments, extras = tuple(word.get("argtype", [0])), tuple(word.get("argextra", []))
        assert WORDS[word["name"].removeprefix("text_")] == Word(word["type"], arguments, extras)
