"""What encloses the actor, and how units along the edges can be pushed."""

import msgspec

from puzzlehand.baba.analysis.locks import locks_of, touched_edges
from puzzlehand.baba.analysis.pushes import end_of_chain
from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.analysis.terrain import cell_of, is_inside, neighbours
from puzzlehand.baba.board import Unit
from puzzlehand.baba.view.places import Cell
from puzzlehand.core.moves import ARROWS, OFFSETS


class BreakCandidate(msgspec.Struct):
    rule: str
    gain: int
    frontier: int
    stop_coords: list[Cell]
    action_check_expect: str = ""
    """Spelled by the tool, for its caller."""


class Enclosure(msgspec.Struct):
    actor: list[str]
    positions: list[Cell]
    reachable: int
    """By walking alone."""
    passable: int
    unreachable_passable: int
    """Proved. The rest of the passable cells may open to a push."""
    enclosed_by_stop: bool
    needs_break_first: bool
    break_first_candidates: list[BreakCandidate]


class PushOption(msgspec.Struct):
    direction: str
    stand: Cell
    stand_reachable: str
    tail: Cell
    tail_ok: bool
    blocked_by: str | None


class PushLimits(msgspec.Struct):
    unit: str
    cell: Cell
    boundary: str
    locks: tuple[str, ...]
    pushable: bool
    geometric_push_dirs: list[str]
    actual_push_dirs: list[str]
    directions: list[PushOption]


def enclosure(survey: Survey) -> Enclosure:
    terrain = survey.terrain
    free = terrain.free_cells()
    unreachable = {cell for cell in free if survey.can_stand(cell) == "false"}
    candidates, enclosing = [], []
    for rule in survey.barring_rules():
        after = survey.supposing(removed={rule.text})
        gained = after.walk.keys() - terrain.walk.keys()
        if gained & unreachable:
            enclosing.append(rule)
        if gained & free and survey.stuck.can_break(rule):
            walls = [
                it for it in sorted(gained) if not terrain.walk.keys().isdisjoint(neighbours(it))
            ]
            candidates.append(BreakCandidate(rule.text, len(gained), len(walls), walls[:8]))
    return Enclosure(
        actor=terrain.actor_names,
        positions=[cell_of(unit) for unit in terrain.actors[:20]],
        reachable=len(terrain.walk),
        passable=len(free),
        unreachable_passable=len(unreachable),
        enclosed_by_stop=any(rule.effect == "stop" for rule in enclosing),
        needs_break_first=any(map(survey.stuck.can_break, enclosing)),
        break_first_candidates=sorted(candidates, key=lambda each: -each.gain)[:8],
    )


def push_limits(survey: Survey, unit: Unit) -> PushLimits:
    pushable = "push" in survey.terrain.held[unit.id]
    options = []
    for move, (dx, dy) in zip(ARROWS, OFFSETS, strict=True):
        stand, ahead = (unit.x - dx, unit.y - dy), (unit.x + dx, unit.y + dy)
        if is_inside(survey.board, stand) and is_inside(survey.board, ahead):
            tail, obstacle = end_of_chain(survey.terrain, unit, dx, dy)
            options.append(
                PushOption(move, stand, survey.can_stand(stand), tail, not obstacle, obstacle)
            )
    usable = [it for it in options if pushable and it.tail_ok and it.stand_reachable == "true"]
    return PushLimits(
        unit=unit.label,
        cell=cell_of(unit),
        boundary=("none", "edge", "corner")[sum(touched_edges(survey.board, unit))],
        locks=locks_of(survey.effects, unit),
        pushable=pushable,
        geometric_push_dirs=[option.direction for option in options],
        actual_push_dirs=[option.direction for option in usable],
        directions=options,
    )
