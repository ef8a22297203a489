"""Sizes beyond which input is refused before any work is done on it."""

from numbers import Integral

from puzzlehand.core.errors import InputError, LimitError

MAX_SIDE = 256
MAX_UNITS = 20_000
MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_MOVES = 10_000


def check_board(source: object, width: int, height: int, units: int = 0) -> None:
    """Refuse a board that is too large. `width` and `height` are the playable size."""
    if width < 1 or height < 1:
        raise InputError(f"{source}: the board is {width}x{height}; it needs at least one cell.")
    if max(width, height) > MAX_SIDE:
        raise LimitError(
            f"{source}: the board is {width}x{height}, over the limit of {MAX_SIDE} cells a side."
        )
    check_unit_count(source, units)


def check_unit_count(source: object, units: int) -> None:
    if units > MAX_UNITS:
        raise LimitError(f"{source}: {units:,} units is over the limit of {MAX_UNITS:,} units.")


def check_file_size(source: object, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"{source} is over the limit of 16 MB for a level, save or config file.")


def check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        raise LimitError(
            f"That is over the limit of {MAX_MOVES:,} moves in a call. Nothing moved; send fewer."
        )


def positive(name: str, value: object) -> int:
    """NumPy's whole numbers pass too."""
    if not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"{name} is {value!r}. Give a whole number above 0.")
    return int(value)


def check_format(source: object, kind: str, found: int, newest: int) -> None:
    """Refuse a stored file that a later release wrote."""
    if found > newest:
        raise InputError(
            f"{source} is in {kind} format {found}, newer than this release reads ({newest}). "
            "Upgrade puzzlehand to open it."
        )
