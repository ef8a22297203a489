import os
import sys
from pathlib import Path
from typing import Any

import click
import msgspec

from puzzlehand import registry
from puzzlehand.bench import planning
from puzzlehand.bench.agents.baselines import play_random, play_solver
from puzzlehand.bench.agents.command import DEFAULT_CONNECT_SECONDS, LOG_NAME, CommandAgent
from puzzlehand.bench.agents.invocations import RECIPES
from puzzlehand.bench.report import plan_options
from puzzlehand.bench.runner import Player, play_bench, unfinished_trials
from puzzlehand.bench.verdict import verify_bench
from puzzlehand.cli.http_options import http_options, take_address
from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.core.errors import Error, Refusal
from puzzlehand.core.report import printable
from puzzlehand.core.settings import Assist, find_home, load_settings
from puzzlehand.runs.events import Header
from puzzlehand.runs.plan import MAX_REPEATS, Address, Agent, Plan
from puzzlehand.runs.trials import FAILURES, TrialScore

_BASELINES: dict[str, Player] = {"solver": play_solver, "random": play_random}
_SECONDS = click.FloatRange(0, planning.LARGEST_LIMIT, min_open=True)


@click.command("bench")
@click.option("--game", help="baba or snowman.  [default: baba]")
@click.option("--pack", help="A built-in pack or a folder of levels.  [default: starter]")
@click.option("--levels", metavar="IDS", help="Only these levels of the pack, such as 01,02.")
@click.option("--assist", help="bare, guided or solver.  [default: the game's; for solver, solver]")
@click.option(
    "--agent",
    type=click.Choice([*_BASELINES, *RECIPES, "command"]),
    help="Who plays.  [default: solver]",
)
@click.option(
    "--agent-command",
    metavar="COMMAND",
    help="Any program, run once a level with no shell. It gets the prompt on stdin; the arguments "
    "{prompt}, {prompt_file}, {mcp_config} and {mcp_url} are filled in.",
)
@click.option("--model", help="Passed to claude, codex or opencode; for a command, just a label.")
@click.option(
    "--max-steps",
    type=click.IntRange(1, planning.LARGEST_LIMIT),
    help=f"Steps allowed on a level.  [default: {planning.DEFAULT_MAX_STEPS}]",
)
@click.option(
    "--max-seconds",
    type=_SECONDS,
    help=f"Time allowed on a level.  [default: {planning.DEFAULT_MAX_SECONDS:g}]",
)
@click.option("--repeats", type=click.IntRange(1, MAX_REPEATS), help="Trials of each level.")
@click.option("--seed", type=int, help="For the simulator and the random agent.  [default: 0]")
@click.option("--name", help="The bench's id.  [default: the next number]")
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[ID]",
    help="Finish this bench, or the latest, and print its scorecard.",
)
@click.option("--jobs", type=click.IntRange(1, 256), default=1, help="Trials played at once.")
@click.option(
    "--connect-seconds",
    type=_SECONDS,
    default=DEFAULT_CONNECT_SECONDS,
    show_default=True,
    help="Time that an agent's program has to reach the server.",
)
@http_options("Serve each trial from here, on PORT and up (0: any), and give the agent only a URL.")
@json_flag
@click.option("--csv", "as_csv", is_flag=True, help="Answer in CSV.")
def command(
    name: str | None,
    resume: str | None,
    jobs: int,
    connect_seconds: float,
    as_json: bool,
    as_csv: bool,
    **flags: Any,
) -> None:
    """Have an agent play a pack on the simulator, and print its verified scorecard."""
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    address = take_address(flags)
    given = {key: value for key, value in flags.items() if value is not None}
    home = find_home()
    if resume is None:
        draft = _draft(given, _agent(given, address))
        player = _player(draft.agent, connect_seconds, jobs)
        plan = planning.begin_bench(home, draft, name)
        _play(home, plan, player, jobs)
    else:
        plan = planning.find_plan(home, resume or name)
        spec = registry.find_game(plan.header.game)
        pack, repeats = given.pop("pack", None), given.pop("repeats", None)
        _refuse_changes(plan, given | ({"name": name} if name else {}))
        plan = planning.amend_plan(spec, home, plan, pack, repeats)
        if unfinished := unfinished_trials(home, plan):
            planning.require_levels(spec, plan, {index for index, _ in unfinished})
            agent = msgspec.structs.replace(plan.agent, http=address or plan.agent.http)
            _play(home, plan, _player(agent, connect_seconds, jobs), jobs)
    notices: list[str] = []
    report = verify_bench(registry.find_game(plan.header.game), home, plan, notices)
    _tell(notices)
    if as_csv:
        click.echo(report.csv(), nl=False)
        click.get_current_context().exit(report.exit_status())
    finish_with(report, as_json)


