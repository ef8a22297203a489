"""JSON boards: a playable size, and the units in creation order."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec

from puzzlehand.baba.level import BabaLevel, Placement
from puzzlehand.baba.levels.assembly import check_name, level_of
from puzzlehand.core.errors import InputError
from puzzlehand.core.files import parse_json
from puzzlehand.core.limits import check_board, check_unit_count
from puzzlehand.core.moves import ARROWS

_FACINGS = {spelling: n for n, arrow in enumerate(ARROWS) for spelling in (str(n), arrow.value)}


class _Unit(msgspec.Struct):
    name: str
    x: int
    y: int
    dir: int | str = 0


class _Board(msgspec.Struct):
    width: int
    height: int
    units: list[_Unit]
    name: str = ""
    par: Annotated[int, msgspec.Meta(gt=0)] | None = None
    depth: Annotated[int, msgspec.Meta(gt=0)] | None = None
    band: str | None = None


class _Unread(msgspec.Struct, gc=False):
    pass


class _Crowd(msgspec.Struct):
    units: list[_Unread] = []


def refuse_a_crowd(text: str, source: object) -> None:
    """Count the units of a board or state file before spending time and memory on reading them."""
    check_unit_count(source, len(parse_json(text, source, _Crowd).units))


def parse_board(text: str, source: object) -> BabaLevel:
    refuse_a_crowd(text, source)
    board = parse_json(text, source, dict[str, Any], any_case=(_Board, _Unit))
    return level_from_board(board, source)


def level_from_board(board: dict[str, Any], source: object = "the board") -> BabaLevel:
    """`source` names the board in errors."""
    try:
        parsed = msgspec.convert(board, _Board, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{source}: {error}. Correct the JSON board.") from None
    check_board(source, parsed.width, parsed.height, len(parsed.units))
    units = (
        _placement(unit, parsed, f"{source}, units[{index}]")
        for index, unit in enumerate(parsed.units)
    )
    level = level_of(parsed.width, parsed.height, units)
    warnings = (*level.warnings, *_ignored_fields(board["units"]))
    return msgspec.structs.replace(
        level,
        name=parsed.name,
        par=parsed.par,
        depth=parsed.depth,
        band=parsed.band,
        warnings=warnings,
    )


def _ignored_fields(units: list[dict[str, Any]]) -> Iterator[str]:
    """A misspelt `dir` would otherwise turn a unit without a word."""
    if unknown := {field for unit in units for field in unit}.difference(_Unit.__struct_fields__):
        yield f"Ignored in units: {', '.join(sorted(unknown))}. A unit has name, x, y and dir."


def _placement(unit: _Unit, board: _Board, place: str) -> Placement:
    name = unit.name.strip().lower()
    check_name(name, f"{place} at {unit.x},{unit.y}")
    if not (1 <= unit.x <= board.width and 1 <= unit.y <= board.height):
        raise InputError(
            f"{place}: {name} at {unit.x},{unit.y} is off the board. "
            f"Keep x within 1..{board.width} and y within 1..{board.height}."
        )
    facing = _FACINGS.get(str(unit.dir).strip().lower())
    if facing is None:
        raise InputError(f"{place}: dir is {unit.dir!r}. Give 0 right, 1 up, 2 left or 3 down.")
    return Placement(name, unit.x, unit.y, facing)
