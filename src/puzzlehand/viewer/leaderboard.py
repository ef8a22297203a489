"""The standings as the page takes them. It asks for an entry's levels when it shows them."""

import msgspec
from msgspec.structs import replace

from puzzlehand.viewer.conditions import ranking_conditions
from puzzlehand.viewer.library import Entry, Fault, Standings


class Group(msgspec.Struct):
    key: str
    conditions: dict[str, str]
    rows: list[Entry]
    """Without their levels and replays."""


class Leaderboard(msgspec.Struct):
    groups: list[Group]
    faults: list[Fault]


def leaderboard(standings: Standings) -> Leaderboard:
    return Leaderboard([_group(entries) for entries in standings.groups], standings.faults)


def _group(entries: list[Entry]) -> Group:
    rows = [replace(entry, card=replace(entry.card, levels=[]), replays=[]) for entry in entries]
    return Group(entries[0].ranking_group, ranking_conditions(entries[0].card), rows)
