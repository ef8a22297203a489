"""read_state: the room as it is now."""

from typing import Annotated

import msgspec

from puzzlehand.backends.protocol import Observation
from puzzlehand.core.errors import Refusal
from puzzlehand.core.report import Report
from puzzlehand.core.settings import Assist
from puzzlehand.snowman.dead_state import dead_state
from puzzlehand.snowman.game import SnowmanGame
from puzzlehand.snowman.room import Room, room_id
from puzzlehand.snowman.save.progress import Progress, read_progress
from puzzlehand.snowman.view.state import StateReport
from puzzlehand.tools.definition import Call, arg, tool
from puzzlehand.tools.level_list import level_list
from puzzlehand.tools.pictures import WantsImage, picture_of

SnowmanCall = Call[SnowmanGame, Room]


class ReadArguments(msgspec.Struct):
    compact: Annotated[bool, arg("Leave out the starting grid and the raw entities.")] = False
    explain: Annotated[bool, arg("Add notes on how to read the state.")] = False
    no_grid: Annotated[bool, arg("Leave out the grid and the map.", rare=True)] = False
    level: Annotated[str | int, arg("Another room than the current one.", rare=True)] = ""
    image: WantsImage = False
    raw_json: Annotated[bool, arg("Answer in JSON.", flags=("--json",))] = False


@tool(read_only=True)
def read_state(call: SnowmanCall, args: ReadArguments) -> Report:
    """Show the room as it is now: a map with rulers, the balls, the exits and dead_state."""
    wanted = str(args.level).strip()
    if call.settings.flags.keys() & {"progress", "resources"}:
        report = _of_save(call, None, wanted)
    elif wanted and not call.session.backend.is_external:
        report = _of_unplayed(call, wanted)
    elif (seen := call.session.observe()) is None:
        return level_list(call.session.state)
    elif wanted and wanted != str(seen.board.id):
        report = _of_save(call, seen.board.save, wanted)
    else:
        report = state_report(call, seen)
    return msgspec.structs.replace(
        report,
        compact=args.compact,
        explain=args.explain,
        no_grid=args.no_grid,
        picture=picture_of(call, report.room) if args.image else None,
    )


def state_report(call: SnowmanCall, seen: Observation[SnowmanGame, Room]) -> StateReport:
    report = _report(call, seen.backend, seen.board, seen.game)
    return msgspec.structs.replace(report, warnings=seen.warnings)


def _of_unplayed(call: SnowmanCall, wanted: str) -> StateReport:
    """The simulator keeps no position of a room that was left, so this is its start."""
    session = call.session
    place = session.backend.choose(wanted, ())
    assert place is not None  # choose() gives None only without a target
    if (seen := session.observe()) and seen.place == place:
        return state_report(call, seen)
    header = session.state.header
    game = call.workspace.level_source(header, call.settings)(place).new_game()
    return _report(call, header.backend, call.spec.board_of(game, place), game)


def _of_save(call: SnowmanCall, save: Progress | None, wanted: str) -> StateReport:
    """From the game's files alone. This needs no run, and the game need not be running."""
    from puzzlehand.snowman.live.installation import locate

    if wanted and not (wanted.isascii() and wanted.isdecimal() and len(wanted) < 10):
        raise Refusal(f"level is {wanted[:40]!r}. Give a room's number, such as 0.")
    installation = locate(call.settings)
    save = save or read_progress(installation.progress)
    number = int(wanted) if wanted else save.level
    room = Room.of_save(installation.garden().load(str(number)), save, number)
    inside = room.board.contains(room.board.player)
    return _report(call, "live", room, SnowmanGame(room.level, room.board) if inside else None)


def _report(call: SnowmanCall, backend: str, room: Room, game: SnowmanGame | None) -> StateReport:
    guided = call.workspace.assist(call.settings).allows(Assist.GUIDED)
    completed: list[int | str]
    if room.save:
        completed = [*room.save.completed_rooms()]
    else:
        state = call.session.state
        places = (level.place for level in state.header.levels)
        completed = [room_id(place) for place in places if state.has_passed(place)]
    can_reenter = room.save is not None and len({way.at for way in room.level.exits}) > 1
    searched = game if guided else None
    return StateReport(
        backend=backend,
        room=room,
        verdict=dead_state(room.level, room.boards, searched, can_reenter=can_reenter),
        completed_levels=completed,
    )
