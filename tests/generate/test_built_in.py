"""Scores are compared by pack hash, so a released pack never changes. Add a new pack instead."""

import pytest

from puzzlehand import registry
from puzzlehand.runs.header import list_levels, pack_hash


@pytest.mark.parametrize(
    ("game", "pack", "size", "released"),
    [
        ("baba", "starter", 12, "aa5e4a510b5979f1"),
        ("baba", "standard", 60, "8bca023d00935c80"),
        ("baba", "ladder", 40, "bde0150d883cda4c"),
        ("snowman", "starter", 20, "d7d8cc513e383bcd"),
        ("snowman", "standard", 40, "07efa4172b93b807"),
        ("snowman", "ladder", 40, "e7ff40f62dc8cf59"),
    ],
)
def test_a_built_in_pack_is_frozen(game, pack, size, released):
    levels, left_out = list_levels(registry.find_game(game), pack)
    assert (len(levels), pack_hash(levels), left_out) == (size, released, [])
