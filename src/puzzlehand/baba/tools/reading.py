"""Tools that show the board and its rules."""

from typing import Annotated, cast

import msgspec

from puzzlehand.baba.analysis.locks import EdgeLock, edge_text_warnings
from puzzlehand.baba.analysis.pushes import hazard_break_opportunities
from puzzlehand.baba.analysis.rule_effects import RuleEffects
from puzzlehand.baba.analysis.terrain import Terrain
from puzzlehand.baba.board import Board
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.tools.position import (
    BabaCall,
    Position,
    StateArguments,
    StatePath,
    find_position,
    is_live,
)
from puzzlehand.baba.view.board_text import render_board
from puzzlehand.baba.view.cells import render_cells
from puzzlehand.baba.view.layout import render_layout
from puzzlehand.baba.view.places import Cell, parse_cell
from puzzlehand.baba.view.properties import Properties
from puzzlehand.baba.view.snapshot import Meta, snapshot_of
from puzzlehand.backends.guide import BOARD_LOOK
from puzzlehand.backends.protocol import Place
from puzzlehand.core.errors import Refusal
from puzzlehand.core.game import Level
from puzzlehand.core.report import Report, capped, lines, pairs, show
from puzzlehand.core.settings import Assist
from puzzlehand.tools.config import describe_config
from puzzlehand.tools.definition import Live, arg, tool
from puzzlehand.tools.guards import IgnoreLoopGuard, pass_loop_guard
from puzzlehand.tools.pictures import WantsImage, picture_of
from puzzlehand.tools.status import meanings_text, new_meanings

_MOST_LOCKS, _MOST_HAZARDS = 10, 5
_LONG_VIEW = 900  # characters


class ReadArguments(StateArguments, kw_only=True):
    at: Annotated[list[str], arg("Show only these cells, in full: X,Y.", commas=True)] = []
    image: WantsImage = False
    raw_json: Annotated[bool, arg("Answer in JSON.", flags=("--json",))] = False
    limit: Annotated[
        int | None, arg("The most rules, names or levels listed; 0 for all.", rare=True)
    ] = None


class Advice(msgspec.Struct):
    locks: list[EdgeLock]
    hazards: list[str]

    def text(self, *, brief: bool) -> str:
        """`brief` leaves out what has nothing to say. The list of rules places their words."""
        loose = [str(lock) for lock in self.locks if not lock.in_rule]
        named, cut = capped(loose, _MOST_LOCKS)
        if cut:
            named.append(f"{cut} more")
        if in_rules := len(self.locks) - len(loose):
            named.append(f"an edge holds {in_rules} of the rules' words")
        hazards = self.hazards[:_MOST_HAZARDS]
        parts = {"edge_text_warnings": named, "hazard_break_opportunities": hazards}
        return lines(f"{title}: {show(it)}" for title, it in parts.items() if it or not brief)

    def json_value(self) -> dict[str, list[str]]:
        locks = list(map(str, self.locks))
        return {"edge_text_warnings": locks, "hazard_break_opportunities": self.hazards}


class StateReport(Report, kw_only=True):
    position: Position
    properties: Properties | None
    cells: list[Cell]
    limit: int
    picture: bytes | None = None
    advice: Advice | None = None
    meanings: dict[str, str] = {}

    def png(self) -> bytes | None:
        return self.picture

    def text(self) -> str:
        position = self.position
        meta, board = position.meta, position.board
        if self.cells:
            view = render_cells(board, self.properties, self.cells)
        else:
            view = render_board(board, self.properties, self.limit)
        level = f"{meta.world}/{meta.level}"
        where = pairs(backend=meta.backend, level=level, name=meta.level_name)
        event = pairs(
            event=meta.source, turn=meta.turn, seq=meta.sequence, last_command=meta.last_command
        )
        return lines(
            [
                *(pairs(**{key: value}) for key, value in position.origin.items()),
                f"{where}\n{event}" if position.origin else f"{where} turn={meta.turn}",
                *(pairs(warning=warning) for warning in position.warnings),
                self.advice.text(brief=len(view) > _LONG_VIEW) if self.advice else None,
                view,
                meanings_text(self.meanings),
            ]
        )

    def json_value(self) -> object:
        position, board = self.position, self.position.board
        if self.cells:
            units = tuple(unit for unit in board.units if (unit.x, unit.y) in self.cells)
            board = msgspec.structs.replace(board, units=units)
        extras = {"warnings": position.warnings, "meanings": self.meanings}
        return {
            **msgspec.to_builtins(snapshot_of(board, position.meta, position.zlayers)),
            **{key: value for key, value in extras.items() if value},
            **(self.advice.json_value() if self.advice else {}),
        }


@tool(read_only=True)
def read_state(call: BabaCall, args: ReadArguments) -> StateReport:
    """Show the board and its rules."""
    cells = [parse_cell(text, "at") for text in args.at]
    position = find_position(call, args, args.limit)
    report = StateReport(
        position=position, properties=position.properties(), cells=cells, limit=args.limit or 0
    )
    if position.game and (args.image or not cells):
        pass_loop_guard(call, BOARD_LOOK, ignore=args.ignore_loop_guard)
        report.meanings = new_meanings(call, position.board)
    if not cells and call.workspace.assist(call.settings).allows(Assist.GUIDED):
        effects = RuleEffects(position.board)
        hazards = hazard_break_opportunities(effects, Terrain(position.board, report.properties))
        report.advice = Advice(edge_text_warnings(effects), hazards)
    if args.image:
        report.picture = picture_of(call, position.board)
    return report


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


@tool(read_only=True, live=Live.FILES)
def parse_rules(call: BabaCall, args: LayoutArguments) -> LayoutReport:
    """Show the rules that the level started with."""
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
        level = call.spec.real_game.level(call.settings, Place(world, level_id))
        return world, level_id, level
    session = call.session
    header = session.state.header
    if header.campaign:
        seen = session.observe_board()
        if level_id not in ("", seen.place.level):
            raise Refusal("In a campaign a level is seen only by entering it. Omit level.")
        return seen.place.world, seen.place.level, cast(BabaLevel, seen.game.level)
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
    state_path: StatePath = ""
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
    reading = ReadArguments(
        limit=args.state_limit, state_path=args.state_path, ignore_loop_guard=args.ignore_loop_guard
    )
    state = read_state.run(call, reading)
    layout = LayoutArguments(rules_only=args.rules_only)
    return Inspection(
        config_status=describe_config(call),
        read_state=state,
        parse_rules=None if args.state_path else parse_rules.run(call, layout),
    )
