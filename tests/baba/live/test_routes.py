import pytest

from puzzlehand.baba.board import Board, Icon, Unit
from puzzlehand.baba.campaign.map_view import NoRoute
from puzzlehand.baba.ini import parse_ini, read_ini
from puzzlehand.baba.live.installation import Installation
from puzzlehand.baba.live.maps import LiveMaps
from puzzlehand.baba.live.saves import Progress
from tests.needs import shared_data
from tests.standins.baba import world
from tests.standins.baba.computer import OFFICIAL_SAVE


class ShownMap:
    def __init__(self, data, progress, stem, icons=()):
        self._view = lambda board: LiveMaps(Installation(data)).view(progress, stem, board)
        self._icons = tuple(icons)
        self.unshown = self._view(None)

    def route(self, cursor, target=None):
        board = Board(0, 0, (Unit(1, "cursor", *cursor, 0),), (), self._icons)
        return self._view(board).route(target, "live_state")

    @property
    def open_cells(self):
        return set(self.unshown.board.paths)


@pytest.fixture
def demo_map(tmp_path):
    world.write_world(tmp_path)

    def build(more_save="", stem="map", icons=(), paths=None):
        selector, entrances, usual_paths = world.MAPS[stem]
        description = world.map_description(selector, entrances, paths or usual_paths)
        (tmp_path / f"Worlds/demo/{stem}.ld").write_text(f"[general]\n{description}")
        progress = Progress(0, "demo", parse_ini(world.SAVE + more_save))
        return ShownMap(tmp_path, progress, stem, icons)

    return build


def official_map(stem, save):
    return ShownMap(shared_data("baba-install/Data"), Progress(0, "baba", save), stem)


def real_save(name):
    return read_ini(shared_data(f"baba-saves/{name}/0ba.ba"))


def test_a_win_reveals_the_path_to_the_next_level(demo_map):
    route = demo_map().route((2, 4))
    assert (route.target.level, route.cell, route.moves) == ("first", (3, 2), ("right", "up", "up"))


def test_a_path_stays_hidden_until_the_win(demo_map):
    with pytest.raises(NoRoute, match="first is locked or out of the cursor's reach"):
        demo_map("[demo]\nhome=2\n").route((2, 4), "first")


def test_unreachable_levels_are_skipped_and_extras_left_for_asking(demo_map):
    after_first = demo_map("[demo]\nfirst=3\nPrevious=first\n")
    route = after_first.route((3, 2))
    assert (route.target.level, route.moves, route.skipped) == ("yard", ("right",), ("far",))
    assert after_first.route((2, 4), "EXTRA").moves == ("left",)
    with pytest.raises(NoRoute, match="entered only as a target: extra"):
        demo_map("[demo]\nhome=3\nfirst=3\nyard=3\nisle=3\n").route((2, 4))


COUNTERS = {
    1: "[demo_prize]\ntotal=9\n",
    2: "[demo_clears]\ntotal=9\n" + "".join(f"area{n}=1\n" for n in range(9)),
    3: "[demo_bonus]\ntotal=9\n",
    4: "[demo_prize]\nmap=9\n",
}


@pytest.mark.parametrize("kind", COUNTERS)
def test_a_gate_counts_only_its_own_kind(demo_map, kind):
    gate = [(5, 2, 1, kind, 9)]
    assert demo_map(COUNTERS[kind], paths=gate).route((4, 2), "far").moves == ("right", "right")
    others = "".join(text for other, text in COUNTERS.items() if other != kind)
    with pytest.raises(NoRoute, match="The gate at 5,2 needs 9"):
        demo_map(others, paths=gate).route((4, 2), "far")


def test_the_way_back_to_the_parent_is_no_default_target(demo_map):
    inside = "[demo]\nleveltree=map,isle\n"
    assert demo_map(inside, "isle").route((1, 1)).target.level == "cove"
    with pytest.raises(NoRoute, match=r"no unpassed level within reach.*return_to_map"):
        demo_map(inside + "cove=3\n", "isle").route((1, 1))


def test_the_running_games_icons_overrule_the_files(demo_map):
    moved = [Icon("home", "", 2, 4, 3), Icon("first", "", 4, 3, 2)]
    assert demo_map(icons=moved).route((2, 4)).moves == ("right", "up", "right")


def test_an_unknown_target_lists_the_levels_that_show(demo_map):
    with pytest.raises(NoRoute, match=r"no level 'banana'\. It shows: home, extra"):
        demo_map().route((2, 4), "banana")


def test_the_first_official_map():
    first = official_map("106level", parse_ini(OFFICIAL_SAVE))
    assert first.unshown.route(None, "").cursor == (10, 16)
    route = first.route((10, 16))
    assert (route.target.level, route.cell, route.moves) == (
        "1level",
        (11, 14),
        ("right", "up", "up"),
    )


@pytest.mark.parametrize("name", ["save-earlier", "save-later"])
@pytest.mark.parametrize("stem", ["106level", "177level", "207level", "16level", "206level"])
def test_the_paths_that_we_work_out_are_those_that_the_game_saved(name, stem):
    save = real_save(name)
    saved = {
        tuple(map(int, key.split(",")[1:])): status
        for key, status in save["baba"].items()
        if key.startswith(f"{stem},")
    }
    without_paths = {key: value for key, value in save["baba"].items() if "," not in key}
    worked_out = official_map(stem, save | {"baba": without_paths}).open_cells
    assert saved
    assert {cell for cell, status in saved.items() if status == "3"} <= worked_out
    assert worked_out == official_map(stem, save).open_cells
    assert not worked_out & {cell for cell, status in saved.items() if status == "1"}


def test_fifty_five_wins_do_not_open_a_gate_that_wants_five_cleared_maps():
    top = official_map("106level", real_save("save-later"))
    assert top.route((10, 16), "203level").cell == (16, 14)
    with pytest.raises(NoRoute, match="12,5 needs 5 maps cleared, and there are 4"):
        top.route((10, 16), "179level")
