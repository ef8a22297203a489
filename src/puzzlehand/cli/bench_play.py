"""The playing half of `puzzlehand bench`: where trials are played, and what is shown meanwhile."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import click
import msgspec
from tqdm import tqdm

from puzzlehand.bench.agents.clients import RECIPES
from puzzlehand.bench.agents.preparing import described, is_program, require_playable
from puzzlehand.bench.agents.recorder import LOG_NAME
from puzzlehand.bench.assignment import Assignment, Patience
from puzzlehand.bench.playing import play_to_the_end
from puzzlehand.bench.playthrough import Playthrough
from puzzlehand.bench.runner import Play, Runner, unscored_trials
from puzzlehand.cli import terminal
from puzzlehand.core.errors import Error, Refusal
from puzzlehand.core.report import printable
from puzzlehand.runs.plan import LAST_PORT, Agent, Plan
from puzzlehand.runs.score import FAILURES
from puzzlehand.runs.trials import TrialScore

MOST_JOBS = 256


class PlayOptions(msgspec.Struct, frozen=True):
    """Those that are not fixed when a bench begins."""

    jobs: int | None
    dask: str | None
    max_cost: float | None
    patience: Patience


class _Stopped(Error):
    exit_code = 130


@contextmanager
def open_workers(home: Path, options: PlayOptions, agent: Agent) -> Iterator["Workers"]:
    _refuse_misfits(agent, options)
    if options.dask is None:
        yield Workers(home, options, agent, None, options.jobs or 1)
        return
    from puzzlehand.core.executors import dask_cluster

    with dask_cluster(options.dask) as (executor, threads):
        yield Workers(home, options, agent, executor, options.jobs or min(threads or 1, MOST_JOBS))


class Workers:
    """This machine, or a Dask cluster."""

    def __init__(
        self, home: Path, options: PlayOptions, agent: Agent, cluster: Executor | None, jobs: int
    ) -> None:
        self._home, self._options, self._cluster, self._jobs = home, options, cluster, jobs
        if agent.http and agent.http.port + self._jobs - 1 > LAST_PORT:
            raise Refusal(
                f"{self._jobs} jobs from port {agent.http.port} need ports beyond {LAST_PORT}. "
                "Nothing was played; give a lower --http, or 0 for free ports."
            )

    def describe(self, agent: Agent) -> tuple[Agent, list[str]]:
        if self._cluster is None:
            return described(agent)
        from puzzlehand.bench.cluster import describe_on_worker

        return self._cluster.submit(describe_on_worker, agent).result()

    def play(self, plan: Plan, agent: Agent) -> None:
        """`agent` is the plan's, with what the plan does not hold."""
        if self._cluster is None:
            require_playable(agent)
        go_on = f"Scored trials are kept; go on with: puzzlehand bench --resume {plan.bench_id}"
        go_on += " --agent-command COMMAND" if agent.command != plan.agent.command else ""
        try:
            halt = self._run(plan, agent)
        except KeyboardInterrupt:
            raise _Stopped(f"Interrupted. {go_on}") from None
        except Error as error:
            raise Error(f"{error}\n{go_on}") from None
        if halt and unscored_trials(self._home, plan):
            click.echo(f"Stopped early. {printable(halt)}\n{go_on}", err=True)

    def _run(self, plan: Plan, agent: Agent) -> str | None:
        home, options, is_human = self._home, self._options, agent.kind == "human"
        terms = Assignment(
            agent=agent,
            pack=plan.pack,
            runs=str(home / "runs"),
            patience=options.patience,
            max_cost=plan.max_cost,
        )
        total = len(plan.header.levels) * plan.repeats_in(home / "runs")
        done = total - len(unscored_trials(home, plan))
        bar = tqdm(desc=plan.bench_id, total=total, initial=done, unit="trial", disable=is_human)

        def tell(line: str) -> None:
            bar.write(printable(line), file=sys.stderr)

        def on_trial(trial: TrialScore) -> None:
            if trial.status in FAILURES:
                log = home / "runs" / trial.run_id / LOG_NAME
                see = f"; see {log}" if log.exists() else ""
                tell(f"{trial.run_id}: {trial.status}, {trial.detail}{see}")
            bar.update()

        with bar, ExitStack() as cleanup:
            if is_human:
                cleanup.enter_context(terminal.taken_over())
            return Runner(home, plan, terms, self._player(agent, tell), on_trial).run(self._jobs)

    def _player(self, agent: Agent, tell: Callable[[str], None]) -> Play:
        if agent.kind == "human":
            from puzzlehand.cli.human import Human

            return Human(self._home)
        if self._cluster is not None:
            from puzzlehand.bench.cluster import play_on_cluster

            return partial(play_on_cluster, self._cluster, self._home, tell)

        def play_here(assignment: Assignment, stop: threading.Event) -> None:
            play_to_the_end(Playthrough(assignment, self._home, stop, tell))

        return play_here


def _refuse_misfits(agent: Agent, options: PlayOptions) -> None:
    kind, recipe = agent.kind, RECIPES.get(agent.kind)
    if kind == "inspect":
        raise Refusal("Inspect began this bench. Nothing was played; use inspect eval-retry.")
    if agent.http and not is_program(agent):
        raise click.UsageError(f"The {kind} agent is built in, so --http has no use.")
    if options.max_cost and not (recipe.gives_cost if recipe else is_program(agent)):
        raise click.UsageError(f"The {kind} agent reports no cost, so --max-cost cannot be kept.")
    if kind == "human" and (options.dask is not None or (options.jobs or 1) > 1):
        raise click.UsageError("A person plays one level at a time, here: drop --jobs and --dask.")
    if kind == "human" and not terminal.is_interactive():
        raise Refusal(
            "--agent human needs a terminal, and its input or output is not one. Nothing was "
            "played; run it in a terminal, and get JSON afterwards with --resume ID --json."
        )
