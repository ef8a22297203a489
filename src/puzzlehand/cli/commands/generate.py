import os
import secrets
from contextlib import ExitStack
from typing import get_args

import click
from click.core import ParameterSource

from puzzlehand import registry
from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.core.files import user_path
from puzzlehand.core.packs import Difficulty, LevelFile
from puzzlehand.core.report import Report
from puzzlehand.core.settings import check_seed
from puzzlehand.core.version import VERSION
from puzzlehand.generate.writing import require_vacant, write_pack
from puzzlehand.runs.header import list_levels, pack_hash

_MOST_JOBS = 61
"""All that a process pool takes on Windows."""
_DRAWN_SEED_BITS = 53
"""All that a JSON reader with floating-point numbers keeps."""
_CONFLICTS = {
    "disguise": ("count", "difficulty", "depth", "jobs", "dask"),
    "depth": ("difficulty",),
    "dask": ("jobs",),
}


class PackWritten(Report):
    pack: str
    levels: int
    seed: int
    pack_hash: str
    version: str


def _parse_depths(context: click.Context, option: click.Parameter, text: str | None) -> list[int]:
    try:
        return [] if text is None else sorted(set(map(int, text.split(","))))
    except ValueError:
        raise click.BadParameter("give a whole number, or several such as 10,20,30.") from None


@click.command("generate", context_settings={"show_default": True})
@click.argument("game")
@click.option("--out", required=True, metavar="DIR", help="A new or empty folder for the pack.")
@click.option(
    "--seed", type=int, help="The same seed and version give the same bytes.  [default: a new one]"
)
@click.option(
    "--count", type=click.IntRange(1, 100_000), default=20, help="How many levels, of each depth."
)
@click.option("--difficulty", type=click.Choice(get_args(Difficulty)), default="medium")
@click.option(
    "--depth",
    metavar="N[,N...]",
    callback=_parse_depths,
    help="The fewest turning points, in place of a difficulty. Several make a ladder.",
)
@click.option(
    "--jobs", type=click.IntRange(1, _MOST_JOBS), help="Processes to use.  [default: one a core]"
)
@click.option("--dask", metavar="ADDRESS", help="Work on this Dask scheduler's cluster.")
@click.option("--disguise", metavar="PACK", help="Permute this pack's nouns instead.")
@json_flag
def command(
    game: str,
    out: str,
    seed: int | None,
    count: int,
    difficulty: Difficulty,
    depth: list[int],
    jobs: int | None,
    dask: str | None,
    disguise: str | None,
    as_json: bool,
) -> None:
    """Write a pack of fresh levels for GAME, each with a proven par."""
    _refuse_conflicts(click.get_current_context())
    check_seed(seed)
    if seed is None:
        seed = secrets.randbits(_DRAWN_SEED_BITS)
    spec, folder = registry.find_game(game), user_path(out)
    require_vacant(folder)
    notices: list[str] = []
    if disguise is None:
        files = _generate(spec.name, seed, count, depth or difficulty, jobs, dask)
        depths = ", ".join(map(str, depth))
        kind = f"levels for each least depth of {depths}" if depth else f"{difficulty} levels"
        made = f"{count} {kind}, generated"
    else:
        original = spec.open_pack(disguise)
        files = spec.generator.disguise(original, seed, notices)
        made = f"The pack {original.world}, disguised"
    write_pack(folder, spec.name, f"{made} by puzzlehand {VERSION} from seed {seed}.", files)
    pack = str(folder.resolve())
    levels, left_out = list_levels(spec, pack)
    notices += [each.reason for each in left_out]
    report = PackWritten(pack, len(levels), seed, pack_hash(levels), VERSION)
    finish_with(report, as_json, tuple(notices))


def _refuse_conflicts(context: click.Context) -> None:
    def is_given(name: str) -> bool:
        return context.get_parameter_source(name) is ParameterSource.COMMANDLINE

    for name, others in _CONFLICTS.items():
        if is_given(name) and (other := next(filter(is_given, others), None)):
            raise click.UsageError(f"--{other} does not go with --{name}.")


def _generate(
    game: str,
    seed: int,
    count: int,
    difficulty: Difficulty | list[int],
    jobs: int | None,
    dask: str | None,
) -> list[LevelFile]:
    from tqdm import tqdm

    from puzzlehand.core.executors import dask_cluster, local_processes
    from puzzlehand.generate.levels import generate_levels

    jobs = min(jobs or _usable_cores(), count, _MOST_JOBS)
    with ExitStack() as cleanup:
        if dask is None:
            executor = cleanup.enter_context(local_processes(jobs))
        else:
            executor = cleanup.enter_context(dask_cluster(dask)).executor
        files = generate_levels(game, seed, count, difficulty, executor)
        total = count if isinstance(difficulty, str) else count * len(difficulty)
        return list(tqdm(files, total=total, unit=" levels", delay=1, leave=False, disable=None))


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
