"""Arguments as clients and models really send them, put in the form that a tool declares.

Only a form whose meaning is plain is changed. Any other goes on as it came, to be refused by type.
"""

from contextlib import suppress

import msgspec

from puzzlehand.tools.parameters import Parameter

_NOTHING = ("null", "none", "undefined")
_ANSWERS = {"true": True, "yes": True, "false": False, "no": False}


def as_declared(parameter: Parameter, value: object) -> object:
    """None for a value that stands for leaving the argument out."""
    if parameter.repeated:
        return _items(parameter, value) or None
    if parameter.usage.commas:
        value = _decoded(value)
    if isinstance(value, list):
        parts = [part for part in value if not _is_blank(part)]
        if parameter.usage.commas and len(parts) > 1:
            return _joined(parts)
        value = parts if len(parts) > 1 else next(iter(parts), None)
    if _is_blank(value):
        return "" if parameter.required and value is not None else None
    return _single(parameter, value)


def _items(parameter: Parameter, value: object) -> list[object]:
    value = _decoded(value)
    is_cell = parameter.usage.commas and _are_numbers(value)
    items: list[object] = []
    for item in map(_decoded, value) if isinstance(value, list) and not is_cell else [value]:
        if parameter.usage.commas and isinstance(item, list) and _are_numbers(item):
            items.append(_joined(item))
        else:
            items += item if isinstance(item, list) else [item]
    return [_single(parameter, item) for item in items if not _is_blank(item)]


def _single(parameter: Parameter, value: object) -> object:
    if not isinstance(value, str):
        return _text(value) if parameter.kind is str and not parameter.usage.commas else value
    if parameter.kind is str and not parameter.choices:
        return value
    word = value.strip().lower()
    if word in _NOTHING and not parameter.repeated:
        return None
    return _ANSWERS.get(word, word) if parameter.kind is bool else word


def _decoded(value: object) -> object:
    """A list that came as its JSON text, or as Python prints one."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            return msgspec.json.decode(value if '"' in value else value.replace("'", '"'))
    return value


def _joined(parts: list[object]) -> object:
    texts = [text for text in map(_text, parts) if isinstance(text, str)]
    return ",".join(texts) if len(texts) == len(parts) else parts


def _text(value: object) -> object:
    """A whole number as text, as an id is. Some clients have only floats."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    return str(int(value)) if abs(value) < 2**53 and value % 1 == 0 else value


def _are_numbers(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(type(part) is int for part in value)


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
