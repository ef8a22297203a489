"""Making a level from units alone, as JSON boards and text levels give them."""

from collections.abc import Iterable

from puzzlehand.baba.level import TEXT_PREFIX, BabaLevel, Placement
from puzzlehand.baba.vocabulary import OBJECTS, WORDS
from puzzlehand.core.errors import InputError


def check_name(name: str, place: str) -> None:
    """Refuse a unit that the game does not have."""
    word = name.removeprefix(TEXT_PREFIX)
    is_text = word != name
    known = WORDS if is_text else OBJECTS
    if word in known:
        return
    from difflib import get_close_matches

    shown = word[:40]
    if word in WORDS:
        advice = f"It exists only as a word: {word.upper()} in a text level, text_{word} in JSON."
    elif near := get_close_matches(shown, known, n=1):
        advice = f"Did you mean {near[0]!r}?"
    else:
        advice = "Use one that the game's editor has."
    raise InputError(f"{place}: unknown {'word' if is_text else 'object'} {shown!r}. {advice}")


def level_of(
    width: int, height: int, units: Iterable[Placement], extra_words: Iterable[str] = ()
) -> BabaLevel:
    """A level of this playable size. Its table holds its units, as words and as objects."""
    placed = tuple(units)
    names = sorted({unit.name.removeprefix(TEXT_PREFIX) for unit in placed}.union(extra_words))
    return BabaLevel(
        width=width + 2,
        height=height + 2,
        units=placed,
        objects=OBJECTS.intersection(names),
        words={name: WORDS[name] for name in names},
    )
