import pytest

from tests.playing import WALK, agent_on

TRANSFORMS = """
BABA  IS YOU .    .
LEVEL IS .   FLAG baba
"""


def test_the_three_scores(tmp_path):
    agent = agent_on(tmp_path, a=(WALK, 3), b=(WALK, 3))
    agent.try_moves(moves="right*2")
    agent.restart_level()
    agent.try_moves(moves="right")
    agent.navigate_next(target="b")
    agent.navigate_next(target="a")
    agent.try_moves(moves="left,right,undo,right*3")
    assert "score_steps=5 total_steps=8 par=3 efficiency=0.375" in agent.record_pass()
    assert "solved=1/2 share_solved=0.5 mean_efficiency=0.188" in agent.show_score()


def test_a_later_pass_improves_score_steps_but_not_efficiency(tmp_path):
    agent = agent_on(tmp_path, a=(WALK, 3))
    agent.try_moves(moves="wait*3,right*3")
    agent.restart_level()
    agent.try_moves(moves="right*3")
    assert "score_steps=3 total_steps=6 par=3 efficiency=0.5" in agent.record_pass()


def test_a_level_without_par_has_no_efficiency(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.try_moves(moves="RRR")
    assert agent.record_pass(raw_json=True).json()["efficiency"] is None


@pytest.mark.parametrize("claim", [{}, {"moves": "right*3"}, {"game_turns": 3}])
def test_no_claim_makes_a_pass(tmp_path, claim):
    agent = agent_on(tmp_path, a=WALK)
    agent.start_benchmark()
    answer = agent.record_pass(**claim)
    assert answer.exit_code == 1
    assert "solved=0/1" in agent.show_score()


def test_a_recorded_pass_is_not_reported_for_the_next_level(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=WALK)
    agent.try_moves(moves="RRR")
    agent.record_pass()
    agent.navigate_next()
    assert agent.record_pass().exit_code == 1
    assert agent.record_pass(level="b").exit_code == 1
    assert "recorded_pass level=a" in agent.record_pass(level="a")


@pytest.mark.parametrize(
    ("claim", "mismatch"),
    [
        ({"moves": "right*3", "game_turns": 3}, False),
        ({"moves": "up,restart,RRR"}, False),
        ({"moves": "banana"}, True),
        ({"moves": "left*3"}, True),
        ({"game_turns": 1}, True),
    ],
)
def test_claims_are_cross_checks(tmp_path, claim, mismatch):
    agent = agent_on(tmp_path, a=WALK)
    agent.try_moves(moves="RRR")
    answer = agent.record_pass(**claim)
    assert "score_steps=3" in answer
    assert ("mismatch=" in answer) == mismatch


def test_a_transform_is_no_pass_and_can_be_undone(tmp_path):
    agent = agent_on(tmp_path, a=TRANSFORMS)
    assert "outcome=transform" in agent.try_moves(moves="left")
    assert agent.record_pass().exit_code == 1
    assert "reason=level_ended" in agent.try_moves(moves="up")
    agent.undo_moves()
    assert agent_on(tmp_path).cell_of("baba") == (5, 2)
