import json

import pytest
from hypothesis import given, settings

import puzzlehand
from puzzlehand.core.errors import LimitError
from puzzlehand.core.moves import ARROWS
from puzzlehand.snowman.blueprint import Exit
from puzzlehand.snowman.levels.garden import Garden
from puzzlehand.snowman.levels.reader import parse_text_level, read_level, write_text_level
from puzzlehand.snowman.packs import open_pack
from tests.fuzz.damage import damaged
from tests.needs import shared_data
from tests.snowman.rooms import room
from tests.snowman.saves import LAYOUT, LEVELS, write_garden

GRID = "x####x\n#p1.4#\n#'1''#\n######\n"
TEXT = f"puzzlehand snowman 1\nname: Two\npar: 9\nband: easy\norigin: a test\n\n{GRID}"

AS_PEOPLE_SAVE_IT = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no last newline": lambda text: text.rstrip().encode(),
    "trailing space": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: text.replace("\n", "\n\t").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "capitals": lambda text: text.upper().encode(),
    "curled quotes": lambda text: text.replace("'", "\u2019").encode(),
}


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("save_as", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
def test_files_read_the_same_however_they_were_saved(tmp_path, save_as):
    folder = tmp_path / "雪 人"
    folder.mkdir()
    files = {"a.lvl": GRID, "b.txt": TEXT, "levels.txt": LEVELS, "layout.txt": LAYOUT}
    for name, text in files.items():
        (folder / name).write_bytes(save_as(text))
    assert read_level(folder / "a.lvl").start == room(GRID).start
    assert read_level(folder / "b.txt").start == room(GRID).start

    garden, clean = open_pack(str(folder)), open_pack(str(write_garden(tmp_path / "clean")))
    assert garden.level_ids() == clean.level_ids()
    for number in "012":
        found, expected = garden.load(number), clean.load(number)
        assert (found.start, found.exits) == (expected.start, expected.exits)


def test_the_text_format_round_trips():
    level = parse_text_level(TEXT, "two")
    assert (level.name, level.par, level.band, level.origin) == ("Two", 9, "easy", "a test")
    assert write_text_level(level) == TEXT.replace("x", "#")


def test_the_content_hash_covers_play_alone():
    assert parse_text_level(TEXT, "two").content_hash() == room(GRID).content_hash()
    assert room("q1'6").content_hash() != room("p1'6").content_hash()


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("", "has no grid"),
        ("#q1?6#", "cell 3,0: unknown character '?'"),
        ("q1'6\n'' '", "cell 2,1: unknown character ' '"),
        ("q1'6\n''", "cell 2,1: this row has 2 cells and the first has 4"),
        ("'1'6", "has no player"),
        ("q1p6", "has 2 players, at 0,0 2,0"),
        ("q1'6\n4'''", "has 4 balls, at 1,0 3,0 0,1, which is no multiple of three"),
        ("q...", "has no balls"),
    ],
)
def test_a_bad_grid_names_the_room_and_the_cell(tmp_path, grid, message):
    with pytest.raises(puzzlehand.Error) as error:
        read_level(written(tmp_path / "mine.lvl", grid))
    assert "mine.lvl" in str(error.value)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("grid", "limit"),
    [
        ("q16" + "." * 256, "256 cells a side"),
        ("q\n1\n6\n" + ".\n" * 256, "256 cells a side"),
        (".\n" * 100_000, "256 cells a side"),
        ("q" + "7" * 99 + ("\n" + "7" * 100) * 99, "20,000 units"),
    ],
    ids=["wide", "tall", "endless", "crowded"],
)
def test_limits(tmp_path, grid, limit):
    with pytest.raises(LimitError, match=limit):
        read_level(written(tmp_path / "big.lvl", grid))


def test_a_garden_has_its_placed_rooms_and_their_exits(tmp_path):
    garden = open_pack(str(write_garden(tmp_path / "resources") / "levels.txt"))
    assert garden.level_ids() == ["0", "2"]
    ada, shelved, two = map(garden.load, "012")
    assert (ada.name, ada.layout_coord) == ("Ada", (10, -4))
    assert ada.exits == (Exit("entrance_gate", (0, 3), (1, 3), "left"),)
    assert (shelved.start.rows()[1], shelved.layout_coord) == ("#p16#", None)
    assert (two.name, two.target_snowmen) == ("Bo & Cy", 2)
    assert {(e.at, e.stand, e.move) for e in two.exits} == {
        ((2, 1), (3, 1), "left"),
        ((2, 1), (2, 2), "up"),
    }


