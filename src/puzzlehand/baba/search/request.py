"""What search_route is asked, and the goal and scope that this comes to on a board."""

from math import prod
from typing import Annotated, Literal

import msgspec

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.level import TEXT_PREFIX
from puzzlehand.baba.search.goals import Goal, Line, Scope, Wording, problem_of, sentence_lines
from puzzlehand.baba.view.changes import active_rules
from puzzlehand.baba.view.places import parse_cell
from puzzlehand.baba.view.properties import PLAYERS, you_text
from puzzlehand.core.errors import Refusal
from puzzlehand.core.report import show
from puzzlehand.tools.definition import arg

_DEFAULT_RULE = "flag is win"


class Request(msgspec.Struct, kw_only=True):
    make_rule: Annotated[str, arg("Default: flag is win.", phrase=True)] = ""
    make_prefix: Annotated[str, arg("Only line up two words.", phrase=True, rare=True)] = ""
    break_rule: Annotated[str, arg("A rule in force.", phrase=True)] = ""
    reach: Annotated[str, arg("Stand on X,Y.", commas=True)] = ""
    no_touch_win: Annotated[bool, arg("Stop at the WIN rule.")] = False
    target_start: Annotated[str, arg("The first word's cell: X,Y.", rare=True, commas=True)] = ""
    target_dir: Annotated[
        Literal["right", "down"] | None, arg("The way that the words read.", rare=True)
    ] = None
    pattern_margin: Annotated[int, arg("Aim this far beyond the movable text.", rare=True)] = 2
    select_text: Annotated[list[str], arg("More words that may move.")] = []
    any_text: Annotated[bool, arg("Every word may move.")] = False
    select_text_at: Annotated[list[str], arg("A tile that may move: WORD@X,Y.", rare=True)] = []
    all_is: Annotated[bool, arg("Every IS may move.", rare=True)] = False
    move_you_text: Annotated[bool, arg("YOU rules may move if control stays.", rare=True)] = False
    allow_break_you: Annotated[bool, arg("The route may leave nothing YOU.", rare=True)] = False

    @property
    def freezes_you_text(self) -> bool:
        return not (self.any_text or self.move_you_text or self.allow_break_you)


class ScopedGoal(msgspec.Struct, frozen=True):
    """A goal, with what a route to it may move."""

    goal: Goal
    scope: Scope
    selected: list[Unit]
    """The tiles that may move."""

    def assignments(self) -> int:
        """In how many ways the movable tiles can spell the goal."""
        words = self.goal.words.split()
        return prod(sum(tile.word == word for tile in self.selected) or 1 for word in words)


def scoped_goal_of(request: Request, game: BabaGame) -> ScopedGoal:
    """Raises an Error for a request that makes no sense on this board."""
    board = game.board()
    goal = _goal_of(request, board)
    problem_of(game, goal, Scope())
    selected = _select(request, goal, board)
    movable = {tile.id for tile in selected}
    fixed = [unit for unit in board.units if unit.word and unit.id not in movable]
    if goal.words and goal.wording != "broken":
        lines = _lines(request, goal, game, selected, fixed)
        pinned = bool(request.target_start or request.target_dir)
        goal = msgspec.structs.replace(goal, lines=lines, pinned=pinned)
    scope = Scope(
        fixed=[tile.id for tile in fixed],
        keep_control=not request.allow_break_you,
        no_other_rules=True,
    )
    return ScopedGoal(goal, scope, selected)


def _spelling(text: str) -> str:
    return " ".join(word.removeprefix(TEXT_PREFIX) for word in text.lower().split())


def _goal_of(request: Request, board: Board) -> Goal:
    given: dict[Wording, str] = {
        "made": request.make_rule,
        "lined_up": request.make_prefix,
        "broken": request.break_rule,
    }
    asked = [(wording, words) for wording, text in given.items() if (words := _spelling(text))]
    if len(asked) > 1:
        raise Refusal("Give only one rule to make or to break.")
    cell = parse_cell(request.reach, "reach") if request.reach else None
    wording, words = asked[0] if asked else ("made", "" if cell else _DEFAULT_RULE)
    if wording == "lined_up" and len(words.split()) != 2:
        raise Refusal("make_prefix takes two words, such as 'flag is'.")
    if wording == "made" and words.count(" and "):
        raise Refusal("make_rule makes one rule. Give it without AND, such as 'flag is win'.")
    if (request.target_start or request.target_dir) and (wording == "broken" or not words):
        raise Refusal("target_start and target_dir place words. Give make_rule or make_prefix too.")
    if wording == "broken":
        _require_breakable(words, request, board)
    wins = wording == "made" and words.endswith(" is win") and not (cell or request.no_touch_win)
    return Goal(words=words, wording=wording, cell=cell, win=wins)


