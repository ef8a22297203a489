import pytest

from tests.playing import WALK, write_pack

LEVELS = {
    name: (f"BABA IS YOU . . .\nFLAG IS WIN . . .\nbaba {'. ' * gap}flag {'. ' * (4 - gap)}\n", par)
    for name, gap, par in [("a", 1, 2), ("b", 2, 3), ("c", 3, 4), ("d", 4, 5)]
} | {"e": (WALK, 2)}


@pytest.fixture
def pack(tmp_path):
    """a to d take 2 to 5 moves, at par. e takes 3, and claims a par of 2."""
    return write_pack(tmp_path / "my packs" / "mine", **LEVELS)


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Moves to an empty home, as on another machine."""

    def move(name="elsewhere"):
        monkeypatch.setenv("PUZZLEHAND_HOME", str(tmp_path / name))
        return tmp_path / name

    return move
