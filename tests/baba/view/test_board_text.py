import re
import statistics

import msgspec
import pytest

from puzzlehand.baba.board import Board, Icon, Unit
from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.baba.view.board_text import render_board
from puzzlehand.baba.view.grid import assign_symbols
from puzzlehand.baba.view.places import spans
from puzzlehand.baba.view.properties import properties_of
from puzzlehand.baba.vocabulary import OBJECTS, WORDS
from tests.baba.view.boards import game_of
from tests.needs import shared_data

TOOL_HEADER = 250
"""Characters that a tool prints above the view."""


def view(*rows, limit=0):
    game = game_of(*rows)
    return render_board(game.board(), game.properties(), limit)


def read_grid(text):
    """The unit name that the view shows in each cell, found as a reader would find it."""
    names = {
        symbol: name if name.islower() else f"text_{name.lower()}"
        for symbol, name in re.findall(r"(?<!\S)(\S\S)=(\w+)", text)
    }
    ruler = next(line for line in text.split("\n") if line.startswith("y\\x"))
    columns = {int(found[0]): found.end() for found in re.finditer(r"\d+", ruler)}
    return {
        (x, int(row[:3])): names[row[end - 2 : end]]
        for row in re.findall(r"^[ \d]{2}\d .*", text, re.MULTILINE)
        for x, end in columns.items()
        if row[end - 2 : end] not in ("", "..")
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
text is push [base]
Grid: x 1..5, y 1..3 down; .. is free
y\\x  1  2  3  4  5
  1 BA IS YO .. ..
  2 BE IS SH .. ..
  3 ba .. be be WI+
Objects:
ba=baba [you] facing right (1,3)
be=belt [shift] facing right (5,3), facing up (4,3), facing down (3,3)
Text: [push]
BA=BABA (1,1)
BE=BELT (1,2)
IS=IS (2,1) (2,2)
SH=SHIFT (3,2)
WI=WIN (5,3)
YO=YOU (3,1)
Stacks: + in the grid
WIN+belt: (5,3)
Decoration, not drawn: flag, tile"""
    )


@pytest.mark.parametrize("word", ["TILE", "ALL", "NOT", "EMPTY", "LONELY", "WEAK", "SINK", "T"])
def test_decoration_is_drawn_once_a_word_could_reach_it(word):
    assert read_grid(view(f"tile . {word}"))[1, 1] == "tile"


def test_conditions_are_spelled_out_and_units_that_differ_are_told_apart():
    text = view("ROCK NOT ON TILE IS PUSH", "rock rock+tile . . . .")
    assert "rock not on tile is push (1..6,1)" in text
    assert "ro=rock [push] (1,2); [] (2,2)" in text


def test_a_cancelled_rule_is_marked():
    text = view("ROCK IS PUSH .", "ROCK IS NOT PUSH", "rock . . .")
    assert "rock is push (1..3,1) [cancelled" in text
    assert "ro=rock [] (1,3)" in text


def test_a_hidden_killer_is_still_drawn():
    game = game_of("SKULL IS HIDE AND DEFEAT", "skull . . . .")
    game.step("wait")
    assert "sk=skull [defeat, hide, invisible] (1,2)" in render_board(game.board(), None)


def test_a_limit_says_what_it_cut_and_keeps_every_symbol():
    rows = ("BABA IS YOU", "ROCK IS PUSH", "rock baba .")
    text = view(*rows, limit=1)
    assert "baba is you (1..3,1)\n... 2 more, listed with limit=0" in text
    assert "ba=baba [you] (2,3)\n... 1 more, placed with limit=0: ro=rock" in text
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


def test_no_two_names_share_a_symbol_and_case_tells_words_from_objects():
    names = [*OBJECTS, *(f"text_{word}" for word in WORDS), "壁", "text_壁", "42", "text_42"]
    symbols = assign_symbols(names)
    assert len(set(symbols.values())) == len(names)
    assert all(len(symbol) == 2 for symbol in symbols.values())
    assert all(symbols[name].islower() != name.startswith("text_") for name in names)


def test_spans():
    cells = [(1, 1), (2, 1), (3, 1), (5, 1), (5, 2), (5, 3), (1, 3), (2, 3)]
    assert spans(cells) == ["(1..3,1)", "(5,1..3)", "(1,3)", "(2,3)"]


def test_a_board_over_99_wide_keeps_its_ruler_aligned():
    board = msgspec.structs.replace(game_of("KEY key").board(), width=122)
    far = Unit(99, "key", 120, 1, 0)
    text = render_board(msgspec.structs.replace(board, units=(*board.units, far)))
    assert read_grid(text) == {(1, 1): "text_key", (2, 1): "key", (120, 1): "key"}


@pytest.mark.parametrize("world", ["baba", "new_adv"])
def test_official_levels_fit_the_budget_and_hide_nothing_that_acts(world):
    pack = open_pack(str(shared_data(f"baba-install/Data/Worlds/{world}")))
    sizes = []
    for level_id in pack.level_ids():
        game = pack.load(level_id).new_game()
        board, properties = game.board(), game.properties()
        text = render_board(board, properties)
        sizes.append(len(text) + TOOL_HEADER)
        shown = read_grid(text)
        assert set(shown.items()) <= {((unit.x, unit.y), unit.name) for unit in board.units}
        assert {(it.x, it.y) for it in board.units if properties.get(it.id)} <= shown.keys()
    assert statistics.median(sizes) <= 2000
    assert max(sizes) <= 6000
