"""The bridge mod's reply, and the state that it describes."""

import msgspec

from puzzlehand.baba.blueprint import Status
from puzzlehand.baba.board import Board, Condition, Icon, Rule, Unit
from puzzlehand.baba.live.state import LiveState

PROTOCOL = 2

STACKED_ICONS_MENU = "enterlevel_multiple"
_TITLE_CARD = "levelintro"
"""A menu only in name: it closes by itself."""

_SOURCES = {"level_start": "level_start", "undo": "undoed_after", "win": "level_win_after"}


class Envelope(msgspec.Struct, frozen=True):
    """The part that every release of the mod shares."""

    protocol: int
    id: str
    error: str = ""


class GameStatus(msgspec.Struct, frozen=True):
    version: str
    world: str
    level: str
    name: str
    menu: str
    """`ingame` during play, and empty on the title screen."""
    loading: bool
    unlocking: bool
    """A map is opening what a win has earned."""
    ready: bool
    visit: int
    """How many times a level has started since the launch."""
    turn: int
    auto_turns: int
    inputs: int
    last_command: str
    won: bool
    wins: int
    dropped: str | None = None
    """The operation of a request that was left over when the game started."""

    @property
    def open_menu(self) -> str | None:
        return None if self.menu in ("ingame", _TITLE_CARD) else self.menu or "title"

    @property
    def is_changing(self) -> bool:
        """The board is not yet the one that will be played on."""
        return self.loading or self.unlocking


_UnitRow = tuple[int, str, int, int, int, bool, bool]
_IconRow = tuple[str, str, int, int, int, bool]


class _RuleRow(msgspec.Struct, frozen=True, array_like=True):
    subject: str
    verb: str
    effect: str
    conditions: tuple[tuple[str, tuple[str, ...]], ...]
    unit_ids: tuple[int, ...]
    tags: tuple[str, ...]

    def rule(self) -> Rule:
        conditions = tuple(Condition(*each) for each in self.conditions)
        base = "base" in self.tags
        return Rule(self.subject, self.verb, self.effect, conditions, self.unit_ids, base)


class _BoardRows(msgspec.Struct, frozen=True):
    width: int
    height: int
    units: list[_UnitRow]
    icons: list[_IconRow]
    rules: list[_RuleRow]
    """With what the game derives, such as a rule for each noun that ALL stands for."""
    written_rules: list[_RuleRow]

    def board(self) -> Board:
        base = [row for row in self.rules if "base" in row.tags]
        written = [row for row in self.written_rules if "base" not in row.tags]
        return Board(
            self.width,
            self.height,
            units=tuple(Unit(*row) for row in self.units),
            rules=tuple(row.rule() for row in base + written),
            icons=tuple(
                Icon(level, name, x, y, status if visible else Status.HIDDEN)
                for level, name, x, y, status, visible in self.icons
            ),
        )


class Reply(msgspec.Struct, frozen=True):
    launch: str
    """Names this launch of the game. An action must quote it."""
    status: GameStatus
    refused: str | None = None
    board: _BoardRows | None = None
    """Left out of the reply to a ping."""

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.status.dropped:
            return ()
        return (f"A leftover {self.status.dropped!r} request was dropped when the game started.",)

    def state(self) -> LiveState:
        assert self.board
        status = self.status
        return LiveState(
            world=status.world,
            level=status.level,
            name=status.name,
            board=self.board.board(),
            turn=status.turn,
            sequence=status.inputs,
            inputs=f"{self.launch}/{status.inputs}",
            visit=f"{self.launch}/{status.visit}",
            source=_SOURCES.get(status.last_command, "effect_once"),
            last_command=status.last_command,
            won=status.won,
            wins=status.wins,
            auto_turns=status.auto_turns,
            menu=status.open_menu,
            notes=self.notes,
        )
