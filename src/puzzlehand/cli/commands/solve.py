import click

from puzzlehand import registry
from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.core.settings import check_seed
from puzzlehand.core.solving import Budget, Measure
from puzzlehand.tools.solving import SolveReport

_DEFAULT = Budget()


@click.command("solve", context_settings={"show_default": True})
@click.argument("level")
@click.option(
    "--seconds", type=click.FloatRange(0, 1e9), default=_DEFAULT.seconds, help="Time budget."
)
@click.option(
    "--memory-mb",
    type=click.IntRange(16, 1 << 24),
    default=_DEFAULT.memory_mb,
    help="Memory budget.",
)
@click.option(
    "--threads", type=click.IntRange(1, 64), default=_DEFAULT.threads, help="Cores to use."
)
@click.option("--optimal", type=click.Choice(["moves", "pushes"]), help="Prove the route shortest.")
@click.option("--seed", default=0, help="The simulator's seed.")
@json_flag
def command(
    level: str,
    seconds: float,
    memory_mb: int,
    threads: int,
    optimal: Measure | None,
    seed: int,
    as_json: bool,
) -> None:
    """Search for a route through LEVEL: a file, or a name like snowman:starter/01."""
    from tqdm import tqdm

    check_seed(seed)
    spec, loaded = registry.find_level(level)
    for warning in loaded.warnings:
        click.echo(f"warning: {warning}", err=True)
    budget = Budget(seconds=seconds, memory_mb=memory_mb, threads=threads)
    with tqdm(unit=" states", unit_scale=True, delay=1, leave=False, disable=None) as bar:

        def progress(states: int) -> None:
            bar.update(states - bar.n)

        solution = spec.solve(loaded.new_game(seed), optimal, budget, progress)
    finish_with(SolveReport.of(solution, spec.moves), as_json)
