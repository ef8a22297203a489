"""Text in places where Gymnasium expects numbers: shared memory, and other libraries' arrays."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import read_from_shared_memory


class LevelIds(np.ndarray[Any, np.dtype[np.object_]]):
    """An array of ids. PyTorch and JAX hold no text, so they get each id's index in the pack."""

    _indexes: dict[str, int]

    def __new__(cls, ids: Any, indexes: dict[str, int]) -> Self:
        array = np.asarray(ids).view(cls)
        array._indexes = indexes
        return array

    def __array_finalize__(self, source: Any) -> None:
        self._indexes = getattr(source, "_indexes", {})

    def __dlpack__(self, /, **options: Any) -> Any:
        values: Any = np.asarray(self)
        if values.dtype == object:  # and not, say, the result of comparing ids
            values = np.vectorize(self._indexes.__getitem__, "q")(values)
        return values.__dlpack__(**options)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (np.asarray(self), self._indexes)


def level_ids(ids: Sequence[str]) -> LevelIds:
    return LevelIds(np.array(ids, object), {level: index for index, level in enumerate(ids)})


class BoardText(spaces.Text):
    """`AsyncVectorEnv` reads a plain `Text` from shared memory only once, while it is all zeros."""


class _SharedTexts(Sequence[str]):
    """Reads the memory afresh each time. A deep copy, which is what users get, is a tuple."""

    def __init__(self, space: BoardText, memory: Any, count: int) -> None:
        self._characters = np.array([*space.character_list, ""], object)
        self._codes = np.frombuffer(memory.get_obj(), np.int32).reshape(count, space.max_length)

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self)[index]
        return "".join(self._characters[self._codes[index]])

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self)


@read_from_shared_memory.register(BoardText)
def _read_texts(space: BoardText, shared_memory: Any, n: int = 1) -> _SharedTexts:
    return _SharedTexts(space, shared_memory, n)