def test_exits_agree_with_a_map_of_the_whole_garden(tmp_path):
    folder = shared_data("snowman")
    rooms = json.loads((folder / "garden" / "rooms.json").read_text(encoding="utf-8"))
    blocks, origins, entrances = [], [], set()
    for name, facts in rooms.items():
        grid = (folder / "rooms" / f"{name}.lvl").read_text(encoding="utf-8")
        blocks.append(f"{name}\nbuttons\n{grid.strip()}")
        x, y = facts["origin"]
        origins.append(f"{x},{y}")
        entrances |= {f"entrance_a,{x + e['x']},{y + e['y']}" for e in facts["entrances"]}
    written(tmp_path / "layout.txt", "\n".join(["LAYOUT VERSION 1", "", *origins, "", *entrances]))
    garden = Garden(written(tmp_path / "levels.txt", "\n\n".join(blocks)))
    for number, (name, facts) in enumerate(rooms.items()):
        expected = {((e["x"], e["y"]), tuple(e["stand"]), e["move"]) for e in facts["entrances"]}
        assert {(e.at, e.stand, e.move) for e in garden.load(str(number)).exits} == expected, name


def test_a_bad_room_of_a_garden_is_named_and_spoils_no_other(tmp_path):
    garden = Garden(written(tmp_path / "levels.txt", LEVELS.replace("#P16#", "#P96#")))
    assert garden.level_ids() == ["0", "1", "2"]
    with pytest.raises(puzzlehand.Error, match=r"room 1 \(Shelved\), cell 2,1: unknown"):
        garden.load("1")
    assert garden.load("2").name == "Bo & Cy"
    assert list(garden.readable_rooms()) == [0, 2]
    assert len(garden.refusals()) == 1


def test_a_zero_in_a_grid_is_grass():
    assert room("q106").start == room("q1'6").start


@pytest.mark.parametrize(
    ("old", "new", "skipped"),
    [
        ("VERSION 1", "VERSION 2", 1),
        ("LAYOUT VERSION 1", "", 0),
        ("\nx\n", "\nnowhere\n", 1),
        ("\nx\n", "\nx\n; a remark\n", 1),
        ("10,-4\n", "10,-4,1\n", 0),
        ("\nentrance_gate", "\nbench\ntree,1.5,2\n7,7\nentrance_odd,a,b\nentrance_gate", 3),
    ],
)
def test_a_layout_line_that_we_do_not_understand_is_skipped(tmp_path, old, new, skipped):
    clean = Garden(write_garden(tmp_path) / "levels.txt")
    assert old in LAYOUT
    written(tmp_path / "layout.txt", LAYOUT.replace(old, new, 1))
    garden = Garden(tmp_path / "levels.txt")
    assert garden.readable_rooms() == clean.readable_rooms()
    assert len(garden.refusals()) == skipped


@pytest.mark.parametrize("below", ["resources", "Snowman.app/Contents/Resources/resources"])
def test_a_pack_may_be_the_games_folder(tmp_path, below):
    write_garden(tmp_path / below)
    assert open_pack(str(tmp_path)).load("0").name == "Ada"


def test_a_folder_of_rooms_is_a_pack(tmp_path):
    written(tmp_path / "10.lvl", GRID)
    written(tmp_path / "9.txt", TEXT)
    pack = open_pack(str(tmp_path))
    assert [pack.load(name).name for name in pack.level_ids()] == ["Two", "10"]


def test_what_is_no_pack_is_named(tmp_path):
    with pytest.raises(puzzlehand.Error, match="holds no rooms"):
        open_pack(str(tmp_path))
    with pytest.raises(puzzlehand.Error, match="is one room"):
        open_pack(str(written(tmp_path / "a.lvl", GRID)))
    with pytest.raises(puzzlehand.Error, match="no Snowman pack 'nowhere'"):
        open_pack("nowhere")


@settings(deadline=None, max_examples=60)
@given(damaged(LEVELS), damaged(LAYOUT))
def test_a_damaged_garden_gives_a_playable_room_or_a_message(tmp_path_factory, levels, layout):
    folder = tmp_path_factory.getbasetemp() / "damaged garden"
    written(write_garden(folder) / "layout.txt", layout)
    try:
        garden = Garden(written(folder / "levels.txt", levels))
        rooms = [garden.load(number) for number in garden.level_ids()]
    except puzzlehand.Error as error:
        assert str(folder) in str(error)
    else:
        for level in rooms:
            assert level.new_game().board() == level.start
            assert all(exit_.move in ARROWS for exit_ in level.exits)
