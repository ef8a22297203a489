"""A bounded search for one step forward: a rule made or broken, words lined up, a cell reached."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import msgspec

from puzzlehand.baba import _native
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.search.replay import confirmed
from puzzlehand.core.errors import InputError, Refusal
from puzzlehand.core.solving import Budget, Progress, Solution

Wording = Literal["made", "broken", "lined_up"]

_MOST_GUESSWORK = 2_000_000


class Line(NamedTuple):
    """Where a row of words begins, and whether it reads downwards."""

    x: int
    y: int
    down: bool


class Goal(msgspec.Struct, frozen=True, kw_only=True):
    """All of its parts must hold at once."""

    words: str = ""
    """Such as `flag is win`."""
    wording: Wording = "made"
    """What is wanted of `words`: their rule in force, out of force, or their tiles in a row."""
    lines: Sequence[Line] | None = None
    """Where to line the words up. By default, wherever a sentence fits."""
    pinned: bool = False
    """A rule that is made anywhere but on `lines` does not count."""
    cell: tuple[int, int] | None = None
    """A YOU unit stands there."""
    win: bool = False
    """The level is passed."""


class Scope(msgspec.Struct, frozen=True, kw_only=True):
    """What a route may not do."""

    fixed: Collection[int] = ()
    """The ids of units that must stay where they are."""
    keep_control: bool = True
    """Something is YOU after every move."""
    no_other_rules: bool = False
    """Only the last move may make a rule besides the goal's."""


class Finding(msgspec.Struct, frozen=True):
    solution: Solution
    """`unsolvable` means that no play within the scope reaches the goal."""
    lead: str
    """If the budget ran out, the route to the position that looked nearest to the goal."""


def find_route(
    game: BabaGame,
    goal: Goal,
    budget: Budget,
    scope: Scope = Scope(),  # noqa: B008 (frozen)
    *,
    weight: float = 4.0,
    progress: Progress | None = None,
    most_guesswork: int = _MOST_GUESSWORK,
) -> Finding:
    """Search from the game's position, on one thread. A route that is found has been replayed.

    `weight` is the trust put in the guess at the moves left; with 0 the route is a shortest one.
    A guess weighs each tile of the goal's words against each cell, at every position. Where that
    is more than `most_guesswork` pairs, the search does without.
    """
    problem = problem_of(game, _within(most_guesswork, game, goal), scope)
    fields, lead = problem.steer(weight, budget, progress)
    return Finding(confirmed(Solution(*fields), game, problem), lead)


def _within(most_guesswork: int, game: BabaGame, goal: Goal) -> Goal:
    words = goal.words.split()
    tiles = sum(unit.word in words for unit in game.units())
    if goal.wording == "broken" or tiles * game.width * game.height <= most_guesswork:
        return goal
    if goal.wording == "made" and not goal.pinned:
        return msgspec.structs.replace(goal, lines=())
    if goal.lines is None or tiles * len(goal.lines) > most_guesswork:
        raise Refusal(
            f"There are too many ways to line up '{goal.words}' on this board. Nothing was "
            "searched; name one place with target_start."
        )
    return goal


def problem_of(game: BabaGame, goal: Goal, scope: Scope) -> _native.Problem:
    """Raises InputError if the goal makes no sense in this level."""
    problem = _native.Problem(game.native)
    if goal.words:
        _want_words(problem, game, goal)
    if goal.cell is not None:
        x, y = goal.cell
        if not (0 < x < game.width - 1 and 0 < y < game.height - 1):
            raise InputError(
                f"{x},{y} is off the board. Choose a cell from 1,1 to "
                f"{game.width - 2},{game.height - 2}."
            )
        problem.want_cell(x, y)
    if goal.win:
        problem.want_pass()
    problem.confine(list(scope.fixed), scope.keep_control, scope.no_other_rules)
    return problem


def sentence_lines(game: BabaGame, words: str) -> list[Line]:
    """Every place with room for the words, and for a third one after a prefix of two."""
    length = max(3, len(words.split()))
    return [
        Line(x, y, down)
        for down in (False, True)
        for x in range(1, game.width - (1 if down else length))
        for y in range(1, game.height - (length if down else 1))
    ]


def _want_words(problem: _native.Problem, game: BabaGame, goal: Goal) -> None:
    try:
        problem.want_words(_native.Wording[goal.wording], goal.words.split())
        if goal.wording != "broken":
            lines = sentence_lines(game, goal.words) if goal.lines is None else goal.lines
            problem.aim_at(lines, goal.pinned)
    except ValueError as error:
        raise InputError(f"This level cannot say '{goal.words}': {error}.") from None
