"""One level for a language model to play, in memory: a trial of a bench, without its files."""

import copy
import os
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypedDict, Unpack

from puzzlehand.bench.planning import trial_limits
from puzzlehand.bench.trial import TrialRun
from puzzlehand.core.game import Level
from puzzlehand.core.settings import check_assist, check_seed
from puzzlehand.generate import splits
from puzzlehand.generate.splits import Split
from puzzlehand.registry import AnySpec, find_game, find_level, split_level_name
from puzzlehand.runs.events import Header, Opened, PackLevel
from puzzlehand.runs.header import blank_header, pack_hash, scored_level
from puzzlehand.runs.run import Run
from puzzlehand.runs.score import LevelScore, level_score
from puzzlehand.runs.store import MemoryStore, RunStore
from puzzlehand.tools.dispatch import call_tool
from puzzlehand.tools.reply import FAULTS, error_for_model
from puzzlehand.tools.schemas import ToolSchema

_RUN_ID = "episode"
_numbered_level = lru_cache(maxsize=256)(splits.numbered_level)  # trainers play a level in groups
_State = tuple[Header, Level[Any], RunStore, bool]


class Options(TypedDict, total=False):
    """As `puzzlehand bench` takes them, and with its defaults."""

    assist: str | None
    max_steps: int | None
    max_seconds: float | None
    seed: int | None
    """For the game's own chance."""


class Episode:
    """The bench's own prompt, tools, limits and score. See docs/training.md.

    Its clock runs only while it answers a call, so that a trainer's speed changes no score.
    """

    level: Level[Any]
    """For the trainer, who may want to solve it or draw it. The model gets only replies."""
    _trial: TrialRun
    _run: Run
    _done: bool

    def __init__(self, level: str | os.PathLike[str], **options: Unpack[Options]) -> None:
        """`level` is a file, or a name like `baba:starter/01`."""
        if in_pack := split_level_name(level):
            spec, name, level_id = in_pack
            pack = spec.open_pack(name)
            loaded = pack.load(level_id)
            entry = scored_level(spec, name, pack.world, level_id, loaded)
        else:
            spec, loaded = find_level(level)
            entry = scored_level(spec, None, "file", Path(level).stem, loaded)
        self._begin(spec, entry, loaded, **options)

    @classmethod
    def generated(
        cls, game: str, depth: int, number: int, split: Split = "train", **options: Unpack[Options]
    ) -> Self:
        """On one of the endless levels for training. The model is not told its number."""
        splits.check_split(split)
        depth, number = splits.checked_depth(game, depth), splits.checked_number(number)
        spec, level = find_game(game), _numbered_level(game, split, depth, number)
        episode = object.__new__(cls)
        episode._begin(spec, scored_level(spec, None, "generated", "01", level), level, **options)
        return episode

    def _begin(
        self,
        spec: AnySpec,
        entry: PackLevel,
        level: Level[Any],
        assist: str | None = None,
        max_steps: int | None = None,
        max_seconds: float | None = None,
        seed: int | None = None,
    ) -> None:
        header = blank_header(spec, _RUN_ID, check_assist(assist), check_seed(seed))
        header.pack, header.levels = entry.place.world, [entry]
        header.pack_hash, header.trial = pack_hash([entry]), trial_limits(max_steps, max_seconds)
        self.__setstate__((header, level, MemoryStore(Path("<memory>", "runs", _RUN_ID)), False))

    @property
    def prompt(self) -> str:
        return self._trial.prompt()

    @property
    def tools(self) -> list[ToolSchema]:
        """Each with its `name`, `description` and `parameters`, as chat APIs take a function."""
        return self._trial.tools(without="image")

    def call(self, tool: str, /, **arguments: Any) -> str:
        """The reply's text. A call that is refused or malformed has one too."""
        self._run.add(Opened())  # gives back the time since the last call
        self._run.commit()
        try:
            return call_tool(self._trial.workspace, str(tool), arguments).for_model()
        except FAULTS as error:
            return error_for_model(error, arguments)
        finally:
            self._done = self._trial.is_decided()

    @property
    def done(self) -> bool:
        """Whether the level is passed or a limit is spent, so that the score is final."""
        return self._done

    @property
    def score(self) -> LevelScore:
        """What the bench would give if play stopped now."""
        return level_score(self._trial.state(), self._trial.place, self.level.band)

    def clone(self) -> Self:
        """An independent episode with the same past."""
        return copy.copy(self)

    def __getstate__(self) -> _State:
        return self._header, self.level, copy.deepcopy(self._trial.store), self._done

    def __setstate__(self, state: _State) -> None:
        """The position derives from the journal, as it does in any run."""
        self._header, level, store, self._done = state
        self.level = level
        self._trial = TrialRun(store, self._header, lambda place: level)
        with self._trial.session() as session:  # begins the journal, if it is new
            self._run = session.run
