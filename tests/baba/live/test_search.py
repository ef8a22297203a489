"""search_route on the stand-in game."""

from tests.baba.live.calls import baba


def test_a_route_from_the_live_position_is_played_and_wins(start):
    start(level="first")
    baba("try-moves", "up")
    answer = baba("search-route", "--execute", "--timeout", "0")
    assert "steps=4" in answer
    assert "outcome=win" in answer
    assert "score_steps=5" in baba("record-pass")
