"""A person plays a bench's trials in the terminal. Each key goes through the tools."""

import shutil
import textwrap
import threading
from pathlib import Path

from puzzlehand.bench.assignment import Assignment
from puzzlehand.bench.playing import play_to_the_end
from puzzlehand.bench.playthrough import Ending, Playthrough
from puzzlehand.bench.runner import Halt
from puzzlehand.cli import terminal
from puzzlehand.cli.playing import QUIT_KEYS, RESTART_KEY, fitted, key_help, move_keys
from puzzlehand.core.errors import Error
from puzzlehand.core.report import printable
from puzzlehand.runs.events import Closed, Failed
from puzzlehand.runs.journal import JournalUnwritable
from puzzlehand.tools.status import meanings_text

_GIVE_UP_KEY = "n"
_START_KEYS = ("\r", "\n")
_PAUSED = "You paused."


class Human:
    """The terminal must be taken over."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._typed: list[str] = []
        self._last_result = ""

    def __call__(self, assignment: Assignment, stop: threading.Event) -> None:
        play = Playthrough(assignment, self._home, stop, lambda line: None)
        trial, key = play.trial, None
        while key not in _START_KEYS:  # so that a level's clock does not start unseen
            terminal.show(self._between_levels(play))
            if (key := self._next_key()) in QUIT_KEYS or stop.is_set():
                raise Halt(_PAUSED)
        play_to_the_end(play, self._play_level)
        state = trial.state()
        if state.clock.failed:
            raise Halt(_PAUSED)
        verdict = "solved" if state.has_passed(trial.place) else "not solved"
        self._last_result = f"Level {printable(trial.place.level)}: {verdict}."

    def _play_level(self, play: Playthrough) -> Ending:
        trial, remark = play.trial, ""
        play.call("start_benchmark", {})
        while not trial.is_decided():
            play.pause()
            if not self._typed:
                terminal.show(_board(play, remark))
            if (key := self._next_key()) in QUIT_KEYS:
                return Failed("interrupted", "the player paused")
            if key == _GIVE_UP_KEY:
                return Closed("unsolved", "the player gave up")
            if key:
                remark = _press(play, key)
        return trial.ending()

    def _next_key(self) -> str | None:
        try:
            self._typed = self._typed or terminal.next_keys(0.5)
        except EOFError:
            return QUIT_KEYS[0]
        return self._typed.pop(0) if self._typed else None

    def _between_levels(self, play: Playthrough) -> list[str]:
        limits, level = play.trial.limits, printable(play.trial.place.level)
        return [
            self._last_result,
            f"Level {level}: you have {limits.max_steps} steps and {limits.max_seconds:g} seconds.",
            "Every step counts against your score, across undos and restarts.",
            "",
            "Enter start   q pause",
        ]


def _press(play: Playthrough, key: str) -> str:
    """Returns what to tell the player."""
    try:
        if key == RESTART_KEY:
            play.call("restart_level", {"force": True})
        elif move := move_keys(play.trial.spec).get(key):
            reply = play.call(play.trial.mover, {"moves": str(move)})
            return reply.report.text().splitlines()[-1] if reply.exit_code else ""
    except JournalUnwritable:
        raise
    except Error as error:
        return str(error)
    return ""


def _board(play: Playthrough, remark: str) -> list[str]:
    trial, (columns, rows) = play.trial, shutil.get_terminal_size()
    with trial.session() as session:
        board = session.observe_board().board
    scene = trial.spec.pictures.scene(board)
    drawn = fitted(scene, columns, rows, terminal.colours())
    steps = trial.state().level_totals[trial.place.key].total_steps
    headline = (
        f"Level {printable(trial.place.level)}   steps {steps}/{trial.limits.max_steps}   "
        f"{trial.seconds_left():.0f} s left"
    )
    rules = " | ".join(scene.rules)
    meanings = meanings_text(trial.spec.guide.meanings(board))
    texts = [remark, rules and f"Rules: {rules}", *drawn.notes, *meanings.splitlines()]
    below = [line for text in texts for line in textwrap.wrap(printable(text), columns)]
    help_line = f"{key_help(trial.spec)}   n give up   q pause"
    return [*[headline, *drawn.lines, *below][: rows - 1], help_line]
