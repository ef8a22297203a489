"""The moves of a route that push another ball than the last."""

from puzzlehand.core.moves import parse_route
from puzzlehand.snowman.game import SnowmanGame


def turning_points(game: SnowmanGame, route: str) -> list[int]:
    """Their indexes in the route. The game is left as it is."""
    game = game.clone()
    points: list[int] = []
    last_pushed = None
    for index, move in enumerate(parse_route(route)):
        before = game.balls()
        game.step(move)
        for ball, (old, new) in enumerate(zip(before, game.balls(), strict=True)):
            if old != new and ball != last_pushed:
                points.append(index)
                last_pushed = ball
    return points
