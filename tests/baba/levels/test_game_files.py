import contextlib
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlehand.baba.level import Placement, Word
from puzzlehand.baba.levels.layers import parse_layers
from puzzlehand.baba.levels.reader import read_level
from puzzlehand.baba.levels.slots import parse_slots
from puzzlehand.core.errors import Error, InputError, LimitError
from tests.baba.levels.game_folder import (
    BABA,
    SMALL,
    SPARE,
    VALUES,
    block,
    layer,
    level_bytes,
    write_game_level,
)


def names(level):
    return [unit.name for unit in level.units]


def test_units_come_by_column_row_and_layer_without_the_border(tmp_path):
    level = read_level(write_game_level(tmp_path))
    assert (level.width, level.height, level.name, level.warnings) == (5, 4, "small", ())
    assert level.units == (
        Placement("text_baba", 1, 1),
        Placement("keke", 1, 2, 3),
        Placement("baba", 1, 2),
        Placement("text_is", 2, 1),
        Placement("text_you", 3, 1),
    )


def test_the_table_holds_words_that_are_not_on_the_board(tmp_path):
    level = read_level(write_game_level(tmp_path))
    assert level.objects == {"baba", "keke"}
    assert level.words == {
        "baba": Word(0),
        "is": Word(1, (0, 2)),
        "you": Word(2),
        "facing": Word(7, (0,), ("right", "up", "left", "down")),
    }


def test_only_listed_slots_are_renamed(tmp_path):
    tiles = (
        "[tiles]\nchanged=object004,\nchanged2=object001,\nchanged_short=000,\n"
        "object000_name=rock\nobject001_name=bird\nobject001_unittype=\n"
        "object004_name=text_feeling\nobject004_type=7\nobject004_argtype=2,\n"
        "[currobjlist]\n1name=frog\n1object=object001\n"
    )
    level = read_level(write_game_level(tmp_path, description=tiles))
    assert names(level) == ["text_baba", "bird", "baba", "text_is", "text_feeling"]
    assert level.words["feeling"] == Word(7, (2,))
    assert "you" not in level.words


def test_a_modded_level_loads_and_names_what_is_unknown(tmp_path):
    data = level_bytes(layer(5, 3, {(1, 1): BABA, (2, 1): SPARE, (3, 1): 4000}))
    tiles = "[tiles]\nchanged=object006,\nobject006_name=text_sticky\n"
    level = read_level(write_game_level(tmp_path, data=data, description=tiles))
    assert names(level) == ["baba", "text_sticky"]
    unknown_word, unknown_tile, unsimulated = level.warnings
    assert unknown_word.startswith("Unknown words") and "sticky" in unknown_word
    assert "4000" in unknown_tile
    assert unsimulated.startswith("Not simulated") and "sticky" in unsimulated


@pytest.mark.parametrize(
    ("title", "stem", "expected"),
    [
        ("Baba Is You", "33level", (True, 3)),
        ("Baba Is You", "1level", (True, 6)),
        ("My own", "33level", (False, 6)),
    ],
)
@pytest.mark.parametrize("folder", ["baba", "copy"])
def test_the_campaign_is_known_by_its_content(tmp_path, folder, title, stem, expected):
    path = write_game_level(tmp_path, stem, world=folder)
    path.with_name("world_data.txt").write_text(f"[general]\nname={title}\nstart=106level\n")
    level = read_level(path)
    assert (level.campaign, level.stack_limit) == expected
    assert level.par is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_description_as_an_editor_saves_it(tmp_path, encoding):
    path = write_game_level(tmp_path / "我的 游戏")
    text = "[General] \r\n\r\nName = 壁=1 \r\n[TILES]\r\nchanged=object001,\t\r\n"
    path.with_suffix(".ld").write_bytes(f"{text}\tobject001_name=Bird \r\n".encode(encoding))
    level = read_level(path)
    assert (level.name, names(level)[1]) == ("壁=1", "bird")


@pytest.mark.parametrize(("lost", "named"), [("*.ld", "1level.ld"), ("*.lua", "values.lua")])
def test_a_missing_companion_is_named(tmp_path, lost, named):
    path = write_game_level(tmp_path)
    next(tmp_path.rglob(lost)).unlink()
    with pytest.raises(InputError, match=rf"1level\.l.*{named}"):
        read_level(path)


def test_a_file_cut_anywhere_names_the_byte():
    for size in range(len(SMALL)):
        with pytest.raises(InputError, match=rf"^x\.l, byte {size if size >= 8 else 0}: [^\n]+$"):
            parse_layers(SMALL[:size], "x.l")


def test_a_foreign_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a Baba Is You level"):
        read_level(write_game_level(tmp_path, data=b"%{\n#include <stdio.h>\n%}"))


def test_a_cut_off_values_file_names_the_line():
    with pytest.raises(InputError, match=r"values\.lua, after line 7: .*cut off"):
        parse_slots(VALUES[: VALUES.index("sprite_in_root")], "values.lua")


def header(width, height):
    return struct.pack("<II32xB", width, height, 1) + b"MAIN"


@pytest.mark.parametrize(
    ("layers", "limit"),
    [
        ([header(5, 5) + block(bytes(17 << 20))], "once inflated.*16 MB"),
        ([header(5, 5) + block(bytes(9 << 20))] * 2, "once inflated.*16 MB"),
        ([header(2**31, 5)], "256 cells a side"),
        ([header(130, 130) + block(b"\1\0" * 130 * 130)] * 2, "20,000 units"),
    ],
    ids=["inflating", "inflating-in-sum", "side", "units"],
)
def test_limits(layers, limit):
    with pytest.raises(LimitError, match=limit):
        parse_layers(level_bytes(*layers), "x.l")


@given(st.integers(0, len(SMALL)), st.integers(0, 4), st.binary(max_size=4))
def test_damaged_bytes_give_an_error_or_a_sound_grid(start, length, patch):
    with contextlib.suppress(Error):
        grid = parse_layers(SMALL[:start] + patch + SMALL[start + length :], "x.l")
        assert all(0 < tile.x < grid.width - 1 and 0 <= tile.dir < 4 for tile in grid.tiles)


@given(st.integers(0, len(VALUES)), st.integers(0, 9), st.text("{}[]=,-\"'\\\n a1", max_size=5))
def test_damaged_lua_gives_an_error_or_slots(start, length, patch):
    with contextlib.suppress(Error):
        slots = parse_slots(VALUES[:start] + patch + VALUES[start + length :], "values.lua")
        assert all(isinstance(slot.word, Word) for slot in slots.values())
