"""Whether a rule that an agent names could ever be in force. If not, any check of it is empty."""

import re
from collections.abc import Iterable

from puzzlehand.baba.board import Board
from puzzlehand.baba.level import TEXT_PREFIX, WordType
from puzzlehand.baba.vocabulary import WORDS

_CODES: dict[int, str] = {
    WordType.NOUN: "N",
    WordType.PROPERTY: "P",
    WordType.LETTER: "L",
    WordType.VERB: "V",
    WordType.PREFIX: "X",
    WordType.INFIX: "C",
    WordType.NOT: "!",
    WordType.AND: "&",
}
# I is a verb that may take a property, and ? a word of a mod, which may be anything.
_RULE = re.compile(
    r"(!?[X?](&!?[X?])*)?!?[N?](!?[C?]!?[NP?](&(!?[C?])?!?[NP?])*)?([I?]!?[NPL?]|V!?[NL?])"
)
_LONGEST = 100  # words


def is_one_rule(text: str) -> bool:
    """As `Rule.text` writes one: AND joins only conditions."""
    words = text.split()
    return len(words) <= _LONGEST and bool(_RULE.fullmatch("".join(map(_code, words))))


def _code(word: str) -> str:
    if (known := WORDS.get(word)) is None:
        return "?" if re.fullmatch(r"\w+", word) else "-"
    takes_property = known.type == WordType.VERB and WordType.PROPERTY in known.argument_types
    return "I" if takes_property else _CODES.get(known.type, "?")


def possible_words(board: Board, names_at_start: Iterable[str]) -> set[str]:
    """All that a rule of this level could hold, after any undo or restart too."""
    names = {*(unit.name for unit in board.units), *names_at_start}
    words = {name.removeprefix(TEXT_PREFIX) for name in names if name.startswith(TEXT_PREFIX)}
    letters = [word for word in words if _code(word) == "L"]
    words.update(*(rule.text.split() for rule in board.rules if not rule.base))
    objects = {name for name in names if not name.startswith(TEXT_PREFIX)}
    if letters:
        spelling = re.compile(f"(?:{'|'.join(letters)})+")
        words.update(filter(spelling.fullmatch, [*WORDS, *objects]))
    if words & {"word", "text"}:  # an object may come to read as its noun, or to turn into it
        words |= objects
    return words
