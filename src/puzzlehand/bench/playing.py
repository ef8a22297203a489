"""Plays an assignment to its end on this machine, starting its agent again after a failure."""

from collections.abc import Callable
from contextlib import suppress

from puzzlehand.bench.agents.baselines import BASELINES
from puzzlehand.bench.playthrough import Ending, Interrupted, Playthrough
from puzzlehand.runs.events import Failed
from puzzlehand.runs.journal import JournalError, JournalUnwritable

Player = Callable[[Playthrough], Ending]

_LONGEST_PAUSE = 600.0


def play_to_the_end(play: Playthrough, player: Player | None = None) -> None:
    """Raises JournalUnwritable, as no later trial could be stored either."""
    player = player or BASELINES.get(play.assignment.agent.kind) or _program()
    # A damaged journal spoils that trial alone, and the scorecard says so.
    with suppress(JournalError, Interrupted):
        try:
            _play_and_retry(play, player)
        except JournalUnwritable:
            with suppress(JournalUnwritable):
                play.end(Failed("interrupted", "its journal could not be written"))
            raise


def _program() -> Player:
    from puzzlehand.bench.agents.program import play_program  # brings in the MCP SDK

    return play_program


def _play_and_retry(play: Playthrough, player: Player) -> None:
    patience = play.assignment.patience
    retries, pause = patience.retries, patience.retry_seconds
    while True:
        play.open()
        first = play.trial
        ending = player(play)
        if play.unwritable:
            raise play.unwritable
        failure = play.end(ending)
        if play.trial is not first:
            retries, pause = patience.retries, patience.retry_seconds
        out_of_money = play.max_cost is not None and play.max_cost <= 0
        if failure is None or failure.reason == "interrupted" or out_of_money or not retries:
            return
        name = play.trial.folder.name
        play.tell(f"{name}: {failure.reason}, {failure.detail}; trying again in {pause:g} s")
        play.pause(pause)
        retries, pause = retries - 1, min(4 * pause, _LONGEST_PAUSE)
