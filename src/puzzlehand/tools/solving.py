"""The whole-level solver as a tool."""

from collections.abc import Iterable
from typing import Annotated

import msgspec

from puzzlehand.core.actions import compact
from puzzlehand.core.caller import search_progress
from puzzlehand.core.moves import parse_route
from puzzlehand.core.report import Report
from puzzlehand.core.settings import Assist
from puzzlehand.core.solving import Budget, Measure, Solution
from puzzlehand.tools.definition import AnyCall, arg, tool
from puzzlehand.tools.routes import mark_searched


class SolveReport(Report, kw_only=True):
    status: str
    route: str | None
    optimal: bool
    steps: int | None
    moves: str | None
    """The route as a move list."""
    states: int

    @classmethod
    def of(cls, solution: Solution, moves: Iterable[str]) -> "SolveReport":
        route = solution.route
        return cls(
            status=solution.status,
            route=route,
            optimal=solution.optimal,
            steps=None if route is None else len(route),
            moves=None if route is None else compact(parse_route(route, moves)),
            states=solution.states,
        )

    def exit_status(self) -> int:
        return {"solved": 0, "unsolvable": 1, "budget": 3}[self.status]


class SolveArguments(msgspec.Struct):
    seconds: Annotated[float, arg("The time budget.")] = 10.0
    optimal: Annotated[Measure | None, arg("Prove the route the shortest in this measure.")] = None


@tool(assist=Assist.SOLVER, read_only=True)
def solve(call: AnyCall, args: SolveArguments) -> SolveReport:
    """Search for a route that passes the level from the current position. Plays nothing."""
    seen = call.session.observe_board()
    game = seen.game.clone()
    budget = Budget(seconds=call.session.state.seconds_left(args.seconds))
    solution = call.spec.solve(game, args.optimal, budget, search_progress)
    if solution.route:
        mark_searched(call, seen.place)
    return SolveReport.of(solution, call.spec.moves)
