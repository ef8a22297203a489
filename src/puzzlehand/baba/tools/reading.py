"""Tools that show the board and its rules."""

import re
from typing import Annotated

import msgspec

from puzzlehand.baba.analysis.locks import EdgeLock, edge_text_warnings, hazard_break_opportunities
from puzzlehand.baba.analysis.prospects import Prospects
from puzzlehand.baba.board import Board
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.tools.position import (
    BabaCall,
    Position,
    StateArguments,
    find_position,
    is_live,
    state_file,
)
from puzzlehand.baba.view.board_text import render_board
from puzzlehand.baba.view.cells import render_cells
from puzzlehand.baba.view.delta import active_rules
from puzzlehand.baba.view.layout import render_layout
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import Properties
from puzzlehand.baba.view.snapshot import Meta, snapshot_of
from puzzlehand.backends.protocol import Place
from puzzlehand.core.errors import Refusal
from puzzlehand.core.game import Level
from puzzlehand.core.report import Report, lines, pairs, show
from puzzlehand.core.settings import Assist
from puzzlehand.tools.config import describe_config
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.guards import IgnoreLoopGuard, pass_loop_guard
from puzzlehand.tools.pictures import WantsImage, picture_of

_LONG_VIEW = 1200  # characters; beyond it, full advice would crowd the reply


class ReadArguments(StateArguments, kw_only=True):
    at: Annotated[list[str], arg("Show only these cells, in full: X,Y.")] = []
    image: WantsImage = False
    raw_json: Annotated[bool, arg("Answer in JSON.", flags=("--json",))] = False
    limit: Annotated[int, arg("The most rules and names listed; 0 for all.", rare=True)] = 0


class Advice(msgspec.Struct):
    locks: list[EdgeLock]
    hazards: list[str]

    def text(self, *, brief: bool) -> str:
        """`brief` names only loose words, and leaves out what has nothing to say."""
        named = [str(lock) for lock in self.locks if not (brief and lock.in_rule)][:10]
        if cut := len(self.locks) - len(named):
            named.append(f"{cut} more" if named else f"{cut} in rules")
        parts = {"edge_text_warnings": named, "hazard_break_opportunities": self.hazards[:5]}
        return lines(f"{title}: {show(it)}" for title, it in parts.items() if it or not brief)


class StateReport(Report, kw_only=True):
    meta: Meta
    board: Board
    properties: Properties | None
    warnings: tuple[str, ...]
    origin: dict[str, str]
    cells: list[Cell]
    limit: int
    picture: bytes | None = None
    advice: Advice | None = None

    def png(self) -> bytes | None:
        return self.picture

    def text(self) -> str:
        meta, board = self.meta, self.board
        words = sum(unit.word is not None for unit in board.units)
        level = f"{meta.world}/{meta.level}"
        if self.cells:
            view = render_cells(board, self.properties, self.cells)
        else:
            view = render_board(board, self.properties, self.limit)
        return lines(
            [
                *(pairs(**{key: value}) for key, value in self.origin.items()),
                pairs(backend=meta.backend, level=level, name=meta.level_name)
                + f" size={board.width}x{board.height}",
                pairs(
                    event=meta.source,
                    turn=meta.turn,
                    seq=meta.sequence,
                    last_command=meta.last_command,
                ),
                f"counts=units:{len(board.units)} text:{words} rules:{len(active_rules(board))}",
                *(pairs(warning=warning) for warning in self.warnings),
                self.advice.text(brief=len(view) > _LONG_VIEW) if self.advice else None,
                view,
            ]
        )

    def json_value(self) -> object:
        board = self.board
        if self.cells:
            units = tuple(unit for unit in board.units if (unit.x, unit.y) in self.cells)
            board = msgspec.structs.replace(board, units=units)
        snapshot = snapshot_of(board, self.meta)
        return msgspec.to_builtins(snapshot) | (
            {"warnings": self.warnings} if self.warnings else {}
        )


@tool(read_only=True)
def read_state(call: BabaCall, args: ReadArguments) -> StateReport:
    """Show the board as it is now: rules, a grid with rulers, and a legend."""
    cells = [parse_cell(text, "at") for text in args.at]
    position = find_position(call, args)
    if (args.image or not cells) and not state_file(call, args):
        pass_loop_guard(call, "read_state", ignore=args.ignore_loop_guard)
    report = _state_report(position, cells, args.limit)
    if not cells and call.workspace.assist(call.settings).allows(Assist.GUIDED):
        prospects = Prospects(report.board)
        report.advice = Advice(edge_text_warnings(prospects), hazard_break_opportunities(prospects))
    if args.image:
        report.picture = picture_of(call, report.board)
    return report


