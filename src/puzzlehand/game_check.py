"""Tries a game against what the shared layers take for granted."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.art.picture import png
from puzzlehand.backends.protocol import Place
from puzzlehand.backends.spec import NoSolver
from puzzlehand.core.actions import compact
from puzzlehand.core.game import Level
from puzzlehand.core.hashing import board_hash
from puzzlehand.core.moves import Move, letter_of, parse_route, route_of
from puzzlehand.core.solving import Budget, Solution
from puzzlehand.registry import AnySpec
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.verify import verify
from puzzlehand.runs.workspace import Workspace
from puzzlehand.tools.catalogue import SHARED_TOOLS
from puzzlehand.tools.dispatch import call_tool, find_tool

_LEVELS_TRIED = 5
_MOVES_TRIED = 60
_BUDGET = Budget(seconds=10, threads=1)


def faults_of(spec: AnySpec, pack: str) -> list[str]:
    """What the game itself raises passes through, as its traceback says the most."""
    if not (faults := list(_faults_of_spec(spec))):
        levels = spec.open_pack(pack)
        for level_id in levels.level_ids()[:_LEVELS_TRIED]:
            level = levels.load(level_id)
            found = [*_faults_of_play(spec, level), *_faults_of_solver(spec, level)]
            if level.content_hash() != spec.open_pack(pack).load(level_id).content_hash():
                found.append("content_hash() differs when the level is read again")
            faults += [f"{pack}/{level_id}: {fault}" for fault in dict.fromkeys(found)]
    return faults or list(_faults_of_run(spec, pack))


def _faults_of_spec(spec: AnySpec) -> Iterator[str]:
    first_with: dict[str, str] = {}
    for move in spec.moves:
        if (other := first_with.setdefault(letter_of(move), move)) != move:
            yield f"the moves {other} and {move} share a route letter; rename one"
        if spec.grammar.names.get(move) != move:
            yield f"the grammar does not read the move {move}"
    if Move.UNDO not in spec.moves:
        yield "moves must include undo"
    for name in (*SHARED_TOOLS, "read_state", spec.guide.mover):
        if name not in spec.tools:
            yield f"the tool {name} is not listed"
    for name in spec.tools:
        if find_tool(spec, name).name != name:
            yield f"the tool {name} is a function of another name"


def _faults_of_play(spec: AnySpec, level: Level[Any]) -> Iterator[str]:
    game, chance, played = level.new_game(), random.Random(0), list[str]()
    start = game.board_hash()
    while len(played) < _MOVES_TRIED and not game.outcome:
        before, copy = game.board_hash(), game.clone()
        played.append(move := chance.choice(sorted(set(spec.moves) - {Move.UNDO})))
        game.step(move)
        if game.board_hash() != board_hash(game.units()):
            yield "board_hash() is not the hash of units()"
        if not all(0 <= it.x < game.width and 0 <= it.y < game.height for it in game.units()):
            yield "a unit lies outside width and height"
        if copy.board_hash() != before:
            yield "a clone moves with its original"
        copy = game.clone()
        copy.step(Move.UNDO)
        if game.board_hash() != before and copy.board_hash() != before:
            yield "undo, on a clone, does not take back the last move"
    again = level.new_game()
    if (again.play(route_of(played)), again.board_hash()) != (len(played), game.board_hash()):
        yield "play(route) on a new game does not repeat the same moves by step()"
    png(spec.pictures.scene(spec.board_of(game, Place("", ""))))
    game.restart()
    if game.board_hash() != start:
        yield "restart() does not bring back the start"


def _solve(spec: AnySpec, level: Level[Any]) -> Solution:
    try:
        return spec.solve(level.new_game(), "moves", _BUDGET, None)
    except NoSolver:
        return Solution("budget")


def _faults_of_solver(spec: AnySpec, level: Level[Any]) -> Iterator[str]:
    game = level.new_game()
    solution = _solve(spec, level)
    if solution.status == "unsolvable" and level.par:
        yield "the solver calls a level with a par unsolvable"
    if (route := solution.route) is not None:
        if game.play(route) != len(route) or not level.is_passed_by(game.outcome):
            yield f"the solver's route {route} does not end in a pass"
        elif solution.optimal and level.par not in (None, len(route)):
            yield f"par is {level.par}, but the shortest route has {len(route)} moves"


def _faults_of_run(spec: AnySpec, pack: str) -> Iterator[str]:
    """Plays the first level through the tools, as an agent would, and verifies the journal."""
    levels = spec.open_pack(pack)
    level = levels.load(levels.level_ids()[0])
    route = _solve(spec, level).route
    moves = parse_route(route, spec.moves) if route else sorted(set(spec.moves) - {Move.UNDO})[:1]
    calls: list[tuple[str, dict[str, object]]] = [
        ("start_benchmark", {}),
        ("read_state", {}),
        (spec.guide.mover, {"moves": compact(moves)}),
        ("show_score", {}),
    ]
    with tempfile.TemporaryDirectory() as home:
        flags = {"home": home, "config": str(Path(home, "config.json")), "run_id": "check"}
        fixed = {"backend": "sim", "pack": pack, "assist": "bare", "campaign": False}
        workspace = Workspace(spec, flags | fixed)
        for name, arguments in calls:
            reply = call_tool(workspace, name, arguments)
            msgspec.structs.replace(reply, as_json=True).render()
            if reply.exit_code:
                yield f"{name} failed: {reply.render()}"
        verdict = verify(spec, Path(home, "runs", "check"), Levels())
        if verdict.moves != len(moves):
            yield f"{spec.guide.mover} journalled {verdict.moves} of {len(moves)} moves"