def _draft(given: dict[str, Any], agent: Agent) -> Plan:
    spec = registry.find_game(given.get("game", "baba"))
    flags = {key: given.get(key) for key in ("pack", "assist", "seed")}
    if agent.kind == "solver":
        flags["assist"] = flags["assist"] or os.environ.get("PUZZLEHAND_ASSIST") or Assist.SOLVER
    settings = load_settings(spec.name, flags)
    if agent.kind == "solver" and settings.assist is not Assist.SOLVER:
        raise Refusal(
            f"The solver agent searches whole levels, which assist={settings.assist} forbids. "
            "Nothing was played; give --assist solver, or another --agent."
        )
    notices = []
    if settings.backend == "live":
        notices.append("Your settings say backend=live, but a bench always plays on the simulator.")
    limits = {key: given[key] for key in ("max_steps", "max_seconds", "repeats") if key in given}
    levels = planning.level_ids(given["levels"]) if "levels" in given else None
    draft = planning.draft_plan(spec, settings, agent, notices, levels=levels, **limits)
    _tell(notices)
    return draft


def _agent(given: dict[str, Any], address: Address | None) -> Agent:
    line = given.get("agent_command")
    kind = given.get("agent", "solver" if line is None else "command")
    if (kind == "command") != (line is not None):
        raise click.UsageError("--agent-command goes with --agent command, and with no other.")
    if kind in _BASELINES and "model" in given:
        raise click.UsageError(f"The {kind} agent takes no --model.")
    return Agent(kind, given.get("model"), line, line and str(Path.cwd()), address)


def _player(agent: Agent, connect_seconds: float, jobs: int) -> Player:
    if agent.kind == "inspect":
        raise Refusal("Inspect began this bench. Nothing was played; run inspect eval again.")
    if agent.kind not in _BASELINES:
        return CommandAgent(agent, connect_seconds, jobs)
    if agent.http:
        raise click.UsageError(f"The {agent.kind} agent is built in, so --http has no use.")
    return _BASELINES[agent.kind]


def _refuse_changes(plan: Plan, given: dict[str, Any]) -> None:
    fixed = plan_options(plan) | {"name": plan.bench_id}
    for key, value in given.items():
        same = _names_all(value, plan.header) if key == "levels" else fixed[key] == value
        if not same:
            held = f"the default {key}" if fixed[key] is None else f"{key}={fixed[key]}"
            raise Refusal(
                f"{plan.bench_id} is fixed to {held}, not {value}. Nothing was "
                "played; drop that option, or drop --resume to start another bench."
            )


def _names_all(comma_list: str, header: Header) -> bool:
    try:
        return planning.chosen_levels(header, planning.level_ids(comma_list)) == header.levels
    except Refusal:
        return False


def _play(home: Path, plan: Plan, player: Player, jobs: int) -> None:
    from tqdm import tqdm

    total = len(plan.header.levels) * plan.repeats_in(home / "runs")
    done = total - len(unfinished_trials(home, plan))
    go_on = f"Finished trials are kept; go on with: puzzlehand bench --resume {plan.bench_id}"
    with tqdm(desc=plan.bench_id, total=total, initial=done, unit="trial") as bar:

        def on_trial(trial: TrialScore) -> None:
            if trial.status in FAILURES:
                log = home / "runs" / trial.run_id / LOG_NAME
                see = f"; see {log}" if log.exists() else ""
                bar.write(f"{trial.run_id}: {trial.status}, {trial.detail}{see}", file=sys.stderr)
            bar.update()

        try:
            play_bench(registry.find_game(plan.header.game), home, plan, player, jobs, on_trial)
        except KeyboardInterrupt:
            raise _Stopped(f"Interrupted. {go_on}") from None
        except Error as error:
            raise Error(f"{error}\n{go_on}") from None


class _Stopped(Error):
    exit_code = 130


def _tell(notices: list[str]) -> None:
    for notice in dict.fromkeys(notices):
        click.echo(f"notice: {printable(notice)}", err=True)
