"""What the present rules could ever do to a unit, whatever their conditions come to."""

from collections import Counter
from collections.abc import Collection, Iterable

from puzzlehand.baba.board import Board, Rule, Unit
from puzzlehand.baba.view.properties import PLAYERS, is_property, possible, properties_of

_SIDES = ("right", "up", "left", "down")
WANDERERS = frozenset(
    {"move", "auto", "chill", "back", "select", "fall", "fallright", "fallup", "fallleft"}
    | {f"nudge{side}" for side in _SIDES}
)
CARRIERS = frozenset({"shift", "tele", "hold"})
_MOBILE = PLAYERS | WANDERERS | {"push", "pull", "swap"}
_HARMLESS_TO_THE_WORLD = frozenset({"stop", "win", "float", "safe", "hide", "red", "blue", "best"})


class RuleEffects:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.rules = [
            rule for rule in board.rules if not rule.cancelled and not _merely_forbids(rule)
        ]
        self._sure = properties_of(board, None)
        self._may = possible(self._sure)
        self.present: frozenset[str] = frozenset().union(*set(self._may.values()))
        """The properties that some unit now on the board may have."""
        self.creates = any(map(_creates_or_removes, self.rules)) or "more" in self.present
        self.is_wild = any(map(_is_wild, self.rules))
        """Rules under which nothing is claimed: they can move any unit from anywhere."""
        self._stated = {rule.effect for rule in self.rules}
        self._carriers = self.having(CARRIERS)
        self._carrier_cells = {(unit.x, unit.y) for unit in self._carriers}
        self.carriers_roam = bool(self._stated & CARRIERS) and (
            self.creates
            or len(self._carrier_cells) < len(self._carriers)
            or any(self.may(unit) & _MOBILE for unit in self._carriers)
        )

    def may(self, unit: Unit) -> frozenset[str]:
        return self._may[unit.id]

    def surely(self, unit: Unit, name: str) -> bool:
        return name in self._sure[unit.id] and "broken" not in self.may(unit)

    def having(self, names: Iterable[str]) -> list[Unit]:
        wanted = frozenset(names)
        return [unit for unit in self.board.units if self.may(unit) & wanted]

    def written(self, wanted: Collection[str]) -> list[Rule]:
        """The active rules with one of these effects that text makes and that affect something."""
        nouns = {unit.rule_name for unit in self.board.units}
        found = {
            rule.text: rule
            for rule in self.rules
            if rule.verb == "is"
            and rule.effect in wanted
            and not rule.base
            and rule.subject in nouns
        }
        return list(found.values())

    def tiles_of(self, rule: Rule) -> list[Unit]:
        """The real game's rules may come without their tiles; then, any tile of their words."""
        units = self.board.units
        spelled = [unit for unit in units if unit.id in rule.unit_ids]
        return spelled or [unit for unit in units if unit.word in (rule.subject, rule.effect)]

    def own_tiles(self, rule: Rule) -> list[Unit]:
        """Its tiles, with those first whose loss would break the fewest other rules."""
        uses = Counter(each for other in self.rules for each in other.unit_ids)
        return sorted(self.tiles_of(rule), key=lambda tile: uses[tile.id])

    def could_exist(self, name: str) -> bool:
        """Whether any unit has this property, or one that is yet to be made could."""
        return name in (self._stated if self.creates else self.present)

    def may_be_carried(self, cells: Iterable[tuple[int, int]]) -> bool:
        """Whether a unit that keeps to these cells could be shifted, teleported or held."""
        return self.carriers_roam or not self._carrier_cells.isdisjoint(cells)

    def may_move(self, unit: Unit) -> bool:
        on_another = not self.may(unit) & CARRIERS and self.may_be_carried([(unit.x, unit.y)])
        moved = self.carriers_roam or on_another or self.could_exist("swap")
        return moved or bool(self.may(unit) & _MOBILE)


def _merely_forbids(rule: Rule) -> bool:
    return rule.effect.startswith("not ") and rule.effect != f"not {rule.subject}"


def _creates_or_removes(rule: Rule) -> bool:
    if rule.verb == "is":
        keeps = rule.effect == rule.subject or rule.effect.startswith("group")
        return rule.effect == "revert" or not (keeps or is_property(rule.effect))
    return rule.verb not in ("follow", "play")


def _is_wild(rule: Rule) -> bool:
    # GROUP may come to include the level or the empty cells.
    of_the_world = rule.subject in ("level", "empty", "not all")
    acts = rule.verb != "is" or rule.effect not in _HARMLESS_TO_THE_WORLD
    return rule.verb in ("mimic", "fear") or (of_the_world and acts)
