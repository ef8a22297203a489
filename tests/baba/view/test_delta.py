from puzzlehand.baba.view.delta import delta_between, render_delta
from tests.baba.view.boards import game_of


def delta_of(route, *rows):
    game = game_of(*rows)
    before = game.board()
    game.play(route)
    return delta_between(before, game.board())


def lines(text):
    return dict(line.split("=", 1) for line in text.split("\n"))


def test_a_move_that_makes_a_rule_and_transforms():
    delta = delta_of("L", "BABA IS YOU . rock", "ROCK IS . KEY baba")
    key_word, baba = (change.after.label for change in delta.moved)
    assert lines(render_delta(delta)) == {
        "rules_added": "rock is key",
        "rules_removed": "<none>",
        "active_rules_before": "baba is you; cursor is select; level is stop; text is push",
        "active_rules_after": (
            "baba is you; cursor is select; level is stop; rock is key; text is push"
        ),
        "moved": f"{key_word}:(4, 2)->(3, 2); {baba}:(5, 2)->(4, 2)",
        "appeared": f"key#{delta.appeared[0].id}@(5, 1)",
        "disappeared": f"rock#{delta.disappeared[0].id}@(5, 1)",
    }


def test_the_delta_is_net():
    delta = delta_of("RL", "BABA IS YOU", "baba . .")
    shown = lines(render_delta(delta))
    assert (shown["rules_delta"], shown["moved"]) == ("<none>", "<none>")
    assert shown["turned"] == f"{delta.turned[0].after.label}:right->left"


def test_a_cancelled_rule_counts_as_removed():
    delta = delta_of("L", "BABA IS YOU . . .", "KEY IS WIN . . .", "KEY IS NOT . WIN baba")
    assert (delta.rules_added, delta.rules_removed) == (("key is not win",), ("key is win",))


def test_a_rule_is_not_removed_while_its_duplicate_stands():
    delta = delta_of("U", "BABA IS YOU . .", ". . . . .", ". . BABA IS YOU", ". . . baba .")
    assert delta.moved
    assert delta.rules_removed == ()


def test_focus_and_limit_say_what_they_left_out():
    delta = delta_of("R", "BABA IS YOU . . .", "ROCK IS PUSH . . .", "baba rock rock rock . .")
    shown = lines(render_delta(delta, focus=["rock"], limit=2))
    assert shown["moved"].count("rock#") == 2
    assert (shown["moved_remaining"], shown["changes_outside_focus"]) == ("1", "1")
    assert lines(render_delta(delta, limit=0))["moved"].count("#") == 4
