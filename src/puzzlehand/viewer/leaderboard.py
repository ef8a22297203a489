"""The standings as the page takes them. It asks for an entry's levels when it shows them."""

import msgspec
from msgspec.structs import replace

from puzzlehand.viewer.conditions import ranking_conditions
from puzzlehand.viewer.curves import Axis, Point, axis_of, curve
from puzzlehand.viewer.library import Entry, Fault, Standings

_CURVES = 8
"""More lines than this cannot be told apart."""


class Group(msgspec.Struct):
    key: str
    conditions: dict[str, str]
    rows: list[Entry]
    """Without their levels and replays."""
    axis: Axis
    curves: list[list[Point]]
    """Of the first rows."""


class Leaderboard(msgspec.Struct):
    groups: list[Group]
    faults: list[Fault]


def leaderboard(standings: Standings) -> Leaderboard:
    return Leaderboard([_group(entries) for entries in standings.groups], standings.faults)


def _group(entries: list[Entry]) -> Group:
    rows = [replace(entry, card=replace(entry.card, levels=[]), replays=[]) for entry in entries]
    first = entries[0]
    axis = axis_of(first.card)
    curves = [curve(entry.card, axis) for entry in entries[:_CURVES]]
    return Group(first.ranking_group, ranking_conditions(first.card), rows, axis, curves)
