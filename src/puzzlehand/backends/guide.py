"""What the shared tools must know of a game's own tools and words to guide an agent."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Generic

from puzzlehand.backends.protocol import BoardT, GameT

BOARD_LOOK = "read"
"""The kind of look that showing the whole board is."""


class Guide(Generic[GameT, BoardT]):
    """A game with one mover and fixed rules needs only `Guide("its_mover")`."""

    checker: str | None = None
    """A mover that tests a guess. With one, `guided` has a loop guard, and leads agents to it."""
    looks: Mapping[str, Sequence[str]] = MappingProxyType({})
    """The kinds of look that the loop guard allows once between checks, and the calls of each."""
    link_status = "config_status"
    """The tool that tells why the real game does not answer."""
    event_names: Mapping[str, str] = MappingProxyType({})
    """The game's own names for the events `start`, `move`, `undo` and `win`."""

    def __init__(self, mover: str) -> None:
        self.mover = mover
        """The tool that plays moves at every assist level."""

    def checks_to_try(self, game: GameT) -> list[dict[str, object]]:
        """Arguments for the checker that would pass from here."""
        return []

    def has_control(self, game: GameT) -> bool:
        """False once nothing answers to the keys, though the level has not ended."""
        return True

    def rules_in(self, game: GameT) -> Sequence[str]:
        """The rules in force, in a game where they change. It is asked after every move."""
        return ()

    def rules_on(self, board: BoardT) -> list[str]:
        """The same, from a board, which may be the real game's."""
        return []

    def meanings(self, board: BoardT) -> dict[str, str]:
        """One line for each thing on this board that the primer does not explain."""
        return {}
