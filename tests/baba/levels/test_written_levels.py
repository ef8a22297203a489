import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlehand.baba.level import Placement
from puzzlehand.baba.levels.assembly import level_of
from puzzlehand.baba.levels.json_board import level_from_board
from puzzlehand.baba.levels.reader import read_level
from puzzlehand.baba.levels.text_format import parse_level, write_level
from puzzlehand.baba.vocabulary import OBJECTS, WORDS
from puzzlehand.core.errors import Error, InputError, LimitError

TEXT = """\
puzzlehand baba 1
name: Belt
par: 3

BABA  IS YOU
baba< #  belt_+key
"""
UNITS = (
    Placement("text_baba", 1, 1),
    Placement("baba", 1, 2, 2),
    Placement("text_is", 2, 1),
    Placement("wall", 2, 2),
    Placement("text_you", 3, 1),
    Placement("belt", 3, 2, 3),
    Placement("key", 3, 2),
)
BOARD = {
    "width": 3,
    "height": 2,
    "units": [{"name": it.name, "x": it.x, "y": it.y, "dir": it.dir} for it in UNITS],
}


def rows(*lines):
    return "\n".join(["puzzlehand baba 1", *lines])


def test_a_text_level():
    level = parse_level(TEXT)
    assert (level.width, level.height, level.name, level.par) == (5, 4, "Belt", 3)
    assert level.units == UNITS
    assert write_level(level) == TEXT


def test_a_json_board_is_the_same_level():
    assert level_from_board(BOARD).content_hash() == parse_level(TEXT).content_hash()


def test_the_table_is_the_names_their_twins_and_the_words_field():
    level = parse_level(rows("words: WIN, key", "rock FLAG TEXT W"))
    assert level.objects == {"rock", "flag", "key"}
    assert set(level.words) == {"rock", "flag", "text", "w", "win", "key"}
    assert parse_level(write_level(level)) == level


@pytest.mark.parametrize("text", [TEXT, json.dumps(BOARD, indent=1)], ids=["text", "json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_files_as_editors_save_them(tmp_path, text, encoding):
    path = tmp_path / "关卡 1.TXT"
    path.write_bytes(text.replace("  ", "\t").replace("\n", " \r\n\r\n").encode(encoding))
    assert read_level(path).units == UNITS


def test_a_level_without_a_name_takes_its_file_name(tmp_path):
    (tmp_path / "mine.json").write_text(json.dumps(BOARD), encoding="utf-8")
    assert read_level(tmp_path / "mine.json").name == "mine"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (rows("baba . .", ". ."), "x.txt, line 3: this row has 2 cells, but line 2 has 3"),
        (rows("baba", "WINN"), "line 3, cell 1,2: unknown word 'winn'. Did you mean 'win'"),
        (rows(". rokc"), "line 2, cell 2,1: unknown object 'rokc'. Did you mean 'rock'"),
        (rows("baba is you"), "unknown object 'is'. It exists only as a word: IS"),
        (rows("Baba"), "cannot read 'Baba'"),
        (rows("baba+"), "cannot read ''"),
        (rows("words: fly", "baba"), "field 'words': unknown word 'fly'"),
        (rows(), "no rows"),
        (TEXT.upper(), "all in capitals"),
        (TEXT.replace("baba 1", "baba 2"), "format 2, newer"),
        ("baba . flag", "line 1: expected 'puzzlehand baba 1'"),
    ],
)
def test_a_faulty_text_level_is_one_line_with_the_place(text, message):
    with pytest.raises(InputError, match=message) as caught:
        parse_level(text, "x.txt")
    assert "\n" not in str(caught.value)


def board_with(**fields):
    return {"width": 2, "height": 2, "units": [{"name": "baba", "x": 1, "y": 1, **fields}]}


def test_json_forgives_letter_case_and_named_facings():
    level = level_from_board(board_with(name=" Text_Baba", dir="Up", x="2"))
    assert level.units == (Placement("text_baba", 2, 1, 1),)


def test_json_warns_of_a_field_that_it_ignores():
    assert level_from_board(board_with(facing=1)).warnings[0].startswith("Ignored in units: facing")


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (board_with(name="text_banan"), r"x.json, units\[0\] at 1,1: unknown word 'banan'"),
        (board_with(x=3), r"units\[0\]: baba at 3,1 is off the board"),
        (board_with(y=0), "off the board"),
        (board_with(dir=4), "dir is 4"),
        ({"width": 2, "units": []}, "height"),
        ({"width": 0, "height": 1, "units": []}, "at least one cell"),
    ],
)
def test_a_faulty_json_board_names_the_place(board, message):
    with pytest.raises(InputError, match=message):
        level_from_board(board, "x.json")


@pytest.mark.parametrize(
    ("read", "content", "limit"),
    [
        (parse_level, rows(". " * 257), "256 cells"),
        (parse_level, rows(*"." * 257), "256 cells"),
        (parse_level, rows("+".join(["key"] * 20_001)), "20,000 units"),
        (level_from_board, {**BOARD, "width": 257}, "256 cells"),
        (level_from_board, {**BOARD, "units": BOARD["units"] * 3000}, "20,000 units"),
    ],
    ids=["wide", "tall", "crowded", "wide-json", "crowded-json"],
)
def test_limits(read, content, limit):
    with pytest.raises(LimitError, match=limit):
        read(content)


NAMES = st.sampled_from(sorted(OBJECTS) + [f"text_{word}" for word in WORDS])
PLACEMENTS = st.builds(Placement, NAMES, st.integers(1, 4), st.integers(1, 3), st.integers(0, 3))


@given(st.lists(PLACEMENTS, max_size=20))
def test_what_is_written_reads_back(units):
    level = level_of(4, 3, sorted(units, key=lambda unit: (unit.x, unit.y)))
    assert parse_level(write_level(level)) == level


@pytest.mark.parametrize("cell", ["@cove", "rock@cove", "="])
def test_a_map_is_not_written_without_its_links_or_paths(cell):
    with pytest.raises(InputError, match="paths or links"):
        write_level(parse_level(TEXT.replace("#", cell)))


@given(st.integers(0, len(TEXT)), st.integers(0, 5), st.text(max_size=4))
def test_damaged_text_gives_an_error_or_a_level_that_can_be_written(start, length, patch):
    with contextlib.suppress(Error):
        level = parse_level(TEXT[:start] + patch + TEXT[start + length :])
        assert parse_level(write_level(level)).content_hash() == level.content_hash()
