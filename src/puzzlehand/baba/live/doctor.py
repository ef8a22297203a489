"""Baba's links for `puzzlehand doctor`, from the files on disk to a move in the running game."""

from collections.abc import Iterator
from contextlib import closing

import msgspec

from puzzlehand.baba.live.bridge import BridgeChannel
from puzzlehand.baba.live.errors import BridgeFault, NotReady, StateMissing
from puzzlehand.baba.live.installation import has_marker
from puzzlehand.baba.live.level_files import level_files_of, level_starting_at
from puzzlehand.baba.live.link import Link
from puzzlehand.baba.live.mailbox import REINSTALL
from puzzlehand.baba.live.mods import BRIDGE, EXPORTERS, installed_exporters
from puzzlehand.baba.live.saves import read_progress
from puzzlehand.baba.live.state import LiveState, check_one_turn
from puzzlehand.baba.view.changes import active_rules
from puzzlehand.core.files import read_bytes
from puzzlehand.core.hashing import board_hash
from puzzlehand.core.moves import ARROWS, Move
from puzzlehand.core.settings import Settings
from puzzlehand.desktop.checks import REPORT_IT, Check, check, keyboard_checks, process_check
from puzzlehand.desktop.errors import DesktopError
from puzzlehand.desktop.mover import sole_mover

_PATCHED_FILES = ("modsupport.lua", "syntax.lua")
_PATCH_MARKERS = ("-- BEGIN BABA AGENT STATE EXPORTER", "-- BEGIN CODEX BABA STATE EXPORTER")


def checks(settings: Settings, move: bool) -> Iterator[Check]:
    link = Link(settings)
    yield check("files", lambda: _files(link))
    yield check("save", lambda: _save(link))
    yield (process := process_check(link.app))
    yield (mod := check("mod", lambda: _mod(link)))
    if "fail" in (process.status, mod.status):
        yield (ping := Check("ping", "skipped", "needs the running game and a mod"))
    else:
        yield (ping := check("ping", lambda: _ping(link)))
    yield from _keyboard(link)
    if move and ping.status == "ok":
        yield check("move", lambda: _move_and_undo(link))
    elif move:
        yield Check("move", "skipped", "needs the ping")


def _files(link: Link) -> str:
    if not link.installation.found:
        raise DesktopError(
            f"The game's files are not at {link.installation.worlds}.",
            "Run `puzzlehand baba config-status --create --game-root FOLDER` with the game's "
            "folder, or correct game_root in the config.",
        )
    return str(link.installation.data)


def _save(link: Link) -> str:
    progress = read_progress(link.save_dir)
    found = f"slot {progress.slot + 1} of {link.save_dir}, world {progress.world}"
    if link.game_settings.fullscreen:
        return f"{found}; switch off fullscreen, which minimises the game when it loses the focus"
    return found


def _mod(link: Link) -> str:
    installation = link.installation
    exporters = installed_exporters(installation)
    for exporter, marker in zip(EXPORTERS, _PATCH_MARKERS, strict=True):
        for patched in (installation.data / name for name in _PATCHED_FILES):
            if exporter not in exporters and has_marker(patched, marker):
                raise DesktopError(
                    f"{patched} loads {exporter.file_name}, which is gone; that breaks the game.",
                    f"Delete the lines from `{marker}` to the next `-- END` in it.",
                )
    if link.channel_name == "exporter" and exporters:
        return f"{exporters[0].file_name}, the original project's exporter, with the keyboard"
    copies = BRIDGE.copies_in(installation) if link.channel_name == "bridge" else []
    if not copies and installation.found and not installation.takes_mods:
        raise StateMissing(
            "This build has no Data/modsupport.lua, so it takes no mods.", "Update the game."
        )
    if not copies:
        raise StateMissing(f"No mod is installed for the {link.channel_name} channel.", REINSTALL)
    if any(read_bytes(copy) != BRIDGE.source() for copy in copies):
        raise BridgeFault("The installed bridge mod is not this release's.", REINSTALL)
    return str(copies[0])


def _ping(link: Link) -> str:
    if isinstance(link.channel, BridgeChannel):
        head = f"build {link.channel.ping().status.version} answers"
    else:
        head = "the last export is whole (only --move shows that it is fresh)"
    try:
        state = link.channel.read()
    except NotReady:
        return f"{head}, with no level open yet"
    menu = f", {state.menu} menu open" if state.menu else ""
    where = f"{state.world}/{state.level}, turn {state.turn}, {len(state.board.units)} units{menu}"
    return " ".join([f"{head}: {where}.", *state.notes])


def _keyboard(link: Link) -> Iterator[Check]:
    for result in keyboard_checks(link.app, link.timing.method):
        if result.status == "fail" and link.channel_name == "bridge":
            detail = f"{result.detail} The bridge plays without it; send-keys needs it."
            yield msgspec.structs.replace(result, status="warn", detail=detail)
        else:
            yield result


def _move_and_undo(link: Link) -> str:
    with sole_mover(link.save_dir), closing(link.channel) as channel:
        start = channel.read()
        move = _harmless_move(link, start)
        moved = channel.play(start, move)
        check_one_turn(start, moved, move)
        if _position(moved) == _position(start):
            return f"{move} was played, and changed nothing to undo"
        if level_files_of(link.installation, start).place.is_map and _only_cursor_moved(
            start, moved
        ):
            # Undo is not known to take a map's cursor back.
            channel.play(moved, ARROWS[ARROWS.index(move) - 2])
            return f"the map's cursor went {move} and back; open a level to test undo too"
        if _position(channel.play(moved, Move.UNDO)) != _position(start):
            raise BridgeFault(
                f"{move} was played, but undo did not bring back the board and its rules.",
                f"Restart the level in the game. {REPORT_IT}",
            )
    return f"{move} was played and undone; restart the level before a scored attempt"


def _harmless_move(link: Link, state: LiveState) -> Move:
    """One that changes the board if any does, and that the simulator says ends nothing."""
    level = level_starting_at(state.board, level_files_of(link.installation, state).level)
    changes = {}
    for move in ARROWS:
        game = level.new_game()
        if game.step(move) is None:
            changes[move] = game.board_hash() != board_hash(state.board.units)
    if state.won or not changes:
        raise NotReady("Any move would end this level.", "Open another, and run this again.")
    return max(changes, key=changes.__getitem__)


def _only_cursor_moved(before: LiveState, after: LiveState) -> bool:
    return {unit.name for unit in {*before.board.units} ^ {*after.board.units}} == {"cursor"}


def _position(state: LiveState) -> tuple[int, tuple[str, ...]]:
    return board_hash(state.board.units), active_rules(state.board)
