"""Drawing drafts of a level until the solver proves one a puzzle."""

from itertools import islice

from msgspec.structs import replace

from puzzlehand.baba.generator.bands import BANDS, Band
from puzzlehand.baba.generator.floor import draw_floor
from puzzlehand.baba.generator.framing import frame
from puzzlehand.baba.generator.furnishing import furnish
from puzzlehand.baba.generator.plot import Plot, draw_plot
from puzzlehand.baba.generator.proofs import proven_par
from puzzlehand.baba.generator.tasks import FEATURED
from puzzlehand.baba.level import TEXT_PREFIX, BabaLevel
from puzzlehand.baba.levels.text_format import write_level
from puzzlehand.core.dice import Dice
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.packs import Difficulty, LevelFile, NewLevel

# Staying with a plot keeps those that rarely work out from being crowded out by the others.
_DRAWS_PER_PLOT = 400
_PROOFS_PER_PLOT = 15


def new_level(seed: int, index: int, difficulty: Difficulty) -> NewLevel:
    level, _ = generate_level(seed, index, difficulty)
    text = write_level(level, origin=f"generated (seed {seed}, index {index})")
    return NewLevel(LevelFile(text), fingerprint(level))


def generate_level(seed: int, index: int, difficulty: Difficulty) -> tuple[BabaLevel, Plot]:
    """The same arguments give the same level on any machine."""
    band, dice = BANDS[difficulty], Dice(f"baba {seed} {index} {difficulty}")
    mechanic = Dice(f"baba {seed}").shuffled(FEATURED)[index % len(FEATURED)]
    while True:
        plot = draw_plot(mechanic, band, dice)
        drafts = filter(None, (_draw(plot, band, dice) for _ in range(_DRAWS_PER_PLOT)))
        for draft in islice(drafts, _PROOFS_PER_PLOT):
            if par := proven_par(draft, plot, band):
                name = f"{difficulty.capitalize()} {seed}-{index}"
                return replace(draft, name=name, par=par, band=difficulty), plot


def fingerprint(level: BabaLevel) -> str:
    """The same for levels that differ only in which nouns they use."""
    numbers: dict[str, int] = {}
    units = []
    for unit in level.units:
        word = unit.name.removeprefix(TEXT_PREFIX)
        role = numbers.setdefault(word, len(numbers)) if word in level.objects else word
        units.append((role, word == unit.name, unit.x, unit.y, unit.dir))
    return content_hash(units)


def _draw(plot: Plot, band: Band, dice: Dice) -> BabaLevel | None:
    floor = draw_floor(plot.tasks, dice)
    units = furnish(plot, floor, band, dice) if floor else None
    return frame(floor.cells(), units, plot.rules, dice) if floor and units else None
