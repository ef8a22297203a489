"""A run as a replay tells it: one frame for each key, grouped into visits and tool calls."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping

import msgspec

from puzzlehand.backends.campaign import Achievements, Saved
from puzzlehand.backends.protocol import Place
from puzzlehand.core.report import show
from puzzlehand.runs import events
from puzzlehand.runs.events import Event, Usage
from puzzlehand.runs.scorecard import run_scorecard
from puzzlehand.runs.state import Attempt, RunState

GONE = "(agent gone)"
"""In place of a tool, at the end of a trial."""

_LONGEST_ARGUMENT = 2000


class Frame(msgspec.Struct, gc=False):
    action: str
    attempt: Attempt
    keys: int
    """How much of the attempt's route leads here."""
    steps: int
    total_steps: int
    passed: bool
    doubt: str | None
    """Why the simulator cannot show this board."""
    at: float
    run_steps: int
    """On every level and map so far."""
    saved: Saved
    """A campaign's progress; likewise `achieved`."""
    achieved: Achievements


class Visit(msgspec.Struct):
    """A stay in one place, restarts included. `first` and `last` number its frames."""

    place: Place
    first: int
    last: int
    passed: bool = False


class Call(msgspec.Struct, omit_defaults=True):
    """It made the frames after `before`, up to and with `last`."""

    before: int
    last: int
    at: float = 0.0
    """When it was answered, or until then when it first acted."""
    tool: str = ""
    """Empty while the call has yet to answer."""
    arguments: dict[str, str] = {}
    exit_code: int = 0
    checks: list[events.Checked] = []
    remarks: list[str] = []
    is_ending: bool = False
    """No tool's call, but the end of a trial or of one start of its agent."""


class Spending(msgspec.Struct):
    """All that the agent had consumed when one of its starts ended."""

    call: int
    at: float
    usage: Usage


class Timeline:
    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self.visits: list[Visit] = []
        self.attempt_starts: list[int] = []
        """The number of each attempt's first frame."""
        self.calls: list[Call] = []
        self.replies: dict[int, str] = {}
        """By the number of the call."""
        self.spending: list[Spending] = []

    def follow(self, event: Event, state: RunState, doubt: str | None) -> None:
        """`state` has taken the event in."""
        if (action := _action(event)) and state.attempt:
            self._add_frame(action, state, state.attempt, doubt, event.at)
        match event:
            case events.Moved():
                pass  # nearly every event, so it is spared the cases below
            case events.Called():
                self._answer(event)
            case events.Checked():
                self._open_call(event.at).checks.append(event)
            case events.External():
                self._open_call(event.at).remarks.append(f"Not by the agent: {event.cause}")
            case events.Closed():
                call = self._end(GONE, event.at)
                # The ending is how the agent went. A pass or a spent limit outranks it.
                for level in run_scorecard(state).levels:
                    call.remarks += [f"{it.status} {it.detail}".strip() for it in level.trials]
            case events.Failed():
                call = self._end("(agent stopped)", event.at)
                call.remarks.append(f"{event.reason} {event.detail}".strip())
            case events.Spent() if state.usage:
                self.spending.append(Spending(max(0, len(self.calls) - 1), event.at, state.usage))

    def spent_by(self, time: float) -> Usage:
        ended = bisect_right(self.spending, time, key=lambda each: each.at)
        return self.spending[ended - 1].usage if ended else Usage()

    def calls_about(self, frames: range, margin: int) -> range:
        """The calls that made these frames or saw them, and `margin` more on each side."""
        first = bisect_left(self.calls, frames.start, key=lambda call: call.last)
        after = bisect_right(self.calls, frames.stop - 1, key=lambda call: call.before)
        return range(max(0, first - margin), min(len(self.calls), after + margin))

    def _add_frame(
        self, action: str, state: RunState, attempt: Attempt, doubt: str | None, at: float
    ) -> None:
        number = len(self.frames)
        if number:  # the first frame is there before any call
            self._open_call(at).last = number
        totals = state.level_totals.get(attempt.place.key)
        total = totals.total_steps if totals else 0
        of_attempt = attempt, len(attempt.keys), attempt.turns, total, attempt.passed, doubt
        self.frames.append(Frame(action, *of_attempt, at, state.steps, state.saved, state.achieved))
        if not self.attempt_starts or self.frames[number - 1].attempt is not attempt:
            self.attempt_starts.append(number)
        if not self.visits or self.visits[-1].place.key != attempt.place.key:
            self.visits.append(Visit(attempt.place, number, number))
        self.visits[-1].last = number
        self.visits[-1].passed |= attempt.passed

    def _open_call(self, at: float) -> Call:
        if not self.calls or self.calls[-1].tool:
            latest = max(0, len(self.frames) - 1)
            self.calls.append(Call(latest, latest, at))
        return self.calls[-1]

    def _end(self, words: str, at: float) -> Call:
        call = self._open_call(at)
        call.tool, call.at, call.is_ending = words, at, True
        return call

    def _answer(self, event: events.Called) -> None:
        call = self._open_call(event.at)
        call.tool, call.at, call.exit_code = event.tool or "(no name)", event.at, event.exit_code
        call.arguments = shown_arguments(event.arguments)
        self.replies[len(self.calls) - 1] = event.reply


def shown_arguments(arguments: Mapping[str, object]) -> dict[str, str]:
    texts = {name: show(value) for name, value in arguments.items()}
    return {
        name: text[:_LONGEST_ARGUMENT] + "…" if len(text) > _LONGEST_ARGUMENT else text
        for name, text in texts.items()
    }


def _action(event: Event) -> str | None:
    match event:
        case events.Moved():
            return event.move
        case events.Pressed():
            return event.action
        case events.Entered():
            return "start"
        case events.Restarted():
            return "restart"
        case events.External():
            return "outside change"
    return None
