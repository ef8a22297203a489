"""Snowman's links for `puzzlehand doctor`. It has no mod, and so nothing to ping."""

import time
from collections.abc import Iterator

from puzzlehand.core.moves import ARROWS, Move
from puzzlehand.core.settings import Settings
from puzzlehand.desktop.checks import (
    REPORT_IT,
    Check,
    check,
    found_or_error,
    keyboard_checks,
    process_check,
)
from puzzlehand.desktop.errors import DesktopError
from puzzlehand.snowman.board import GRASS, SNOW, Board
from puzzlehand.snowman.levels.garden import LAYOUT_FILE
from puzzlehand.snowman.live.backend import KEYS
from puzzlehand.snowman.live.installation import Installation, locate
from puzzlehand.snowman.live.link import Link
from puzzlehand.snowman.live.options import KeySettings
from puzzlehand.snowman.live.shadow import step_from
from puzzlehand.snowman.save.progress import read_progress


def checks(settings: Settings, move: bool) -> Iterator[Check]:
    installation, keys = locate(settings), KeySettings.of(settings)
    files = _files(installation)
    links = [
        files,
        check("save", lambda: _save(installation, keys, has_rooms=files.status != "fail")),
        process_check(installation.app()),
        *keyboard_checks(installation.app(), keys.method),
    ]
    yield from links
    if move and any(link.status == "fail" for link in links):
        yield Check("move", "skipped", "needs the links above")
    elif move:
        yield check("move", lambda: _step_and_undo(Link(installation, keys)))


def evidence(settings: Settings) -> dict[str, object]:
    """Snowman's part of `doctor --report`."""
    installation = locate(settings)
    return {
        "key_settings": found_or_error(lambda: KeySettings.of(settings)),
        "refused": found_or_error(lambda: installation.garden().refusals()[:50]),
        "save": found_or_error(lambda: _room_in_save(installation)),
    }


def _room_in_save(installation: Installation) -> dict[str, object]:
    save = read_progress(installation.progress)
    return {"version": save.version, "level": save.level, "entry": save.room(save.level)}


def _files(installation: Installation) -> Check:
    found = check(
        "files",
        lambda: f"{len(installation.garden().level_ids())} rooms in {installation.resources}",
    )
    if found.status == "ok" and not installation.garden().has_layout:
        detail = f"{installation.resources} has no {LAYOUT_FILE}, so no exit is known."
        return Check("files", "warn", detail, "Have Steam verify the game's files.")
    if found.status == "ok" and (refusals := installation.garden().refusals()):
        detail = f"{found.detail}; {len(refusals)} parts were skipped, the first at {refusals[0]}"
        return Check("files", "warn", detail, f"If a room or an exit is missing: {REPORT_IT}")
    return found


def _save(installation: Installation, keys: KeySettings, *, has_rooms: bool) -> str:
    installation.require_save()
    number = read_progress(installation.progress).level
    name = f" ({Link(installation, keys).look().level.name})" if has_rooms else ""
    return f"in room {number}{name}, from {installation.progress}"


def _step_and_undo(link: Link) -> str:
    with link.control():
        start = link.look()
        board = start.boards[0]
        move = _free_step(board)
        began = time.monotonic()
        moved = link.press(KEYS[move], start, Board(board.cells, step_from(board.player, move)))
        if moved == start:
            raise DesktopError(
                f"The save did not show the key '{move}'.",
                "Close any menu and run this again, as a lean or hug swallows one key. If it still "
                "fails, raise hold_ms in the config or, on macOS, set method to cgevent.",
            )
        seconds = time.monotonic() - began
        if link.press(KEYS[Move.UNDO], moved, board).boards != start.boards:
            raise DesktopError(
                f"'{move}' arrived, but the undo key did not take it back.",
                "Undo it yourself. Check that Z undoes on your keyboard layout.",
            )
    return f"'{move}' was confirmed in {seconds:.2f} s, and undone"


def _free_step(board: Board) -> Move:
    for move in ARROWS:
        if board.at(step_from(board.player, move)) in (GRASS, SNOW):
            return move
    raise DesktopError("The player has no free cell to step on.", "Walk onto open ground first.")
