"""Which games are installed, without importing any."""

# Also entry points, but scanning those would slow every CLI call.
BUILT_IN = {"baba": "puzzlehand.baba.plugin:BABA", "snowman": "puzzlehand.snowman.plugin:SNOWMAN"}


def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points

    found = {point.name: point.value for point in entry_points(group="puzzlehand.games")}
    return {**BUILT_IN, **found}


def game_names() -> list[str]:
    return list(_installed())


def where_defined(name: str) -> str | None:
    """The game's spec as `module:attribute`, if there is such a game."""
    return BUILT_IN.get(name) or _installed().get(name)


def is_game(name: str) -> bool:
    return where_defined(name) is not None
