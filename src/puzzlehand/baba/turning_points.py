"""The moves of a route that change the rules, or push other pieces than the last push did."""

from puzzlehand.baba.game import BabaGame
from puzzlehand.core.moves import parse_route

_PLAYERS = frozenset({"you", "you2", "3d"})


def turning_points(game: BabaGame, route: str) -> list[int]:
    """Their indexes in the route. The game is left as it is."""
    game = game.clone()
    points: list[int] = []
    last_pushed: set[int] = set()
    for index, move in enumerate(parse_route(route)):
        rules, cells = _rules(game), _pushable_cells(game)
        game.step(move)
        pushed = {it.id for it in game.units() if cells.get(it.id) not in (None, (it.x, it.y))}
        if _rules(game) != rules or (pushed and pushed.isdisjoint(last_pushed)):
            points.append(index)
        last_pushed = pushed or last_pushed
    return points


def _rules(game: BabaGame) -> set[str]:
    return {rule.text for rule in game.rules() if not rule.cancelled}


def _pushable_cells(game: BabaGame) -> dict[int, tuple[int, int]]:
    """Where each unit stands that can be pushed and is no player, by its id."""
    properties = game.properties()
    return {
        unit.id: (unit.x, unit.y)
        for unit in game.units()
        if "push" in (own := properties.get(unit.id, frozenset())) and _PLAYERS.isdisjoint(own)
    }
