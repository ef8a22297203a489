"""Keeps keys out of what is stored. A provider quotes a bad key, and its client prints that."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

MASK = "REDACTED"

_SHORTEST_KEY = 8
_SECRET_NAME = re.compile(
    r"(key|token|secret|password|passwd|credentials?|authorization|headers|refresh|access)$", re.I
)
_KEY_SHAPES = (
    r"\b(?:sk-|AIza|ya29\.)[\w.-]{16,}",
    r"\beyJ[\w-]{8,}\.[\w.-]{16,}",
    r"(?<=Bearer )(?=[a-zA-Z]*[\d_-])[\w.~+/=-]{8,}",
    r"(?<=://)[^\s/:@\"]+:[^\s/@\"]+(?=@)",
)
_KEY_IN_COMMAND = re.compile(
    r"""((?:-(?:api.?key|token|secret|password)[= ]+|_(?:key|token|secret|password)=)["']?)"""
    r"""(?![$/])[^\s"']{8,}""",
    re.I,
)


class Redactor:
    """Masks what has a key's shape, and each value that has a key's name in a source."""

    def __init__(self, *sources: Mapping[str, Any]) -> None:
        self._known: set[str] = set()
        self.learn(os.environ, *sources)

    def learn(self, *sources: Mapping[str, Any]) -> None:
        self._known |= {key for source in sources for key in _keys_in(source)}
        longest_first = sorted(self._known, key=len, reverse=True)
        self._pattern = re.compile("|".join([*map(re.escape, longest_first), *_KEY_SHAPES]))

    def text(self, text: str) -> str:
        return self._pattern.sub(MASK, text)

    def value(self, value: Any) -> Any:
        """Of JSON."""
        if isinstance(value, Mapping):
            return {self.text(name): self.value(item) for name, item in value.items()}
        if isinstance(value, list):
            return [self.value(item) for item in value]
        return self.text(value) if isinstance(value, str) else value


def keys_in_command(command: str) -> dict[str, list[str]]:
    """A source for a Redactor: what follows `--api-key`, `MY_TOKEN=` and the like."""
    return {"key": [found[0][len(found[1]) :] for found in _KEY_IN_COMMAND.finditer(command)]}


def command_without_keys(command: str) -> str:
    return Redactor(keys_in_command(command)).text(command)


def _keys_in(value: object, is_secret: bool = False) -> Iterator[str]:
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _keys_in(item, is_secret or bool(_SECRET_NAME.search(name)))
    elif isinstance(value, list):
        for item in value:
            yield from _keys_in(item, is_secret)
    elif is_secret and isinstance(value, str) and len(value) >= _SHORTEST_KEY:
        is_key_file = os.path.isabs(value) and os.path.exists(value)  # noqa: PTH110, PTH117
        if not is_key_file:
            yield value
