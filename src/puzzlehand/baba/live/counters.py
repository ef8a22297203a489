"""The note of the game's counters that the journal keeps, to notice what happened between calls."""

import msgspec

from puzzlehand.baba.live.state import LiveState


class Counters(msgspec.Struct, frozen=True):
    turn: int
    won: bool
    visit: str
    inputs: str

    @classmethod
    def of(cls, state: LiveState) -> "Counters":
        return cls(state.turn, state.won, state.visit, state.inputs)

    @classmethod
    def parse(cls, text: str | None) -> "Counters | None":
        if not text:
            return None
        turn, won, visit, inputs = text.split(" ", 3)
        return cls(int(turn), won == "1", visit, inputs)

    def text(self) -> str:
        return f"{self.turn} {self.won:d} {self.visit} {self.inputs}"

    def is_of_earlier_start_than(self, state: LiveState) -> bool:
        """Whether the level has started again since."""
        return state.visit != self.visit or state.turn < self.turn or (self.won and not state.won)

    def disturbance(self, state: LiveState) -> str | None:
        if state.auto_turns and state.turn != self.turn:
            return "the level played turns by itself (LEVEL IS AUTO)"
        if state.inputs != self.inputs:
            return f"the game took an input that was not ours ({state.last_command})"
        return None