def _require_breakable(words: str, request: Request, board: Board) -> None:
    if words not in active_rules(board):
        rules = show(active_rules(board)[:20])
        raise Refusal(f"'{words[:60]}' is not in force, so it cannot be broken. Rules: {rules}.")
    if words.split()[-1] in PLAYERS and request.freezes_you_text:
        raise Refusal(
            f"Breaking '{words}' may leave nothing to control. Give any_text, with which "
            "something stays YOU."
        )


def _select(request: Request, goal: Goal, board: Board) -> list[Unit]:
    tiles = [unit for unit in board.units if unit.word]
    yours = you_text(board)
    words = {
        word for text in request.select_text for word in _spelling(text.replace(",", " ")).split()
    }
    if absent := words - {tile.word for tile in tiles}:
        raise Refusal(f"select_text: there is no word {min(absent)[:40]!r} on the board.")
    if request.any_text:
        return tiles
    if request.all_is:
        words.add("is")
    chosen = {_tile_at(text, tiles).id for text in request.select_text_at}
    if goal.wording == "broken":
        chosen.update(*(rule.unit_ids for rule in board.rules if rule.text == goal.words))
    else:
        words.update(word for word in goal.words.split() if word != "is")
        chosen.update(_nearest_is(goal, board, yours))
    chosen.update(tile.id for tile in tiles if tile.word in words)
    chosen = chosen - yours if request.freezes_you_text else chosen | yours
    return [tile for tile in tiles if tile.id in chosen]


def _tile_at(text: str, tiles: list[Unit]) -> Unit:
    word, _, place = text.partition("@")
    wanted = (_spelling(word), *parse_cell(place, "The cell of select_text_at (WORD@X,Y)"))
    for tile in tiles:
        if (tile.word, tile.x, tile.y) == wanted:
            return tile
    raise Refusal(f"select_text_at: there is no {text[:40]!r}. Look again with read_state.")


def _nearest_is(goal: Goal, board: Board, yours: set[int]) -> list[int]:
    """The IS nearest the goal's other words: a spare one if there is any."""
    words = goal.words.split()
    in_rules = {each for rule in board.rules for each in rule.unit_ids}
    partners = [unit for unit in board.units if unit.word in words and unit.word != "is"]

    def remoteness(tile: Unit) -> tuple[bool, int]:
        return tile.id in in_rules, sum(abs(tile.x - it.x) + abs(tile.y - it.y) for it in partners)

    free = [unit for unit in board.units if unit.word == "is" and unit.id not in yours]
    return [min(free, key=remoteness).id] if free and "is" in words else []


def _lines(
    request: Request, goal: Goal, game: BabaGame, selected: list[Unit], fixed: list[Unit]
) -> list[Line]:
    """The places to aim for. One that a fixed tile of another word lies across is of no use."""
    words = goal.words.split()
    lines = sentence_lines(game, goal.words)
    if request.target_dir:
        lines = [line for line in lines if line.down == (request.target_dir == "down")]
    if request.target_start:
        start = parse_cell(request.target_start, "target_start")
        if not (lines := [line for line in lines if (line.x, line.y) == start]):
            raise Refusal(f"A rule does not fit on the board from {start[0]},{start[1]} that way.")
    elif near := selected + [tile for tile in fixed if tile.word in words]:
        margin = request.pattern_margin
        columns = range(min(it.x for it in near) - margin, max(it.x for it in near) + margin + 1)
        rows = range(min(it.y for it in near) - margin, max(it.y for it in near) + margin + 1)
        lines = [line for line in lines if line.x in columns and line.y in rows]
    word_at = {(tile.x, tile.y): tile.word for tile in fixed}
    return [
        Line(x, y, down)
        for x, y, down in lines
        if all(
            word_at.get((x, y + step) if down else (x + step, y), word) == word
            for step, word in enumerate(words)
        )
    ]
