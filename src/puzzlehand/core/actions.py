"""The move lists that tools take, such as `left,up*2`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import groupby

import msgspec

from puzzlehand.core.errors import InputError, Refusal
from puzzlehand.core.limits import MAX_MOVES, check_move_count
from puzzlehand.core.moves import ARROWS, Move, parse_route


class Command(StrEnum):
    """What a player can do besides taking a turn."""

    RESTART = "restart"
    LEAVE = "leave"
    ESCAPE = "escape"
    CONFIRM = "confirm"
    ENTER = "enter"


Action = str
"""A `Move`, a game's own move, or a `Command`."""

_ROUTE = re.compile(r"(?:[udlr]*[UDLRWZ]){2}[UDLRWZudlr]*")
_GAP = re.compile(r"[,;\s]+")
_SPACED_STAR = re.compile(r"(?<![ \t])[ \t]*+\*[ \t]*+")
_MENU_CHOICES = {Command.RESTART: Command.RESTART, Command.ESCAPE: Command.LEAVE}


class _Token(msgspec.Struct, frozen=True):
    text: str
    name: str
    actions: list[Action]
    count: int = 1


class Grammar(msgspec.Struct, frozen=True):
    names: Mapping[str, Action]
    """Every accepted spelling, in lower case."""
    valid: str
    """The spellings that an error suggests."""
    menus: bool = False
    """Whether `r,down,enter` and `esc,down,enter` are one action each."""

    @classmethod
    def of(cls, moves: Iterable[str]) -> "Grammar":
        """Each move by its name alone."""
        names = {str(action): action for action in (*moves, Command.RESTART)}
        return cls(names, ", ".join(names))

    def parse(self, text: str) -> list[Action]:
        """Read a whole list, so that a fault in it stops every move."""
        parts = _GAP.split(_SPACED_STAR.sub("*", text), maxsplit=MAX_MOVES + 1)
        words = [part for part in parts if part]
        check_move_count(len(words))
        distinct = {word: self._token(word) for word in dict.fromkeys(words)}
        tokens = [distinct[word] for word in words]
        check_move_count(sum(token.count * len(token.actions) for token in tokens))
        if any(isinstance(token.actions[0], Command) for token in distinct.values()):
            tokens = _fold_menus(tokens) if self.menus else tokens
            _refuse_doubtful_r(tokens)
        return [action for token in tokens for action in token.actions * token.count]

    def _token(self, text: str) -> _Token:
        if text in self.names:
            return _Token(text, text, [self.names[text]])
        if _ROUTE.fullmatch(text):
            check_move_count(len(text))
            return _Token(text, text, list(parse_route(text)))
        name, star, count = text.partition("*")
        if name == "R":
            raise Refusal(_r_is_not_right(text))
        if name == "W":
            raise Refusal("A lone 'W' could be 'wait' or 'up'. Nothing moved; write the word.")
        if name.lower() not in self.names:
            raise InputError(
                f"Unknown move {text[:40]!r}. Nothing moved. Valid moves: {self.valid}; "
                "separate them with commas and repeat with *N, as in left,up*2."
            )
        return _Token(text, name.lower(), [self.names[name.lower()]], _count(text, star, count))


def _count(text: str, star: str, count: str) -> int:
    if not star:
        return 1
    digits = count.lstrip("0")
    if not re.fullmatch(r"[0-9]+", digits):
        raise InputError(f"Bad count in {text[:40]!r}. Nothing moved; use a whole number from 1.")
    return int(digits) if len(digits) < 10 else MAX_MOVES + 1


def _fold_menus(tokens: list[_Token]) -> list[_Token]:
    folded: list[_Token] = []
    for token in tokens:
        folded.append(token)
        if len(folded) < 3 or token.name not in ("enter", "return"):
            continue
        opener, choice = folded[-3:-1]
        chosen = [action for key, action in _MENU_CHOICES.items() if opener.actions == [key]]
        if chosen and choice.actions == [Move.DOWN] and all(t.count == 1 for t in folded[-3:]):
            folded[-3:] = [_Token(chosen[0], chosen[0], [chosen[0]])]
    return folded


def _refuse_doubtful_r(tokens: list[_Token]) -> None:
    """`r` is restart, but beside `u` or `l`, or repeated, it was surely meant as right."""
    restarts = [token for token in tokens if token.name == "r"]
    beside_letters = any(len(token.name) == 1 and token.actions[0] in ARROWS for token in tokens)
    if restarts and (beside_letters or len(restarts) > 1 or "*" in restarts[0].text):
        raise Refusal(_r_is_not_right(restarts[0].text))


def _r_is_not_right(text: str) -> str:
    return f"{text[:40]!r} could be 'right' or 'restart'. Nothing moved; write the one you mean."


def compact(actions: Iterable[Action]) -> str:
    """The shortest move list for these actions: `left,up*2`."""
    runs = [(action, len(list(repeats))) for action, repeats in groupby(actions)]
    return ",".join(action if count == 1 else f"{action}*{count}" for action, count in runs)


def require_some(actions: Sequence[Action]) -> None:
    if not actions:
        raise Refusal("No moves were given. Give a list such as left,up*2.")
