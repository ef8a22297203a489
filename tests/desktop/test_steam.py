from pathlib import Path

import pytest

from puzzlehand.desktop import steam

FLATPAK = ".var/app/com.valvesoftware.Steam/.local/share"
SNAP = "snap/steam/common/.local/share"


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(steam, "current_system", lambda: "linux")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("APPDATA", str(tmp_path / "Roaming"))
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / "Programs"))
    return tmp_path


def install(library):
    folder = library / "steamapps/common/Toy Game"
    folder.mkdir(parents=True)
    return folder


def list_libraries(root, *libraries):
    paths = (str(library).replace("\\", "\\\\") for library in libraries)
    entries = "".join(f'\t"{n}"\r\n\t{{\r\n\t\t"path"\t\t"{p}"\r\n' for n, p in enumerate(paths))
    (root / "steamapps").mkdir(parents=True, exist_ok=True)
    (root / "steamapps/libraryfolders.vdf").write_bytes(f'"libraryfolders"\n{{\n{entries}'.encode())


@pytest.mark.parametrize(
    ("system", "root", "data"),
    [
        ("macos", "Library/Application Support/Steam", "Library/Application Support"),
        ("windows", "Programs/Steam", "Roaming"),
        ("linux", ".local/share/Steam", ".local/share"),
        ("linux", ".steam/steam", ".local/share"),
        ("linux", f"{FLATPAK}/Steam", FLATPAK),
        ("linux", f"{SNAP}/Steam", SNAP),
    ],
)
def test_each_system(user, monkeypatch, system, root, data):
    monkeypatch.setattr(steam, "current_system", lambda: system)
    assert steam.game_folders("Toy Game") == []
    game = install(user / root)
    assert steam.game_folders("Toy Game") == [game]
    assert steam.data_folders(game)[0] == user / data


def test_further_libraries_even_from_a_list_that_is_cut_off(user):
    root, other = user / ".steam/steam", user / "Spiele \\ ü"
    game = install(other)
    list_libraries(root, root, user / "unplugged", other)
    assert steam.libraries() == [root, other]
    assert steam.game_folders("Toy Game") == [game]


def test_a_snaps_game_on_another_drive_saves_inside_the_snap(user):
    game = install(user / "drive")
    list_libraries(user / SNAP / "Steam", user / "drive")
    assert steam.game_folders("Toy Game") == [game]
    assert steam.data_folders(game)[0] == user / SNAP


def test_a_root_behind_a_link_counts_once(user):
    game = install(user / ".local/share/Steam")
    (user / ".steam").mkdir()
    (user / ".steam/steam").symlink_to(user / ".local/share/Steam")
    assert steam.game_folders("Toy Game") == [game]


def test_xdg_data_home(user, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(user / "data"))
    assert steam.data_folders(None)[0] == user / "data"


def test_a_proton_prefix_is_beside_the_game_or_in_the_root(user):
    root, card = user / ".local/share/Steam", user / "card"
    game = install(card)
    list_libraries(root, card)
    prefix = "steamapps/compatdata/7/pfx/drive_c/users/steamuser/AppData/Roaming"
    assert steam.likeliest(steam.proton_data_folders(game, 7)) == card / prefix
    (root / prefix).mkdir(parents=True)
    assert steam.likeliest(steam.proton_data_folders(game, 7)) == root / prefix
