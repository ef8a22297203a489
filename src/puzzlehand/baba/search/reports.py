"""What search_route answers."""

from collections.abc import Iterator

import msgspec

from puzzlehand.baba.analysis.terrain import Terrain
from puzzlehand.baba.board import Unit
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.search.replay import played, wiped_out
from puzzlehand.baba.search.request import Request, ScopedGoal
from puzzlehand.baba.view.changes import active_rules, delta_between
from puzzlehand.baba.view.properties import PLAYERS
from puzzlehand.core.actions import compact
from puzzlehand.core.moves import ARROWS, parse_route
from puzzlehand.core.report import Report, capped, lines, pairs
from puzzlehand.tools.segment_report import SegmentReport

_MOST_LISTED = 30
_MOST_CANDIDATE_MOVES = 8


class Setting(Report, kw_only=True):
    """The position, and what the search may do with it."""

    source: str
    initial_rules: list[str]
    initial_rule_mobility: list[str]
    current_you: list[str]
    goal: str | None
    goal_prefix: str | None
    selected_text: list[str]
    fixed_text_count: int
    freeze_you_text: bool
    target_patterns: int
    target_assignments: int
    initial_blockers: int
    """Cells that hold something which stops or kills YOU."""
    initial_forbidden_actor_moves: list[str]
    live_state_hint: str | None

    def text(self) -> str:
        """Without the figures that only size the search."""
        told = ("initial_rules", "current_you", "goal", "goal_prefix", "live_state_hint")
        forbidden = self.initial_forbidden_actor_moves
        return lines(
            [
                *(pairs(**{key: getattr(self, key)}) for key in told if getattr(self, key)),
                f"{pairs(selected_text=self.selected_text)} (the search moves no other word)",
                pairs(initial_forbidden_actor_moves=forbidden) if forbidden else None,
            ]
        )


class Found(Report, kw_only=True):
    search_status: str = "found"
    states: int
    steps: int
    moves: str
    final_actor: list[str]
    final_selected_text: list[str]
    rules_added: list[str]
    rules_removed: list[str]
    none_left_of: list[str]
    """What a route that does not end the level destroys or transforms to the last."""
    outcome: str | None
    warning: str | None
    command: str | None = None

    def has_moves(self) -> bool:
        return self.steps > 0

    def summary(self) -> str:
        return pairs(search_status=self.search_status, steps=self.steps, moves=self.moves)

    def text(self) -> str:
        keys = ("rules_added", "rules_removed", "none_left_of", "outcome", "warning")
        facts = (pairs(**{key: getattr(self, key)}) for key in keys if getattr(self, key))
        return lines([self.summary(), pairs(final_actor=self.final_actor), *facts])


class Exhausted(Report, kw_only=True):
    search_status: str = "scope_exhausted"
    states: int
    obstacle: str | None = None
    next: str = ""

    def text(self) -> str:
        return lines([pairs(search_status=self.search_status, states=self.states), _advice(self)])

    def has_moves(self) -> bool:
        return False

    def exit_status(self) -> int:
        return 1


class OutOfBudget(Report, kw_only=True):
    search_status: str = "budget_exhausted"
    reason: str
    """The argument that set the limit, or `memory`."""
    states: int = 0
    candidate_moves: str
    candidate_status: str = "model_only_not_live_verified"
    obstacle: str | None = None
    next: str = ""

    def text(self) -> str:
        partial = "(partial: they do not reach the goal, and may lead nowhere)"
        return lines(
            [
                pairs(search_status=self.search_status),
                pairs(reason=self.reason, states=self.states),
                f"{pairs(candidate_moves=self.candidate_moves)} {partial}"
                if self.has_moves()
                else None,
                _advice(self),
            ]
        )

    @classmethod
    def of(cls, reason: str, states: int = 0, lead: str = "") -> "OutOfBudget":
        return cls(
            reason=reason, states=states, candidate_moves=_move_list(lead[:_MOST_CANDIDATE_MOVES])
        )

    def has_moves(self) -> bool:
        return self.candidate_moves != _move_list("")

    def exit_status(self) -> int:
        return 3


def _advice(failure: Exhausted | OutOfBudget) -> str:
    return lines([failure.obstacle and pairs(obstacle=failure.obstacle), pairs(next=failure.next)])


