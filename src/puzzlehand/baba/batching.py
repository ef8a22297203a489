"""Baba's actions, tensor planes and levels for training. The loops are in native/baba/batch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from puzzlehand.baba import _native
from puzzlehand.baba.game import INPUTS, BabaGame
from puzzlehand.baba.generator.deep import deep_level
from puzzlehand.baba.level import TEXT_PREFIX, BabaLevel
from puzzlehand.baba.practice import practice_level
from puzzlehand.backends.batch import Legend, Piece, Training
from puzzlehand.core.errors import InputError
from puzzlehand.core.moves import ARROWS, Move

_FACINGS = tuple(f"facing_{arrow}" for arrow in ARROWS)
_FLAGS = ("inside", "is_you", "is_win", "is_stop", "is_push")
_OBJECT, _NOUN, _WORD, _FACING = range(len(_FLAGS), len(_FLAGS) + 4)
_MOST_NOUNS = 63

# Trained policies depend on these numbers: add to the end, and never reorder.
_WORDS = """
    is you win stop push defeat sink hot melt open shut move and not has pull tele shift float weak
    on near facing make text empty level all group group2 group3 cursor
    3d auto back best black blue bonus boom broken brown chill cyan deturn done down end fall
    fallleft fallright fallup green grey hide left lime lockeddown lockedleft lockedright lockedup
    more nudgedown nudgeleft nudgeright nudgeup orange party pet phantom pink power power2 power3
    purple red reverse revert right rosy sad safe select silver sleep still swap turn up white
    wonder word yellow you2 write eat fear follow mimic play idle lonely often powered powered2
    powered3 seldom above below besideleft besideright nextto seeing without feeling
    a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 ab ba flat sharp
    become hold facedby angry happy
"""
WORD_NUMBERS = {word: number for number, word in enumerate(_WORDS.split(), start=1)}
"""What the `word` plane holds. Ordinary nouns are numbered afresh in each level instead."""
OTHER_WORD = 191


class BabaTraining(Training[BabaGame]):
    depths = {"easy": 1, "medium": 3, "hard": 5}
    compact_planes = {
        **dict.fromkeys(_FLAGS, 1),
        "object": _MOST_NOUNS,
        "noun": _MOST_NOUNS,
        "word": OTHER_WORD,
        "facing": len(_FACINGS),
    }
    border = 1
    new_batch = _native.Batch

    def new_stage(
        self, game: BabaGame, legend: Legend, shape: tuple[int, int, int], centred: bool
    ) -> object:
        return _native.Stage(game.native, legend, *shape, centred)

    def moves(self, games: Sequence[BabaGame]) -> Sequence[Move]:
        return INPUTS if "text_you2" in _possible_units(games) else (*ARROWS, Move.WAIT)

    def named_planes(self, games: Sequence[BabaGame]) -> Sequence[str]:
        return ("inside", *_FACINGS, *sorted(_possible_units(games)))

    def compact_legend(self, game: BabaGame) -> Legend:
        legend = {name: (plane, 1) for plane, name in enumerate(_FLAGS)}
        legend |= {name: (_FACING, number) for number, name in enumerate(_FACINGS, start=1)}
        nouns: dict[str, int] = {}
        # In order of appearance, so that renaming the nouns changes nothing.
        placed = dict.fromkeys(unit.name for unit in game.level.units)
        for name in (*placed, *sorted(_possible_units([game]) - placed.keys())):
            word = name.removeprefix(TEXT_PREFIX)
            if word == name:
                legend[name] = _OBJECT, nouns.setdefault(word, len(nouns) + 1)
            elif word in game.level.objects and word not in WORD_NUMBERS:
                legend[name] = _NOUN, nouns.setdefault(word, len(nouns) + 1)
            else:
                legend[name] = _WORD, WORD_NUMBERS.get(word, OTHER_WORD)
        if len(nouns) > _MOST_NOUNS:
            raise InputError(
                f"{game.level.name or 'A level'} has {len(nouns)} nouns, and v1 can show "
                f"{_MOST_NOUNS}. Leave it out with levels=, or use v0."
            )
        return legend

    def new_level(self, seed: int, depth: int) -> BabaLevel:
        if depth == 1:
            return practice_level(seed)
        return deep_level(seed, seed % 100, depth)  # the index chooses what the level demands

    def pieces(self, level: BabaLevel) -> Iterator[Piece]:
        places = defaultdict(list)
        for unit in level.units:
            word = unit.name.removeprefix(TEXT_PREFIX)
            places[word].append((unit.x, unit.y, word != unit.name))
        for word, where in places.items():
            # Turning a level would change a direction's word, as it does a unit's facing.
            is_nameless = word in level.objects or word in ARROWS
            yield "" if is_nameless else word, where


def _possible_units(games: Sequence[BabaGame]) -> set[str]:
    return {name for game in games for name in _native.possible_units(game.native)}
