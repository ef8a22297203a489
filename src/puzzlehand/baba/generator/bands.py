"""What makes a level easy, medium or hard."""

import msgspec


class Band(msgspec.Struct, frozen=True, kw_only=True):
    tasks: tuple[int, ...]
    """How many a level may have; a number written twice comes twice as often."""
    rule_changes: int
    """No route wins with fewer."""
    par: range
    pushes: int
    """The fewest that bring a loose word or a tool to its place."""
    twist: float
    """The chance of each complication: a second loose word, a borrowed one, a decoy."""
    arrangements: int
    """A cap on the ways that the pushable things could lie, which bounds the searches."""


BANDS = {
    "easy": Band(
        tasks=(1,), rule_changes=0, par=range(9, 23), pushes=2, twist=0.1, arrangements=2_000
    ),
    "medium": Band(
        tasks=(1, 2, 2, 2, 2),
        rule_changes=1,
        par=range(22, 43),
        pushes=2,
        twist=0.4,
        arrangements=60_000,
    ),
    "hard": Band(
        tasks=(2, 2, 3),
        rule_changes=2,
        par=range(36, 81),
        pushes=3,
        twist=0.6,
        arrangements=250_000,
    ),
}
