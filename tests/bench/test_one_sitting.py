import pytest

from tests.bench.cards import answers, column, log_of, plain_agent, report
from tests.playing import WALK, write_pack

WIN, NEXT = "move=right*3", "use=navigate_next"


@pytest.fixture
def sitting(cli, tmp_path):
    pack = write_pack(tmp_path / "pack", a=(WALK, 3), b=(WALK, 3), c=(WALK, 3))

    def play(*acts, options=(), code=0):
        return cli.card("--pack", pack, "--one-sitting", *plain_agent(*acts), *options, code=code)

    return play


def test_one_agent_plays_every_level_in_order(sitting, home):
    spend = report("usage", input_tokens=100, output_tokens=9, cost_usd=0.3)
    card = sitting("prompt", WIN, NEXT, "move=left,right*3", NEXT, WIN, spend)
    assert (card["solved"], column(card, "total_steps")) == (3, [3, 4, 3])
    assert [usage["input_tokens"] for usage in column(card, "usage")] == [33, 33, 34]
    assert (card["cost_per_solved"], "--one-sitting" in card["rerun"]) == (pytest.approx(0.1), True)
    (prompt,) = answers(home, card)
    assert prompt.startswith("Play 3 levels") and "navigate_next opens level b" in log_of(
        home, card
    )


def test_a_level_is_left_only_when_decided_or_given_up_and_never_again_entered(sitting):
    back = "use=navigate_next target=a"
    card = sitting("move=right", NEXT, "move=right", "use=navigate_next target=b", back, WIN)
    assert column(card, "status") == ["unsolved", "solved", "unsolved"]
    assert column(card, "total_steps") == [2, 3, 0]


def test_each_level_has_its_own_steps(sitting, home):
    card = sitting("move=left*9", NEXT, WIN, NEXT, WIN, options=["--max-steps", 4])
    assert column(card, "status") == ["out_of_steps", "solved", "solved"]
    assert "navigate_next opens level b" in log_of(home, card)


@pytest.mark.parametrize("resumed", [False, True])
def test_after_a_crash_the_next_agent_has_the_notes(sitting, cli, home, tmp_path, resumed):
    acts = ["prompt", WIN, "use=record_pass note=flags_win", f"once={tmp_path / 'x'}", "exit=1"]
    card = sitting(*acts, NEXT, WIN, options=["--retries", int(not resumed)], code=3 * resumed)
    if resumed:
        assert column(card, "status") == ["solved", "crashed", "unplayed"]
        card = cli.card("--resume")
    (prompt,) = answers(home, card, 1)
    assert card["solved"] == 3
    assert prompt.startswith("Play 2 levels") and prompt.endswith("\n- a: flags_win\n")
