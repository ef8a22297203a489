"""The things that a generated level asks of its player. A level is a few of them in a row.

Nouns here are roles: each use of a task recasts them from `CASTS`.
"""

from typing import Literal

import msgspec

FEATURED = ("transform", "open/shut", "sink", "hot/melt", "move", "has", "tele", "condition")
"""Consecutive levels feature these in turn."""

CASTS = {
    "baba": ("baba", "baba", "baba", "keke", "fofo", "jiji", "me"),
    "keke": ("keke", "fofo", "jiji", "me", "it"),
    "flag": ("flag", "flag", "flag", "star", "gem", "cake", "moon"),
    "water": ("water", "bog", "bubble"),
    "lava": ("lava", "fire", "sun"),
    "skull": ("skull", "spike", "crab", "ghost", "jelly"),
    "hedge": ("hedge", "fence", "brick", "tree", "pipe"),
    "ice": ("ice", "cloud", "cheese"),
    "door": ("door", "gate", "lock"),
    "key": ("key", "sword", "bolt"),
    "rock": ("rock", "pillar", "stump", "cog", "drum"),
    "box": ("box", "egg", "vase", "shell"),
    "tile": ("tile", "ring", "circle", "square"),
    "robot": ("robot", "bug", "cart", "bat", "turtle"),
    "leaf": ("leaf", "flower", "grass", "fruit", "rose", "dust"),
}


class Prop(msgspec.Struct, frozen=True):
    noun: str
    place: Literal["near", "far", "pad", "runway"] = "near"
    """`far` is beyond the task's barrier, and so is the `runway`, which leads straight at it.
    A `pad` stands on both sides."""
    goes_to: str = ""
    """The noun that it, or what it turns into, must be pushed to."""


class Task(msgspec.Struct, frozen=True, kw_only=True):
    mechanic: str
    rules: tuple[str, ...] = ()
    """In force from the start, out of the player's reach."""
    to_make: tuple[str, ...] = ()
    """One of these is left for the player to put together; the others join `rules`."""
    to_break: tuple[str, ...] = ()
    """Likewise, one of these is left standing where the player can break it."""
    veto: str
    """A rule that takes the mechanic away. With it in force, the level must be impossible."""
    barrier: str = ""
    """The noun between this room and the next; `wall` leaves no gap."""
    wide: bool = False
    """The barrier may run the whole width of the room."""
    props: tuple[Prop, ...] = ()
    busy: bool = False
    """Any step can change something, so the solver cannot skip over walks."""

    @property
    def needs_pushing(self) -> bool:
        """Whether it is a puzzle even with all of its rules in force."""
        return any(prop.goes_to for prop in self.props)


