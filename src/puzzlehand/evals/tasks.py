"""`inspect eval puzzlehand/baba` and `inspect eval puzzlehand/snowman`."""

import logging
import math
from collections.abc import Callable
from pathlib import Path

import msgspec
from inspect_ai import Task, task
from inspect_ai.dataset import Sample

from puzzlehand.bench.planning import DEFAULT_MAX_SECONDS, DEFAULT_MAX_STEPS, draft_plan, level_ids
from puzzlehand.core.errors import Refusal
from puzzlehand.core.settings import load_settings
from puzzlehand.registry import find_game
from puzzlehand.runs.plan import Agent, Plan
from puzzlehand.runs.score import conditions
from puzzlehand.runs.state import RunState

_VIEWS = ("text", "image")
_SECONDS_TO_OPEN = 5  # Inspect's clock starts before the trial's, which must run out first

Levels = str | int | list[str | int] | None
"""Inspect reads `-T` values as YAML, so `levels=01` arrives as a number."""


def _game_task(game: str) -> Callable[..., Task]:
    @task(name=game)
    def build(
        pack: str | None = None,
        assist: str | None = None,
        view: str = "text",
        levels: Levels = None,
        max_steps: int = DEFAULT_MAX_STEPS,
        max_seconds: float = DEFAULT_MAX_SECONDS,
        seed: int | None = None,
    ) -> Task:
        """One sample for each level of a pack, scored from its journal."""
        if view not in _VIEWS:
            raise Refusal(f"view is {view!r}. Use one of: {', '.join(_VIEWS)}.")
        settings = load_settings(game, {"pack": pack, "assist": assist, "seed": seed})
        notices: list[str] = []
        draft = draft_plan(
            find_game(game),
            settings,
            Agent("inspect", view=view),
            notices,
            levels=_level_ids(levels),
            max_steps=max_steps,
            max_seconds=max_seconds,
        )
        for notice in notices:
            logging.getLogger(__name__).warning(notice)
        return _task_of(settings.home, draft, view)

    return build


def _level_ids(levels: Levels) -> list[str] | None:
    if isinstance(levels, list):
        return list(map(str, levels))
    return None if levels is None else level_ids(str(levels))


def _task_of(home: Path, draft: Plan, view: str) -> Task:
    # Inspect loads this module on every start, and these bring in the MCP SDK.
    from puzzlehand.evals.playing import Benches, play_level
    from puzzlehand.evals.scoring import journal

    samples = [
        Sample(
            id=level.place.level,
            input=f"Pass level {level.place.key}.",
            metadata={"index": index, "band": level.band, "par": level.place.par},
        )
        for index, level in enumerate(draft.header.levels)
    ]
    facts = msgspec.to_builtins(conditions(RunState.begin(draft.header)))
    del facts["run_id"]
    return Task(
        dataset=samples,
        solver=play_level(Benches(home, draft), view),
        scorer=journal(),
        time_limit=math.ceil(draft.limits.max_seconds) + _SECONDS_TO_OPEN,
        version=draft.header.rules_version,
        metadata=facts,
    )


baba = _game_task("baba")
snowman = _game_task("snowman")
