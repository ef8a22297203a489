import re

import msgspec
import pytest

from puzzlehand.baba.board import Board, Icon, Unit
from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.baba.view.board_text import render_board
from puzzlehand.baba.view.grid import assign_symbols
from puzzlehand.baba.view.places import spans
from puzzlehand.baba.view.properties import properties_of
from puzzlehand.baba.vocabulary import WORDS
from tests.baba.view.boards import game_of
from tests.needs import shared_data


def view(*rows, limit=0):
    game = game_of(*rows)
    return render_board(game.board(), game.properties(), limit)


def read_grid(text):
    """The unit name that the view shows in each cell, found as a reader would find it."""
    names = {
        symbol: name if name.islower() else f"text_{name.lower()}"
        for symbol, name in re.findall(r"(?<!\S)(\w\w?)=(\w+)", text)
    }
    size = len(next(iter(names)))
    ruler = re.search(r"^ *x .*", text, re.MULTILINE)[0]
    first = re.search(r"\d+", ruler)
    ends = range(first.end(), len(ruler) + size + 2, size + 1)
    columns = {int(first[0]) + (end - first.end()) // (size + 1): end for end in ends}
    assert all(columns[int(found[0])] == found.end() for found in re.finditer(r"\d+", ruler))
    return {
        (x, int(row.split()[0])): names[row[end - size : end]]
        for row in re.findall(r"^ *\d+ .*", text, re.MULTILINE)
        for x, end in columns.items()
        if row[end - size : end].strip(".")
    }


def test_a_whole_view():
    assert view(
        "BABA IS YOU   .     tile",
        "BELT IS SHIFT .     flag+tile",
        "baba .  belt_ belt^ WIN+belt",
    ) == (
        """\
Rules:
baba is you (1..3,1)
belt is shift (1..3,2)
Grid: 5x3, . is free
x 1 2 3 4 5
1 B I Y . .
2 E I S . .
3 b . e e W
Objects:
b=baba [you] facing right (1,3)
e=belt [shift] facing right (5,3), facing up (4,3), facing down (3,3)
Text [push]: B=BABA E=BELT I=IS S=SHIFT W=WIN Y=YOU
In no rule: WIN (5,3)
Stacks (the grid shows the first):
WIN+belt: (5,3)
Decoration, not drawn: flag, tile"""
    )


@pytest.mark.parametrize("word", ["TILE", "ALL", "NOT", "EMPTY", "LONELY", "WEAK", "SINK", "T"])
def test_decoration_is_drawn_once_a_word_could_reach_it(word):
    assert read_grid(view(f"tile . {word}"))[1, 1] == "tile"


def test_conditions_are_spelled_out_and_units_that_differ_are_told_apart():
    text = view("ROCK NOT ON TILE IS PUSH", "rock rock+tile . . . .")
    assert "rock not on tile is push (1..6,1)" in text
    assert "r=rock [push] (1,2); [] (2,2)" in text


def test_a_cancelled_rule_is_marked():
    text = view("ROCK IS PUSH .", "ROCK IS NOT PUSH", "rock . . .")
    assert "rock is push (1..3,1) [cancelled" in text
    assert "r=rock [] (1,3)" in text


def test_a_hidden_killer_is_still_drawn():
    game = game_of("SKULL IS HIDE AND DEFEAT", "skull . . . .")
    game.step("wait")
    assert "=skull [defeat, hide, invisible] (1,2)" in render_board(game.board(), None)


def test_a_limit_says_what_it_cut_and_keeps_every_symbol():
    rows = ("BABA IS YOU", "ROCK IS PUSH", "rock baba .")
    text = view(*rows, limit=1)
    assert "baba is you (1..3,1)\n... 1 more, listed with limit=0" in text
    assert "b=baba [you] (2,3)\n... 1 more, placed with limit=0: r=rock" in text
    assert read_grid(text) == read_grid(view(*rows))


def test_a_map_lists_only_revealed_icons():
    units = (Unit(1, "level", 1, 1, 0), Unit(2, "level", 2, 1, 0, visible=False))
    icons = (Icon("1level", "first", 1, 1, 2), Icon("2level", "secret", 2, 1, 0))
    text = render_board(Board(4, 3, units, (), icons))
    assert text.endswith("Levels:\n1level (1,1) open first")
    assert read_grid(text) == {(1, 1): "level"}


def test_without_properties_the_rules_are_used_and_conditions_are_unsure():
    game = game_of("ROCK NEAR KEY IS WIN", "NOT ROCK IS STOP .", "rock key . . .")
    board = game.board()
    held = {unit.name: properties_of(board, None)[unit.id] for unit in board.units}
    assert (held["rock"], held["key"], held["text_is"]) == ({"win?"}, {"stop"}, {"push"})


@pytest.mark.parametrize(("nouns", "size"), [(24, 1), (25, 2), (None, 2)])
def test_no_two_names_share_a_symbol_and_case_tells_words_from_objects(nouns, size):
    words = [*sorted(WORDS)[:nouns], "壁", "42"]
    names = [*words, *(f"text_{word}" for word in words)]
    symbols = assign_symbols(names)
    assert len(set(symbols.values())) == len(names)
    assert {len(symbol) for symbol in symbols.values()} == {size}
    assert all(symbols[name].islower() != name.startswith("text_") for name in names)


def test_stacks_keep_the_columns():
    text = view("ROCK IS PUSH . .", "rock+KEY rock+rock KEY+KEY rock .")
    assert {len(row.split()) for row in re.findall(r"^[x\d] .*", text, re.MULTILINE)} == {6}


def test_a_word_that_differs_from_the_rest_is_placed_with_its_properties():
    assert "\nKEY [push, win] (1,2)" in view("TEXT ON TILE IS WIN", "KEY+tile . . . .")


def test_spans():
    cells = [(1, 1), (2, 1), (3, 1), (5, 1), (5, 2), (5, 3), (1, 3), (2, 3)]
    assert spans(cells) == ["(1..3,1)", "(5,1..3)", "(1,3)", "(2,3)"]


def test_a_board_over_99_wide_keeps_its_ruler_aligned():
    board = msgspec.structs.replace(game_of("KEY key").board(), width=122)
    far = Unit(99, "key", 120, 1, 0)
    text = render_board(msgspec.structs.replace(board, units=(*board.units, far)))
    assert read_grid(text) == {(1, 1): "text_key", (2, 1): "key", (120, 1): "key"}


@pytest.mark.parametrize("world", ["baba", "new_adv"])
def test_official_levels_hide_nothing_that_acts(world):
    pack = open_pack(str(shared_data(f"baba-install/Data/Worlds/{world}")))
    for level_id in pack.level_ids():
        game = pack.load(level_id).new_game()
        board, properties = game.board(), game.properties()
        text = render_board(board, properties)
        shown = read_grid(text)
        assert set(shown.items()) <= {((unit.x, unit.y), unit.name) for unit in board.units}
        assert {(it.x, it.y) for it in board.units if properties.get(it.id)} <= shown.keys()


def test_a_rule_about_a_group_is_not_said_to_hold_for_others():
    board = game_of("GROUP IS WIN", "ROCK IS GROUP", "rock key .").board()
    held = {unit.name: properties_of(board, None)[unit.id] for unit in board.units}
    assert (held["rock"], held["key"], held["text_is"]) == ({"win?"}, set(), {"push"})


def test_the_ruler_of_a_trimmed_board_names_its_first_column():
    units = (Unit(1, "text_key", 12, 3, 0), Unit(2, "key", 15, 3, 0))
    text = render_board(Board(32, 20, units, ()))
    assert "\nx 12  14\n 3 K . . k\n" in text
