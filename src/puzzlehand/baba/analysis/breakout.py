"""Single STOP objects that OPEN and SHUT could destroy, ranked by what lies behind them."""

import msgspec

from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.analysis.terrain import Terrain, cell_of, flood, neighbours
from puzzlehand.baba.board import Unit
from puzzlehand.baba.search.trial import try_search
from puzzlehand.baba.view.places import Cell


class BreakoutTarget(msgspec.Struct, kw_only=True):
    score: int
    unit: Unit
    active_shut: bool
    reach_gain: int
    external_gain: int
    """The gain without the object's own cell."""
    win_dist: int | None
    setup_dist: int | None
    """The walk to its side, and after a set-up search also the moves that make it SHUT."""
    gate: bool
    collision: Cell
    """The cell from which something OPEN must be moved into it."""
    rule_needed: list[str]
    action_check_expect: str = ""
    """Spelled by the tool, for its caller."""


def rank_targets(survey: Survey, subject: str, only_active_shut: bool) -> list[BreakoutTarget]:
    terrain = survey.terrain
    rooms = _rooms(terrain)
    to_win = flood(map(cell_of, terrain.having("win")), terrain.is_free)
    any_open = bool(terrain.having("open"))
    targets = [
        _target(survey, unit, rooms, to_win, any_open)
        for unit in terrain.having("stop")
        if subject in ("", unit.name)
        and terrain.hindrance(unit) == "stop"
        and terrain.steps_to_touch(unit) is not None
        and ("shut" in terrain.held[unit.id] or not only_active_shut)
    ]
    return sorted(targets, key=lambda target: -target.score)


def _rooms(terrain: Terrain) -> dict[Cell, tuple[Cell, int]]:
    """For each free cell beyond the actor's walk: its room's first cell, and its size."""
    rooms: dict[Cell, tuple[Cell, int]] = {}
    for cell in sorted(terrain.free_cells() - terrain.walk.keys()):
        if cell not in rooms:
            room = flood([cell], terrain.is_free)
            rooms |= dict.fromkeys(room, (cell, len(room)))
    return rooms


def _target(
    survey: Survey,
    unit: Unit,
    rooms: dict[Cell, tuple[Cell, int]],
    to_win: dict[Cell, int],
    any_open: bool,
) -> BreakoutTarget:
    terrain, cell = survey.terrain, cell_of(unit)
    alone = not any(terrain.hindrance(it) for it in terrain.units_at[cell] if it != unit)
    sides = list(neighbours(cell))
    behind = sum(size for _, size in {rooms[it] for it in sides if it in rooms}) if alone else 0
    near_side = min((it for it in sides if it in terrain.walk), key=terrain.walk.__getitem__)
    onward = [to_win[it] for it in sides if it in rooms and it in to_win and alone]
    win_dist = terrain.walk[near_side] + 2 + min(onward) if onward else None
    is_shut = "shut" in terrain.held[unit.id]
    needed = [] if is_shut else [f"{unit.rule_name} is shut"]
    needed += [] if any_open else ["<another noun> is open"]
    return BreakoutTarget(
        score=min(behind, 60)
        + 100 * bool(onward)
        - 20 * len(needed)
        - (win_dist or terrain.walk[near_side]) // 2,
        unit=unit,
        active_shut=is_shut,
        reach_gain=behind + alone,
        external_gain=behind,
        win_dist=win_dist,
        setup_dist=terrain.walk[near_side],
        gate=behind > 0,
        collision=near_side,
        rule_needed=needed,
    )


def search_setups(survey: Survey, targets: list[BreakoutTarget], states: int) -> None:
    """Add to each target's `setup_dist` the moves that make it SHUT, or unset it if none do."""
    nouns = {target.unit.rule_name for target in targets if not target.active_shut}
    routes = {
        noun: try_search(survey.game, states, make_rule=f"{noun} is shut").solution.route
        for noun in nouns
    }
    for target in targets:
        if not target.active_shut and target.setup_dist is not None:
            route = routes[target.unit.rule_name]
            target.setup_dist = None if route is None else target.setup_dist + len(route)
            target.score -= 50 if route is None else len(route) // 2