def _state_report(position: Position, cells: list[Cell], limit: int) -> StateReport:
    return StateReport(
        meta=position.meta,
        board=position.board,
        properties=position.properties(),
        warnings=position.warnings,
        origin=position.origin,
        cells=cells,
        limit=limit,
    )


def parse_cell(text: str, argument: str) -> Cell:
    found = re.fullmatch(r"\s*\(?\s*(-?[0-9]{1,6})\s*,\s*(-?[0-9]{1,6})\s*\)?\s*", text)
    if not found:
        raise Refusal(f"{argument} is {text[:40]!r}. Give a cell as X,Y, such as 3,4.")
    return int(found[1]), int(found[2])


class LayoutArguments(msgspec.Struct):
    rules_only: Annotated[bool, arg("False adds the starting map.", script_default=False)] = True
    all_layers: Annotated[bool, arg("Show decoration too.", rare=True)] = False
    world: Annotated[str, arg("With level: the world it is in.", rare=True, pinned=True)] = ""
    level: Annotated[str, arg("Another level than the current one.", rare=True, pinned=True)] = ""


class LayoutReport(Report, kw_only=True):
    world: str
    level: str
    name: str
    board: Board
    rules_only: bool
    all_layers: bool

    def text(self) -> str:
        layout = render_layout(self.board, rules_only=self.rules_only, all_layers=self.all_layers)
        return lines([pairs(world=self.world, level=self.level, name=self.name), layout])

    def json_value(self) -> object:
        meta = Meta(source="level_file", world=self.world, level=self.level, level_name=self.name)
        board = msgspec.structs.replace(self.board, units=()) if self.rules_only else self.board
        return snapshot_of(board, meta)


@tool(read_only=True)
def parse_rules(call: BabaCall, args: LayoutArguments) -> LayoutReport:
    """Show the rules that the level started with, and where each is written."""
    world, level_id, level = find_level(call, args.world, args.level)
    return LayoutReport(
        world=world,
        level=level_id,
        name=level.name,
        board=level.new_game().board(),
        rules_only=args.rules_only,
        all_layers=args.all_layers,
    )


def find_level(call: BabaCall, world: str, level_id: str) -> tuple[str, str, Level[BabaGame]]:
    """A level as its file has it: the current one, another of the run's, or one of the game's."""
    if is_live(call) or call.settings.flags.keys() & {"game_root", "save_dir"}:
        from puzzlehand.baba.live.link import Link

        if not (world and level_id):
            current_world, current_level = Link(call.settings).current_level()
            world, level_id = world or current_world, level_id or current_level
        level = call.spec.live_level(call.settings, Place(world, level_id))
        return world, level_id, level
    session = call.session
    header = session.state.header
    place: Place | None
    if not level_id:
        place = session.observe_board().place
    else:
        place = session.backend.choose(f"{world}/{level_id}" if world else level_id, ())
    assert place is not None  # choose() gives None only without a target
    return place.world, place.level, call.workspace.level_source(header, call.settings)(place)


class InspectArguments(msgspec.Struct):
    rules_only: Annotated[bool, arg("False adds the starting map.", rare=True)] = True
    state_limit: Annotated[int, arg("The most rules and names listed; 0 for all.", rare=True)] = 0
    ignore_loop_guard: IgnoreLoopGuard = False


class Inspection(Report, kw_only=True):
    config_status: Report
    read_state: Report
    parse_rules: Report | None

    def text(self) -> str:
        steps = msgspec.structs.asdict(self).items()
        return lines(f"== {name} ==\n{step.text()}" for name, step in steps if step)


@tool(read_only=True)
def inspect_state(call: BabaCall, args: InspectArguments) -> Inspection:
    """config_status, read_state and parse_rules in one call."""
    reading = ReadArguments(limit=args.state_limit, ignore_loop_guard=args.ignore_loop_guard)
    state = read_state.run(call, reading)
    layout = LayoutArguments(rules_only=args.rules_only)
    return Inspection(
        config_status=describe_config(call),
        read_state=state,
        parse_rules=None if state_file(call, reading) else parse_rules.run(call, layout),
    )
