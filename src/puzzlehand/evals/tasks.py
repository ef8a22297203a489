"""A task for each installed game, as in `inspect eval puzzlehand/baba`."""

import logging
import math
from collections.abc import Callable
from pathlib import Path

import click
import msgspec
from inspect_ai import Task, __version__, task
from inspect_ai.dataset import Sample

from puzzlehand.bench.planning import DEFAULT_MAX_SECONDS, DEFAULT_MAX_STEPS, draft_plan, level_ids
from puzzlehand.core.errors import Refusal
from puzzlehand.core.settings import load_settings
from puzzlehand.evals.benches import Benches
from puzzlehand.evals.scoring import journal
from puzzlehand.registry import find_game, game_names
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
            Agent("inspect", view=view, client_version=__version__, runs_code=False),
            notices,
            levels=_level_ids(levels),
            max_steps=max_steps,
            max_seconds=max_seconds,
        )
        _refuse_octal(draft, levels)
        for notice in notices:
            logging.getLogger(__name__).warning(notice)
        return _task_of(settings.home, draft, view)

    return build


def _level_ids(levels: Levels) -> list[str] | None:
    if levels is None:
        return None
    if isinstance(levels, str):
        return level_ids(levels)
    return _as_typed() or list(map(str, levels if isinstance(levels, list) else [levels]))


def _as_typed() -> list[str]:
    """The words of `-T levels=` on Inspect's command line, before YAML read 010 as 8."""
    context = click.get_current_context(silent=True)
    given = dict(word.partition("=")[::2] for word in (context and context.params.get("t")) or ())
    return [name.strip("'\"") for name in level_ids(given.get("levels", "").strip(" []"))]


def _refuse_octal(draft: Plan, levels: Levels) -> None:
    """In a YAML file, and in a log that is retried, 010 has become 8 before we see it."""
    if levels is None or _as_typed():
        return
    pack = set(find_game(draft.header.game).open_pack(draft.pack).level_ids())
    for number in levels if isinstance(levels, list) else [levels]:
        if isinstance(number, int) and number >= 8 and (octal := f"0{number:o}") in pack:
            raise Refusal(
                f"levels has the number {number}, which YAML also makes of {octal}. Nothing was "
                f"played; quote the level's id, as in '{octal}'."
            )


def _task_of(home: Path, draft: Plan, view: str) -> Task:
    # Inspect loads this module on every start, and the solver brings in the MCP SDK.
    from puzzlehand.evals.playing import play_level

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
        working_limit=math.ceil(draft.limits.max_seconds) + _SECONDS_TO_OPEN,
        version=draft.header.rules_version,
        metadata=facts,
    )


globals().update({game: _game_task(game) for game in game_names()})
