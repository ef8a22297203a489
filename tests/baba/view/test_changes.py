import pytest

from puzzlehand.baba.view.changes import delta_between, render_delta
from tests.baba.view.boards import game_of


def played(route, *rows):
    game = game_of(*rows)
    before = game.board()
    game.play(route)
    return delta_between(before, game.board()), game.board()


def delta_of(route, *rows):
    return played(route, *rows)[0]


def lines(text):
    return dict(line.split("=", 1) for line in text.split("\n"))


def test_a_move_that_makes_a_rule_and_transforms():
    delta, board = played("L", "BABA IS YOU . rock", "ROCK IS . KEY baba")
    key_word, baba = (change.after.label for change in delta.moved)
    assert (delta.rules_added, delta.rules_removed) == (("rock is key",), ())
    assert lines(render_delta(delta, board)) == {
        "moved": f"{key_word}:(4, 2)->(3, 2); {baba}:(5, 2)->(4, 2)",
        "appeared": f"key#{delta.appeared[0].id}@(5, 1)",
        "disappeared": f"rock#{delta.disappeared[0].id}@(5, 1)",
    }


@pytest.mark.parametrize(("word", "told"), [("MOVE", True), ("RED", False)])
def test_the_delta_is_net_and_a_turn_is_told_only_where_a_rule_could_read_it(word, told):
    delta, board = played("RL", "BABA IS YOU", f"baba . {word}")
    turned = {"turned": f"{delta.turned[0].after.label}:right->left"}
    assert lines(render_delta(delta, board)) == {"moved": "<none>"} | (turned if told else {})


@pytest.mark.parametrize(
    ("rows", "lost"),
    [
        (("BABA IS YOU", "SKULL IS DEFEAT", "baba skull ."), True),
        (("BABA IS YOU", "SKULL IS DEFEAT", "baba skull baba"), False),
        (("EMPTY IS YOU", ". . ."), False),
    ],
)
def test_it_is_said_when_nothing_is_you(rows, lost):
    assert ("you" in lines(render_delta(*played("R", *rows)))) == lost


def test_a_cancelled_rule_counts_as_removed():
    delta = delta_of("L", "BABA IS YOU . . .", "KEY IS WIN . . .", "KEY IS NOT . WIN baba")
    assert (delta.rules_added, delta.rules_removed) == (("key is not win",), ("key is win",))


def test_a_rule_is_not_removed_while_its_duplicate_stands():
    delta = delta_of("U", "BABA IS YOU . .", ". . . . .", ". . BABA IS YOU", ". . . baba .")
    assert delta.moved
    assert delta.rules_removed == ()


def test_focus_and_limit_say_what_they_left_out():
    delta, board = played("R", "BABA IS YOU . . .", "ROCK IS PUSH . . .", "baba rock rock rock . .")
    shown = lines(render_delta(delta, board, focus=["rock"], limit=2))
    assert shown["moved"].count("rock#") == 2
    assert (shown["moved_remaining"], shown["changes_outside_focus"]) == ("1", "1")
    assert lines(render_delta(delta, board, limit=0))["moved"].count("#") == 4
