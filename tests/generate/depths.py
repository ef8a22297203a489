"""What the simulator and the ordinary solver say of a level, without the generator's search."""

from collections import Counter

from puzzlehand import registry
from puzzlehand.baba.level import TEXT_PREFIX
from puzzlehand.core.solving import Budget


def shortest_route(name, game):
    found = registry.find_game(name).solve(game, "moves", Budget(seconds=None, threads=1), None)
    assert found.optimal or found.status == "unsolvable"
    return found.route


def depth_of(name, level, route):
    return len(registry.find_game(name).generator.turning_points(level.new_game(), route))


def all_shortest_routes(name, level):
    endings = {}

    def routes_from(game, moves):
        key = (game.board_hash(), moves)
        if key not in endings:
            route = shortest_route(name, game)
            if route is None or len(route) != moves:
                endings[key] = []
            elif moves == 0:
                endings[key] = [""]
            else:
                endings[key] = [
                    move + rest
                    for move in ("UDLRW" if name == "baba" else "UDLR")
                    for rest in routes_from(after(game, move), moves - 1)
                ]
        return endings[key]

    return routes_from(level.new_game(), level.par)


def after(game, move):
    game = game.clone()
    game.play(move)
    return game


def baba_features(level, route):
    """Which of the three kinds of variety a route shows."""
    game = level.new_game()
    first = rules_of(game)
    tiles = Counter(unit.name.removeprefix(TEXT_PREFIX) for unit in words_of(game))
    in_use = {word for rule in first for word in rule if tiles[word] == 1}
    features = set()
    for move in route:
        game.play(move)
        rules, nouns = rules_of(game), {unit.name for unit in game.units()}
        if first - rules:
            features.add("break_rule")
        if any(effect == "you" and noun in nouns for noun, effect in first ^ rules):
            features.add("change_you")
        if any(in_use.intersection(rule) for rule in rules - first):
            features.add("reuse_word")
    return features


def words_of(game):
    return [unit for unit in game.units() if unit.name.startswith(TEXT_PREFIX)]


def rules_of(game):
    return {(it.subject, it.effect) for it in game.rules() if not (it.base or it.cancelled)}


def meets_the_quotas(features):
    counts = Counter(feature for each in features for feature in each)
    least = {"break_rule": 1 / 2, "change_you": 1 / 4, "reuse_word": 1 / 4}
    return all(counts[feature] >= share * len(features) for feature, share in least.items())