PASSAGES = (
    Task(
        mechanic="break",
        to_break=("hedge is stop",),
        veto="hedge is stop",
        barrier="hedge",
        wide=True,
    ),
    Task(
        mechanic="break",
        to_break=("skull is defeat",),
        veto="skull is defeat",
        barrier="skull",
        wide=True,
    ),
    Task(
        mechanic="transform",
        rules=("hedge is stop",),
        to_make=("hedge is leaf",),
        veto="hedge is hedge",
        barrier="hedge",
        wide=True,
    ),
    Task(
        mechanic="transform",
        rules=("door is shut and stop", "key is open and push"),
        to_make=("leaf is key",),
        veto="leaf is leaf",
        barrier="door",
        props=(Prop("leaf", goes_to="door"),),
    ),
    Task(
        mechanic="open/shut",
        rules=("door is stop",),
        to_make=("door is shut", "key is open", "key is push"),
        veto="door is not shut",
        barrier="door",
        props=(Prop("key", goes_to="door"),),
    ),
    Task(
        mechanic="open/shut",
        rules=("door is shut and stop", "key is push"),
        to_make=("key is open",),
        veto="door is not shut",
        barrier="door",
        props=(Prop("key", goes_to="door"),),
    ),
    Task(
        mechanic="sink",
        rules=("water is sink", "text is float"),
        to_make=("rock is push",),
        veto="rock is float",
        barrier="water",
        wide=True,
        props=(Prop("rock", goes_to="water"),),
    ),
    Task(
        mechanic="sink",
        rules=("skull is defeat",),
        to_make=("rock is sink", "rock is push"),
        veto="rock is not sink",
        barrier="skull",
        wide=True,
        props=(Prop("rock", goes_to="skull"),),
    ),
    Task(
        mechanic="hot/melt",
        rules=("ice is stop",),
        to_make=("ice is hot", "ice is melt"),
        veto="ice is not melt",
        barrier="ice",
        wide=True,
    ),
    Task(
        mechanic="hot/melt",
        rules=("skull is defeat",),
        to_make=("skull is melt", "lava is hot", "lava is push"),
        veto="skull is not melt",
        barrier="skull",
        props=(Prop("lava", goes_to="skull"),),
    ),
    Task(
        mechanic="hot/melt",
        rules=("baba is melt",),
        to_break=("lava is hot",),
        veto="lava is hot",
        barrier="lava",
        wide=True,
    ),
    Task(
        mechanic="move",
        rules=("door is shut and stop", "robot is open"),
        to_make=("robot is move",),
        veto="robot is not move",
        barrier="door",
        props=(Prop("robot", "runway"),),
    ),
    Task(
        mechanic="move",
        rules=("water is sink", "text is float"),
        to_make=("robot is move",),
        veto="robot is not move",
        barrier="water",
        wide=True,
        props=(Prop("robot", "runway"),),
    ),
    Task(
        mechanic="has",
        rules=("door is shut and stop", "key is open and push"),
        to_make=("box has key", "box is weak"),
        veto="box has not key",
        barrier="door",
        props=(Prop("box", goes_to="door"),),
    ),
    Task(
        mechanic="tele",
        to_make=("tile is tele",),
        veto="tile is not tele",
        barrier="wall",
        props=(Prop("tile", "pad"),),
    ),
    Task(
        mechanic="condition",
        rules=("hedge not near rock is stop",),
        to_make=("rock is push",),
        veto="rock is not push",
        barrier="hedge",
        props=(Prop("rock", goes_to="hedge"),),
        busy=True,
    ),
)
"""Ways into the next room."""

WALK_IN = Task(mechanic="", rules=("flag is win",), veto="", props=(Prop("flag"),))
"""The ending that asks for nothing."""

ENDINGS = (
    Task(mechanic="make", to_make=("flag is win",), veto="flag is not win", props=(Prop("flag"),)),
    Task(
        mechanic="transform",
        rules=("flag is win",),
        to_make=("leaf is flag",),
        veto="leaf is leaf",
        props=(Prop("leaf"),),
    ),
    Task(
        mechanic="you",
        rules=("flag is win",),
        to_make=("keke is you",),
        veto="keke is not you",
        barrier="wall",
        props=(Prop("keke", "far"), Prop("flag", "far")),
        busy=True,
    ),
    Task(
        mechanic="move",
        rules=("flag is win", "skull is defeat"),
        to_make=("flag is move",),
        veto="flag is not move",
        barrier="skull",
        wide=True,
        props=(Prop("flag", "runway"),),
        busy=True,
    ),
    Task(
        mechanic="has",
        rules=("flag is win",),
        to_make=("box has flag", "box is weak"),
        veto="box has not flag",
        props=(Prop("box"),),
    ),
    Task(
        mechanic="has",
        rules=("flag is win", "lava is hot"),
        to_make=("box has flag", "box is push", "box is melt"),
        veto="box has not flag",
        props=(Prop("lava"), Prop("box", goes_to="lava")),
    ),
    Task(
        mechanic="condition",
        rules=("flag near rock is win",),
        to_make=("rock is push",),
        veto="rock is not push",
        props=(Prop("flag"), Prop("rock", goes_to="flag")),
        busy=True,
    ),
    Task(
        mechanic="condition",
        rules=("flag is win", "rock on tile is flag"),
        to_make=("rock is push",),
        veto="rock is rock",
        props=(Prop("tile"), Prop("rock", goes_to="tile")),
    ),
)
"""Ways to win."""
