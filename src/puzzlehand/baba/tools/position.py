"""The position that a reading or analysis tool works on: the run's, or a saved state file's."""

from collections.abc import Mapping
from typing import Annotated

import msgspec

from puzzlehand.baba.board import Board
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.reports import properties_on
from puzzlehand.baba.view.properties import Properties
from puzzlehand.baba.view.snapshot import Meta, board_of, read_snapshot, zlayers_of
from puzzlehand.core.files import user_path
from puzzlehand.tools.definition import Answered, Call, arg
from puzzlehand.tools.guards import IgnoreLoopGuard
from puzzlehand.tools.level_list import level_list
from puzzlehand.tools.status import moment_now

BabaCall = Call[BabaGame, Board]
StatePath = Annotated[str, arg("A JSON state file to read instead.", rare=True, pinned=True)]


class StateArguments(msgspec.Struct, kw_only=True):
    path: StatePath = ""
    state_path: StatePath = ""
    wait: Annotated[bool, arg("Wait for the real game's next state.", rare=True)] = False
    since_mtime: Annotated[float | None, arg("With wait: newer than this.", rare=True)] = None
    ignore_loop_guard: IgnoreLoopGuard = False


class Position(msgspec.Struct, frozen=True, kw_only=True):
    meta: Meta
    board: Board
    game: BabaGame | None
    """None for a state file."""
    warnings: tuple[str, ...] = ()
    origin: dict[str, str] = {}
    """Where a state that is not the simulator's was read."""
    zlayers: Mapping[int, int] = {}

    def properties(self) -> Properties | None:
        return properties_on(self.board, self.game, self.meta.backend) if self.game else None


def is_live(call: BabaCall) -> bool:
    """Answers without beginning a run."""
    header = call.workspace.header(call.settings)
    return (header.backend if header else call.settings.backend) == "live"


def find_position(call: BabaCall, args: StateArguments, page_size: int | None = None) -> Position:
    """Between levels, ends the call with the list of levels.

    Call it before the loop guard, which looks at the game and so would spoil `wait`.
    """
    named = args.path or args.state_path
    if args.wait and (named or is_live(call)):
        from puzzlehand.baba.live.link import Link
        from puzzlehand.baba.live.waiting import await_next_state

        await_next_state(Link(call.settings), user_path(named) if named else None, args.since_mtime)
    if named:
        path = user_path(named)
        snapshot = read_snapshot(path)
        meta = msgspec.structs.replace(
            snapshot.meta, storage="json", storage_path=str(path), backend="file"
        )
        where = {"state_path": str(path), "state_storage": "json"}
        board = board_of(snapshot, path)
        zlayers = zlayers_of(snapshot, board)
        return Position(meta=meta, board=board, game=None, origin=where, zlayers=zlayers)

    seen = call.session.observe()
    moment = moment_now(call)
    if seen is None or moment is None:
        raise Answered(level_list(call.session.state, page_size))
    meta = Meta(
        source=moment.event,
        turn=moment.turn,
        sequence=moment.seq,
        last_command=moment.command,
        world=moment.world,
        level=moment.level,
        level_name=moment.name,
        storage="journal",
        storage_path=str(call.session.run.journal.path),
        backend=seen.backend,
    )
    position = Position(meta=meta, board=seen.board, game=seen.game, warnings=seen.warnings)
    if (origin := call.session.backend.origin()) is None:
        return position
    meta = msgspec.structs.replace(meta, **origin.counters)
    return msgspec.structs.replace(position, meta=meta, origin=origin.lines, zlayers=origin.layers)
