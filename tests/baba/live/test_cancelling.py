from puzzlehand.core.caller import Caller, called_by
from tests.playing import Agent


class LeavesAfterThreeKeys(Caller):
    keys = 0

    def tell_progress(self, done, total, unit):
        self.keys = done

    def has_cancelled(self):
        return self.keys >= 3


def test_a_cancelled_batch_sends_no_further_key_and_can_be_resumed(start):
    start(level="first")
    agent = Agent()
    with called_by(LeavesAfterThreeKeys()):
        stopped = agent.try_moves(moves="left*6").report
    assert (stopped.stop_reason, stopped.remaining) == ("cancel_requested", "left*3")
    assert agent.turn() == 3
    agent.try_moves(action_id=stopped.action_id, resume=True)
    assert agent.turn() == 6
