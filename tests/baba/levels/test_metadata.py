from puzzlehand.baba.ini import parse_ini
from puzzlehand.baba.levels.metadata import (
    Entrance,
    Gate,
    MapPath,
    WorldInfo,
    read_level_info,
    read_world_info,
)
from tests.baba.levels.game_folder import write_game_level

MAP = """\
leveltype=1
selectorX=2
selectorY=1
levels=1
paths=1
specials=2
[levels]
0file=2level
0X=3
0Y=1
0style=1
0number=4
0state=2
1file=stale
1X=1
[paths]
0X=1
0Y=2
0style=1
0gate=2
0requirement=5
[specials]
0X=1
0Y=1
0data=controls,undo
1X=2
1Y=2
1data=level,secret,2,1
"""


def test_the_ini_dialect():
    text = "\ufeffstray=1\r[a]\r\nKey= x=y ;z\nnoise\nk=1\n[b]\n[a]\nk=2"
    assert parse_ini(text) == {"a": {"key": " x=y ;z", "k": "2"}, "b": {}}


def test_a_map_gives_its_counted_records(tmp_path):
    info = read_level_info(write_game_level(tmp_path, description=MAP))
    assert (info.is_map, info.selector) == (True, (2, 1))
    assert info.entrances == (Entrance("2level", 3, 1, 1, 4, 2), Entrance("secret", 2, 2, 2, 1, 0))
    assert info.paths == (MapPath(1, 2, True, Gate.MAPS_CLEARED, 5),)


def test_odd_numbers_count_as_zero_and_a_huge_count_costs_nothing(tmp_path):
    description = "leveltype=map\nselectorX=-1\nselectorY=4\nlevels=999999999\n"
    info = read_level_info(write_game_level(tmp_path, description=description))
    assert (info.is_map, info.selector, info.icons) == (False, None, ())


def test_world_data(tmp_path):
    assert read_world_info(tmp_path) is None
    text = "[general]\nname=Mine\nstart=map\nfirstlevel=1level"
    (tmp_path / "world_data.txt").write_text(text, encoding="utf-8")
    assert read_world_info(tmp_path) == WorldInfo("Mine", "", "map", "1level")
