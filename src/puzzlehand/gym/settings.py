"""The arguments that single and vector environments share."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Literal

import msgspec

from puzzlehand.core.errors import InputError
from puzzlehand.core.packs import Difficulty
from puzzlehand.generate.splits import Split

ViewName = Literal["tensor", "text", "rgb"]
RenderMode = Literal["ansi", "rgb_array"]


class Settings(msgspec.Struct, frozen=True):
    """docs/gymnasium.md describes them. With no `pack`, levels are generated."""

    game: str
    pack: str | None
    levels: Sequence[str] | None = None

    difficulty: Difficulty | None = None
    depth: int | None = None
    split: Split | None = None
    pool: int | None = None

    view: ViewName = "tensor"
    compact: bool = False
    size: tuple[int, int] | None = None
    planes: Sequence[str] | None = None
    cell_pixels: int = 16
    render_mode: RenderMode | None = None
    step_cost: float = 0.0

    def __post_init__(self) -> None:
        if self.pack is None:
            self._refuse("levels", because="chooses from a pack. Name the pack too")
        else:
            generating = ("difficulty", "depth", "split", "pool")
            self._refuse(*generating, because="is for generated levels. Use v1, with no pack")
        if self.compact:
            self._refuse("planes", because="is for v0: those of v1 are fixed. Leave it out")
        elif self.pack is None:
            raise InputError("Generated levels need the compact tensor. Use v1, or name a pack.")
        if self.depth is not None:
            self._refuse("difficulty", because="stands for a depth. Give one of the two")
        if not isinstance(self.step_cost, Real) or not 0 <= self.step_cost < math.inf:
            raise InputError(
                f"step_cost is {self.step_cost!r}. Give 0 or more: it is taken off the reward."
            )

    def _refuse(self, *names: str, because: str) -> None:
        for name in names:
            if getattr(self, name) is not None:
                raise InputError(f"{name} {because}.")
