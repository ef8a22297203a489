import gymnasium
import numpy as np
import pytest

import puzzlehand.gym
from puzzlehand.baba.batching import WORD_NUMBERS
from puzzlehand.baba.vocabulary import OBJECTS, WORDS
from puzzlehand.core.moves import parse_route
from tests.baba.packs.solutions import STANDARD as BABA_ROUTES
from tests.snowman.solutions import STARTER as SNOWMAN_ROUTES


def make(game, **settings):
    return gymnasium.make(f"puzzlehand/{game}-v1", **settings).unwrapped


def baba_env(folder, rows, **settings):
    (folder / "a.txt").write_text(f"puzzlehand baba 1\n\n{rows}\n", encoding="utf-8")
    return make("Baba", pack=str(folder), **settings)


def cells(env, tensor, plane, corner=(0, 0)):
    """Those that the plane marks, in the game's coordinates if `corner` is the board's first."""
    top, left = np.argwhere(tensor[0]).min(axis=0).tolist() if corner else (0, 0)
    x0, y0 = corner or (0, 0)
    marked = np.argwhere(tensor[env.planes.index(plane)]).tolist()
    return {(x - left + x0, y - top + y0) for y, x in marked}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("view", ["tensor", "text", "rgb"])
@pytest.mark.parametrize("game", ["Baba", "Snowman"])
def test_every_pack_split_and_difficulty_has_the_same_spaces(game, view):
    sources = [{"pack": "starter"}, {"pack": "standard"}, {"split": "test", "difficulty": "hard"}]
    first = make(game, view=view)
    for env in (make(game, view=view, **source) for source in sources):
        assert env.observation_space == first.observation_space
        assert env.action_space == first.action_space


def test_baba_shows_every_unit_and_property_at_the_end_of_each_route():
    env = make("Baba", pack="standard")
    for level_id, route in BABA_ROUTES.items():
        env.reset(options={"level": level_id})
        twin = puzzlehand.load(f"baba:standard/{level_id}")
        for move in parse_route(route):
            tensor = env.step(env.moves.index(move))[0]
            twin.step(move)
        assert tensor in env.observation_space
        assert tensor[0].sum() == (twin.width - 2) * (twin.height - 2)
        shown = {plane: cells(env, tensor, plane, (1, 1)) for plane in env.planes}
        units, held = twin.units(), twin.properties()
        tiles = {(it.x, it.y) for it in units if it.name.startswith("text_")}
        assert shown["noun"] | shown["word"] == tiles
        assert shown["object"] == {(it.x, it.y) for it in units if it.name in OBJECTS}
        for name in ("you", "win", "stop", "push"):
            holders = {(it.x, it.y) for it in units if name in held.get(it.id, ())}
            assert shown[f"is_{name}"] == holders


def test_snowman_shows_every_unit_all_along_each_route():
    env = make("Snowman", pack="starter")
    for level_id, route in SNOWMAN_ROUTES.items():
        env.reset(options={"level": level_id})
        twin = puzzlehand.load(f"snowman:starter/{level_id}")
        for move in parse_route(route):
            tensor = env.step(env.moves.index(move))[0]
            twin.step(move)
            shown = {(name, *at) for name in env.planes[1:] for at in cells(env, tensor, name)}
            assert shown == {(it.name, it.x, it.y) for it in twin.units()}


def test_a_noun_and_its_object_share_a_number_whatever_they_are_called(tmp_path):
    rows = "BABA IS YOU\nFLAG IS WIN\nbaba . flag"
    env = baba_env(tmp_path, rows)
    tensor = env.reset()[0]
    board = dict(zip(env.planes, tensor[:, 6:9, 8:11].tolist(), strict=True))
    assert board["noun"] == [[1, 0, 0], [2, 0, 0], [0, 0, 0]]
    assert board["object"] == [[0, 0, 0], [0, 0, 0], [1, 0, 2]]
    assert board["word"] == [[0, 1, 2], [0, 1, 3], [0, 0, 0]]
    assert env.step(1)[0][env.planes.index("facing"), 8, 8] == 2
    renamed = rows.replace("BABA", "WALL").replace("baba", "wall")
    assert np.array_equal(baba_env(tmp_path, renamed).reset()[0], tensor)


def test_every_word_has_a_number_of_its_own():
    assert WORDS.keys() - OBJECTS <= WORD_NUMBERS.keys()
    assert sorted(WORD_NUMBERS.values()) == list(range(1, len(WORD_NUMBERS) + 1))


def test_a_level_that_is_too_wide_scrolls_with_the_player_and_says_so(tmp_path):
    rows = "BABA IS YOU" + " ." * 27 + "\nbaba" + " ." * 29
    with pytest.warns(UserWarning, match=r"size=\(30, 17\)"):
        env = baba_env(tmp_path, rows)
    tensors = [env.reset()[0], *(env.step(0)[0] for _ in range(29))]
    columns = [x for tensor in tensors for x, _ in cells(env, tensor, "is_you", None)]
    assert columns == [*range(8), *[8] * 14, *range(9, 17)]
    assert all(tensor[0].sum() == 2 * 17 for tensor in tensors)


def test_a_picture_of_a_large_level_is_shrunk_to_fit():
    env = make("Baba", pack="standard", view="rgb", size=(5, 5), cell_pixels=8)
    assert env.reset(seed=0)[0] in env.observation_space
