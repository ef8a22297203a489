"""Keeps keys out of what is stored. A provider quotes a bad key, and its client prints that."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

MASK = "REDACTED"

_SHORTEST_KEY = 8
_SECRET_NAME = re.compile(
    r"(keys?|token|secrets?|password|passwd|credentials?|authorization)(?![a-z])"
    r"|(headers|refresh|access)$",
    re.I,
)
_NAMES_A_KEY = re.compile(r"[_-](file|path|dir|env|var|name|type|limit)$", re.I)
"""Such as `--key-file`, whose value only says where the key is."""
_KEY_SHAPES = (
    r"\b(?:sk-|AIza|ya29\.)[\w.-]{16,}",
    r"\beyJ[\w-]{8,}\.[\w.-]{16,}",
    r"(?<=Bearer )(?=[a-zA-Z]*[\d_-])[\w.~+/=-]{8,}",
    r"(?<=://)[^\s/:@\"]+:[^\s/@\"]+(?=@)",
)
_NAMED_VALUE = re.compile(
    r"""(?<![\w-])(?=(-[\w-]+(?= )|[\w-]+(?=\\?["']?[=:]))\\?["']?[=: ] *\\?["']?"""
    r"""(?:(?:Bearer|Basic|Token) )?(?![$/{-])([^\s"'&\\]+))"""
)
"""An option, a variable, a header or a URL's field. One may stand inside another's value."""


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
    return {"key": [value for name, value in _NAMED_VALUE.findall(command) if _is_secret(name)]}


def command_without_keys(command: str) -> str:
    return Redactor(keys_in_command(command)).text(command)


def _is_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name)) and not _NAMES_A_KEY.search(name)


def _keys_in(value: object, is_secret: bool = False) -> Iterator[str]:
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _keys_in(item, is_secret or _is_secret(name))
    elif isinstance(value, list):
        for item in value:
            yield from _keys_in(item, is_secret)
    elif is_secret and isinstance(value, str) and len(value) >= _SHORTEST_KEY:
        is_key_file = os.path.isabs(value) and os.path.exists(value)  # noqa: PTH110, PTH117
        if not is_key_file:
            parts = re.split(r"[,;\s]", value)
            yield from {value, *(part for part in parts if len(part) >= _SHORTEST_KEY)}
