import pytest

from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.core.errors import InputError
from tests.baba.levels.game_folder import write_game_level
from tests.needs import shared_data


def write(path, text):
    path.write_text(text, encoding="utf-8")


def map_of(name, *icons):
    """Each icon is its level, style and number."""
    records = "".join(
        f"{n}file={level}\n{n}X=1\n{n}style={style}\n{n}number={number}\n"
        for n, (level, style, number) in enumerate(icons)
    )
    return f"name={name}\nleveltype=1\nlevels={len(icons)}\n[levels]\n{records}"


@pytest.fixture
def world(tmp_path):
    maps = {
        "top": map_of(
            "top", ("far", -1, 0), ("near", -1, 1), ("e", 2, 0), ("z", 0, 1), ("y", 0, 2)
        ),
        "far": map_of("10. far", ("a", 0, 1), ("top", 2, 9), ("absent", 0, 2)),
        "near": map_of("2. near", ("b", 0, 1), ("z", 0, 2)),
    }
    for stem in (*maps, "a", "b", "e", "y", "z", "10spare", "9spare"):
        folder = write_game_level(tmp_path, stem, description=maps.get(stem, "")).parent
    write(folder / "world_data.txt", "[general]\nstart=top")
    write(folder / "credits.txt", "Thanks")
    return folder


def test_a_world_follows_its_maps_and_leaves_them_out(world):
    pack = open_pack(str(world))
    assert (pack.world, pack.level_ids()) == (
        "mine",
        ["z", "y", "e", "b", "a", "9spare", "10spare"],
    )
    with pytest.raises(InputError, match="top is a map"):
        pack.load("top")


def test_one_damaged_level_spoils_only_itself(world):
    (world / "a.ld").unlink()
    pack = open_pack(str(world))
    assert "a" in pack.level_ids()
    assert pack.load("b").name == "small"
    with pytest.raises(InputError, match=r"a\.ld"):
        pack.load("a")


def test_a_folder_of_written_levels_is_in_natural_order(tmp_path, monkeypatch):
    write(tmp_path / "10.txt", "puzzlehand baba 1\nbaba flag")
    write(tmp_path / "9.json", '{"width": 1, "height": 1, "units": []}')
    monkeypatch.chdir(tmp_path)
    pack = open_pack(".")
    assert (pack.world, pack.level_ids()) == (tmp_path.name, ["9", "10"])
    assert len(pack.load("10").units) == 2
    with pytest.raises(InputError, match="no level '11'"):
        pack.load("11")


def test_what_is_no_pack_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no Baba pack 'startr'\. Give starter or standard"):
        open_pack("startr")
    with pytest.raises(InputError, match="holds no level files"):
        open_pack(str(tmp_path))


def test_the_official_world_starts_as_its_map_does():
    folder = shared_data("baba-install/Data/Worlds/baba")
    ids = open_pack(str(folder)).level_ids()
    assert ids[:4] == ["0level", "1level", "189level", "3level"]
    assert not {"106level", "177level"} & set(ids)
    assert len(ids) == len(set(ids)) == 177
