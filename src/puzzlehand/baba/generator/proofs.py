"""What the solver must prove of a draft before it counts as a level.

Each test asks for a fact about the level, never for the route that a search happens to find.
"""

from msgspec.structs import replace

from puzzlehand.baba.generator.bands import Band
from puzzlehand.baba.generator.outline import Outline
from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.search.replay import played
from puzzlehand.baba.search.solver import solve
from puzzlehand.baba.vocabulary import WORDS
from puzzlehand.core.solving import Budget

_BUDGET = Budget(seconds=None, states=400_000, threads=1)
"""A safety net. `Band.arrangements` keeps nearly every search well below it."""


def proven_par(level: BabaLevel, outline: Outline, band: Band) -> int | None:
    """The length of the shortest route, if the level is what outline and band describe."""
    game = level.new_game()
    if sum(not rule.base for rule in game.rules()) != _count_rules(outline):
        return None
    best = solve(game, "moves", _BUDGET)
    if best.route is None or not best.optimal or len(best.route) not in band.par:
        return None
    if played(game, best.route).used_chance:
        return None
    if band.rule_changes and not _is_impossible(level, band.rule_changes - 1):
        return None
    vetoes = [task.veto for task in outline.tasks if task.veto]
    return len(best.route) if all(_is_impossible(under(level, veto)) for veto in vetoes) else None


def under(level: BabaLevel, sentence: str) -> BabaLevel:
    """The level with one more rule in force, which needs no tiles and cannot be broken."""
    words = {word: WORDS[word] for word in sentence.split()}
    return replace(level, given=(*level.given, sentence), words={**level.words, **words})


def _count_rules(outline: Outline) -> int:
    """How many are in force at the start, unless words have lined up by accident."""
    sentences = outline.rules + [sentence for task in outline.tasks for sentence in task.to_break]
    return sum(1 + sentence.split().count("and") for sentence in sentences)


def _is_impossible(level: BabaLevel, max_rule_changes: int | None = None) -> bool:
    game = level.new_game()
    verdict = solve(game, None, _BUDGET, max_rule_changes=max_rule_changes, exhaustive=True)
    return verdict.status == "unsolvable"
