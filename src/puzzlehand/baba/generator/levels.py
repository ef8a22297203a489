"""Drawing drafts of a level until the solver proves one a puzzle."""

from itertools import islice

from msgspec.structs import replace

from puzzlehand.baba.generator.bands import BANDS, Band
from puzzlehand.baba.generator.deep import deep_level
from puzzlehand.baba.generator.floor import draw_floor
from puzzlehand.baba.generator.framing import frame
from puzzlehand.baba.generator.outline import Outline, draw_outline
from puzzlehand.baba.generator.placing import place_units
from puzzlehand.baba.generator.proofs import proven_par
from puzzlehand.baba.generator.tasks import FEATURED
from puzzlehand.baba.level import TEXT_PREFIX, BabaLevel
from puzzlehand.baba.levels.text_format import write_level
from puzzlehand.core.dice import Dice
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.packs import Difficulty, LevelFile, NewLevel
from puzzlehand.core.text_levels import generated_origin

# Staying with an outline keeps those that rarely work out from being crowded out by the others.
_DRAWS_PER_OUTLINE = 400
_PROOFS_PER_OUTLINE = 15


def new_level(seed: int, index: int, difficulty: Difficulty) -> NewLevel:
    return _written(generate_level(seed, index, difficulty)[0], seed, index)


def new_deep_level(seed: int, index: int, depth: int) -> NewLevel:
    return _written(deep_level(seed, index, depth), seed, index)


def _written(level: BabaLevel, seed: int, index: int) -> NewLevel:
    text = write_level(level, generated_origin(seed, index))
    return NewLevel(LevelFile(text), fingerprint(level))


def generate_level(seed: int, index: int, difficulty: Difficulty) -> tuple[BabaLevel, Outline]:
    """The same arguments give the same level on any machine."""
    band, dice = BANDS[difficulty], Dice(f"baba {seed} {index} {difficulty}")
    mechanic = Dice(f"baba {seed}").shuffled(FEATURED)[index % len(FEATURED)]
    while True:
        outline = draw_outline(mechanic, band, dice)
        drafts = filter(None, (_draw(outline, band, dice) for _ in range(_DRAWS_PER_OUTLINE)))
        for draft in islice(drafts, _PROOFS_PER_OUTLINE):
            if par := proven_par(draft, outline, band):
                name = f"{difficulty.capitalize()} {index + 1}"
                return replace(draft, name=name, par=par, par_proven=True, band=difficulty), outline


def fingerprint(level: BabaLevel) -> str:
    """The same for levels that differ only in which nouns they use."""
    numbers: dict[str, int] = {}
    units = []
    for unit in level.units:
        word = unit.name.removeprefix(TEXT_PREFIX)
        role = numbers.setdefault(word, len(numbers)) if word in level.objects else word
        units.append((role, word == unit.name, unit.x, unit.y, unit.dir))
    return content_hash(units)


def _draw(outline: Outline, band: Band, dice: Dice) -> BabaLevel | None:
    floor = draw_floor(outline.tasks, dice)
    units = place_units(outline, floor, band, dice) if floor else None
    return frame(floor.cells(), units, outline.rules, dice) if floor and units else None