class SearchReport(Report):
    setting: Setting
    finding: Found | Exhausted | OutOfBudget | None = None
    execution: SegmentReport | None = None

    def text(self) -> str:
        setting, finding = self.setting, self.finding
        if finding is None:
            return lines([setting, pairs(search_status="analyzed")])
        keys = ["goal", "goal_prefix", "live_state_hint"]
        if not isinstance(finding, Found):
            keys.append("selected_text")
        asked = (pairs(**{key: getattr(setting, key)}) for key in keys if getattr(setting, key))
        if isinstance(finding, Found) and self.execution:
            return lines([*asked, finding.summary(), self.execution])
        return lines([*asked, finding])

    def json_value(self) -> object:
        fields = msgspec.structs.asdict(self.setting) | {"search_status": "analyzed"}
        if self.finding:
            fields |= msgspec.structs.asdict(self.finding)
        return fields | ({"execution": self.execution.json_value()} if self.execution else {})

    def exit_status(self) -> int:
        return (self.execution or self.finding or self.setting).exit_status()


def describe_setting(
    game: BabaGame, request: Request, scoped: ScopedGoal, source: str, hint: str | None
) -> Setting:
    board, goal = game.board(), scoped.goal
    terrain = Terrain(board, game.properties())
    movable = {tile.id for tile in scoped.selected}
    mobility = [
        f"{rule.text}:{'fixed' if movable.isdisjoint(rule.unit_ids) else 'movable'}"
        for rule in board.rules
        if not rule.base and not rule.cancelled
    ]
    hindrances = ((unit, terrain.hindrance(unit)) for unit in board.units)
    patterns = len(goal.lines or ())
    return Setting(
        source=source,
        initial_rules=_bounded(list(active_rules(board))),
        initial_rule_mobility=_bounded(mobility),
        current_you=_players(game),
        goal="; ".join(_goal_parts(scoped)) or None,
        goal_prefix=goal.words if goal.wording == "lined_up" else None,
        selected_text=_tile_labels(scoped.selected),
        fixed_text_count=len(scoped.scope.fixed),
        freeze_you_text=request.freezes_you_text,
        target_patterns=patterns,
        target_assignments=patterns * scoped.assignments(),
        initial_blockers=len({(it.x, it.y) for it, why in hindrances if why not in (None, "push")}),
        initial_forbidden_actor_moves=list(_forbidden_moves(game)),
        live_state_hint=hint,
    )


def describe_route(game: BabaGame, scoped: ScopedGoal, route: str, states: int) -> Found:
    after = played(game, route)
    delta = delta_between(game.board(), after.board())
    now = {unit.id: unit for unit in after.units()}
    moves = _move_list(route)
    return Found(
        states=states,
        steps=len(route),
        moves=moves,
        final_actor=_players(after),
        final_selected_text=_tile_labels([now.get(tile.id) for tile in scoped.selected]),
        rules_added=_bounded(list(delta.rules_added)),
        rules_removed=_bounded(list(delta.rules_removed)),
        none_left_of=[] if after.outcome else wiped_out(game, after),
        outcome=after.outcome,
        warning="chance is drawn on the way, if only for a facing; the real game may differ"
        if after.native.draws > game.native.draws
        else None,
    )


def _goal_parts(scoped: ScopedGoal) -> Iterator[str]:
    goal = scoped.goal
    if goal.words and goal.wording != "lined_up":
        yield goal.words if goal.wording == "made" else f"break {goal.words}"
    if goal.cell:
        yield f"reach {goal.cell[0]},{goal.cell[1]}"


def _forbidden_moves(game: BabaGame) -> Iterator[str]:
    has_players = bool(_players(game))
    for move in ARROWS:
        after = game.clone()
        after.step(move)
        if has_players and not _players(after):
            yield f"{move}:loses_you"
        elif blockages := game.explain_block(move):
            yield f"{move}:{blockages[0].reason}"


def _players(game: BabaGame) -> list[str]:
    held = game.properties()
    yours = [unit for unit in game.units() if held[unit.id] & PLAYERS]
    return _bounded([f"{unit.name}@({unit.x}, {unit.y})" for unit in yours])


def _tile_labels(tiles: list[Unit] | list[Unit | None]) -> list[str]:
    """Numbered by their place in the selection. One that is gone is None."""
    return _bounded(
        [
            f"{tile.name}#{index}:{tile.word}@({tile.x}, {tile.y})"
            for index, tile in enumerate(tiles)
            if tile
        ]
    )


def _move_list(route: str) -> str:
    return compact(parse_route(route)) or "<none>"


def _bounded(items: list[str]) -> list[str]:
    shown, cut = capped(items, _MOST_LISTED)
    return [*shown, f"{cut} more"] if cut else shown
