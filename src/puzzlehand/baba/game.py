"""A Baba level being played on the simulator."""

from operator import attrgetter
from typing import Any, Self

from puzzlehand.baba import _native
from puzzlehand.baba.blueprint import TEXT_PREFIX, Blueprint
from puzzlehand.baba.board import Blockage, Board, Condition, MapTag, Rule, Unit, as_map
from puzzlehand.baba.compiling import compile_level
from puzzlehand.core.errors import InputError
from puzzlehand.core.game import Outcome
from puzzlehand.core.moves import Move, parse_route

RULES_VERSION = 2
"""Rises whenever some route would play differently; never for a speed-up."""

TOO_COMPLEX = 2000
"""The number of units at which the game, and so the engine, wipes a level."""

INPUTS = tuple(move for move in Move if move is not Move.UNDO)
"""The moves that are turns, in the engine's numbering."""
OUTCOMES = (None, Outcome.WIN, Outcome.TRANSFORM, Outcome.END, Outcome.DONE)
"""Likewise."""

_CODE_OF = {move.value: code for code, move in enumerate(INPUTS)}
_DESTRUCTIONS = (None, "infinite loop", "too complex", "level destroyed")


class BabaGame:
    """Satisfies `puzzlehand.core.game.Game`. All chance comes from `seed`."""

    __slots__ = ("_compiled", "_seed", "native")

    def __init__(self, level: Blueprint, seed: int = 0) -> None:
        if not isinstance(seed, int):
            raise InputError(f"The seed {seed!r} is not a whole number.")
        self._compiled = compile_level(level)
        self._seed = seed
        self.native = _native.Game(self._compiled.native, seed % 2**64)

    @property
    def level(self) -> Blueprint:
        return self._compiled.level

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def width(self) -> int:
        return self.level.width

    @property
    def height(self) -> int:
        return self.level.height

    @property
    def outcome(self) -> Outcome | None:
        return OUTCOMES[self.native.outcome]

    @property
    def destroyed(self) -> str | None:
        """Why the level was wiped: `infinite loop`, `too complex` or `level destroyed`."""
        return _DESTRUCTIONS[self.native.destruction]

    @property
    def bonus_collected(self) -> bool:
        return self.native.bonus

    @property
    def transformed_into(self) -> tuple[str, ...]:
        """After the outcome `transform`, the units that the level became. None if it reverted."""
        return tuple(self._compiled.unit_names[kind] for kind in self.native.level_products())

    @property
    def used_chance(self) -> bool:
        """Whether a random number has been drawn, so that the real game might play otherwise."""
        return self.native.draws > 0

    @property
    def undo_depth(self) -> int:
        """How many turns undo can take back. A turn that changed nothing is not one of them."""
        return self.native.undo_depth

    @property
    def unsimulated_words(self) -> tuple[str, ...]:
        """The level's tiles, and the words now spelled in a rule, that have no effect here."""
        inert = self._compiled.inert_words
        if not inert:
            return ()
        tiles = [unit.name for unit in self.level.units if unit.name.startswith(TEXT_PREFIX)]
        words = {name.removeprefix(TEXT_PREFIX) for name in tiles}
        return tuple(sorted(inert & words.union(*(rule.text.split() for rule in self.rules()))))

    def step(self, move: str) -> Outcome | None:
        try:
            code = _CODE_OF[move]
        except (KeyError, TypeError):
            _require_undo(move)
            self.native.undo()
            return self.outcome
        return OUTCOMES[self.native.step(code)]

    def play(self, route: str) -> int:
        played = 0
        outcome = self.outcome
        for move in parse_route(route):
            if outcome is not None and (played or move is not Move.UNDO):
                break
            outcome = self.step(move)
            played += 1
        return played

    def undo(self) -> bool:
        return self.native.undo()

    def restart(self) -> None:
        self.native.restart()

    def clone(self) -> Self:
        copy = object.__new__(type(self))
        copy._compiled = self._compiled
        copy._seed = self._seed
        copy.native = self.native.clone()
        return copy

    def units(self) -> list[Unit]:
        """In unit order, which decides ties between units."""
        return self.native.units(Unit, self._compiled.unit_names)

    def cursors(self) -> list[Unit]:
        """The units that are SELECT."""
        return self.native.cursors(Unit, self._compiled.unit_names)

    def map_tags(self) -> dict[int, MapTag]:
        """For the id of each unit that has one, its link and status."""
        links = self._compiled.links
        return {
            unit_id: MapTag(links[link], status) for unit_id, link, status in self.native.tags()
        }

    def rules(self) -> list[Rule]:
        """As written and in rule order, base rules and duplicates included."""
        return [
            Rule(
                subject,
                verb,
                effect,
                tuple(Condition(name, tuple(arguments)) for name, arguments in conditions),
                tuple(unit_ids),
                base,
                cancelled,
            )
            for subject, verb, effect, conditions, unit_ids, base, cancelled in self.native.rules()
        ]

    def board(self) -> Board:
        """What a player sees, so without the icons and links that are yet to be found."""
        board = Board(self.width, self.height, tuple(self.units()), tuple(self.rules()))
        return as_map(board, tags) if (tags := self.map_tags()) else board

    def properties(self) -> dict[int, frozenset[str]]:
        """For each unit's id, the properties that it has right now, with conditions tested."""
        return {unit_id: frozenset(words) for unit_id, words in self.native.properties()}

    def explain_block(self, move: str) -> list[Blockage]:
        """The YOU units that `move` would fail to move, and why. Nothing changes."""
        if not isinstance(move, str) or move not in _CODE_OF:
            _require_undo(move)
            return []
        blockages = self.native.blockages(_CODE_OF[move])
        if not blockages:
            return []
        listed = self.units()
        units = dict(zip(map(attrgetter("id"), listed), listed, strict=True))
        return [
            Blockage(units[mover], tuple(map(units.__getitem__, pushed)), cell, units.get(by), why)
            for mover, pushed, cell, by, why in blockages
        ]

    def board_hash(self) -> int:
        return self.native.board_hash()

    def state_hash(self) -> int:
        """Covers all that later play depends on, for comparing states of one level. Not stable
        across releases: store `board_hash` instead."""
        return self.native.state_hash()

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.clone()

    def __reduce__(self) -> tuple[type[Self], tuple[Blueprint, int], list[int]]:
        return type(self), (self.level, self._seed), self.native.history()

    def __setstate__(self, history: list[int]) -> None:
        try:
            self.native.replay(list(history))
        except (TypeError, ValueError):
            raise InputError(
                "That pickle is damaged: it holds a move that the game lacks."
            ) from None


def unsimulated_words(level: Blueprint) -> tuple[str, ...]:
    """The words on a level's board, or spelled in its rules, that the simulator does not know."""
    return BabaGame(level).unsimulated_words


def _require_undo(move: object) -> None:
    if move != Move.UNDO:
        raise InputError(f"{move!r} is not a move. Nothing moved; use one of: {', '.join(Move)}.")
