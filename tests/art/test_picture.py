import io
from itertools import combinations

import pytest
from PIL import Image

from puzzlehand.art.colours import DARK, LIGHT
from puzzlehand.art.picture import picture, png
from puzzlehand.art.scene import Kind, shapes_of
from puzzlehand.art.shapes import Text
from puzzlehand.baba.board import Board, Rule, Unit
from puzzlehand.baba.scene import scene_of
from puzzlehand.baba.vocabulary import OBJECTS
from puzzlehand.snowman import scene as snowman
from puzzlehand.snowman.board import Board as Room


def one_cell(*names, rules=(), facing=0):
    units = tuple(Unit(number, name, 1, 1, facing) for number, name in enumerate(names))
    return scene_of(Board(3, 3, units, rules))


def pixels(scene, cell=24):
    return picture(scene, cell).tobytes()


def lettering(scene, cell=(1, 1)):
    return [shape.text for shape in shapes_of(scene.tiles[cell]) if isinstance(shape, Text)]


def test_every_object_and_its_word_look_different_even_when_small():
    objects = [*OBJECTS, "zorblax", "zorblay"]
    names = objects + [f"text_{name}" for name in objects]
    assert len({pixels(one_cell(name), 8) for name in names}) == len(names)


@pytest.mark.parametrize("name", ["rock", "wall", "zorblax", "雪だるま", "x" * 300])
def test_an_object_is_labelled_in_lower_case_and_its_word_in_capitals(name):
    thing, word = one_cell(name), one_cell(f"text_{name}")
    assert lettering(thing) == [name]
    assert "".join(lettering(word)) == name.upper()
    assert word.tiles[1, 1][0].kind is Kind.WORD is not thing.tiles[1, 1][0].kind
    assert pixels(thing) != pixels(word)


def test_an_unknown_name_has_the_same_colour_everywhere():
    assert one_cell("zorblax").tiles[1, 1][0].paper == "#9fd454"


def test_only_words_of_a_rule_in_force_are_lit():
    def lit(**state):
        rule = Rule("rock", "is", "push", unit_ids=(0,), **state)
        return one_cell("text_rock", rules=(rule,)).tiles[1, 1][0].lit

    assert lit()
    assert not lit(cancelled=True)
    assert not one_cell("text_rock").tiles[1, 1][0].lit


@pytest.mark.parametrize(("effect", "pictures"), [("you", 1), ("3d", 4), ("move", 4), ("push", 1)])
def test_a_facing_shows_where_it_matters(effect, pictures):
    rules = (Rule("rock", "is", effect),)
    assert len({pixels(one_cell("rock", rules=rules, facing=way)) for way in range(4)}) == pictures


def test_a_stack_hides_nothing_and_counts_what_does_not_fit():
    assert lettering(one_cell("text_is", "rock", "rock")) == ["rock", "rock", "IS"]
    assert lettering(one_cell(*["rock"] * 6)) == ["+3", "rock", "rock", "rock"]
    assert pixels(one_cell("rock", "water")) != pixels(one_cell("rock"))
    assert pixels(one_cell("rock", "key")) == pixels(one_cell("key", "rock"))


def test_every_snowman_cell_looks_different():
    rooms = [Room((letter,), (5, 5)) for letter in "#.'1234567"]
    rooms += [Room((letter,), (0, 0)) for letter in ".'"]
    for one, other in combinations(map(snowman.scene_of, rooms), 2):
        assert pixels(one, 8) != pixels(other, 8)


def test_a_frame_does_not_depend_on_those_before_it():
    first = picture(one_cell("rock"), 16)
    expected = first.tobytes()
    first.paste("red", (0, 0, 48, 48))
    picture(one_cell("key"), 16)
    assert picture(one_cell("rock"), 16).tobytes() == expected
    assert picture(one_cell("rock"), 16, DARK).tobytes() != expected


def test_rulers_lie_outside_the_board():
    ruled = picture(one_cell("rock"), 30, LIGHT, rulers=True)
    assert ruled.crop((30, 30, 120, 120)).tobytes() == pixels(one_cell("rock"), 30)
    numbers = [ruled.crop((30 * x, 0, 30 * x + 30, 30)).tobytes() for x in range(4)]
    assert len(set(numbers)) == 4


@pytest.mark.parametrize(("side", "most"), [(35, 1560), (258, 3200)])
def test_a_png_stays_small(side, most):
    image = Image.open(io.BytesIO(png(scene_of(Board(side, side, (), ())))))
    assert (image.format, image.width <= most) == ("PNG", True)
