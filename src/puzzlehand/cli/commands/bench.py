import math
import os
from pathlib import Path
from typing import Any

import click
import msgspec

from puzzlehand import registry
from puzzlehand.bench import planning
from puzzlehand.bench.agents.baselines import BASELINES
from puzzlehand.bench.agents.clients import RECIPES
from puzzlehand.bench.agents.preparing import is_program
from puzzlehand.bench.assignment import Patience
from puzzlehand.bench.redaction import MASK, command_without_keys
from puzzlehand.bench.report import plan_options
from puzzlehand.bench.runner import unscored_trials
from puzzlehand.bench.verdict import verify_bench
from puzzlehand.cli.bench_play import MOST_JOBS, PlayOptions, open_workers
from puzzlehand.cli.http_options import http_options, take_address
from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.core.errors import Refusal
from puzzlehand.core.files import user_path
from puzzlehand.core.report import printable
from puzzlehand.core.settings import Assist, find_home, load_settings
from puzzlehand.runs.events import Header
from puzzlehand.runs.plan import MAX_REPEATS, Address, Agent, Plan

_USUAL = Patience()
_USUAL_ASSIST = {"solver": Assist.SOLVER, "human": Assist.BARE}


class _Amount(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        amount = super().convert(value, param, ctx)
        return self.fail("nan is not a number.", param, ctx) if math.isnan(amount) else amount


_POSITIVE = _Amount(0, planning.LARGEST_LIMIT, min_open=True)


@click.command("bench")
@click.option("--game", help="baba or snowman.  [default: baba]")
@click.option("--pack", help="A built-in pack or a folder of levels.  [default: starter]")
@click.option("--levels", metavar="IDS", help="Only these levels of the pack, such as 01,02.")
@click.option("--assist", help="bare, guided or solver.  [default: the game's; for solver, solver]")
@click.option(
    "--agent",
    type=click.Choice([*BASELINES, *RECIPES, "command", "human"]),
    help="Who plays.  [default: solver]",
)
@click.option(
    "--agent-command",
    metavar="COMMAND",
    help="Any program, run once a level with no shell. It gets the prompt on stdin; the arguments "
    "{prompt}, {prompt_file}, {mcp_config} and {mcp_url} are filled in.",
)
@click.option("--model", help="Passed to the client; for a command or a person, just a label.")
@click.option("--effort", help="Reasoning effort, in the client's words; for a command, a label.")
@click.option(
    "--one-sitting",
    is_flag=True,
    default=None,
    help="One agent plays the levels in order, and keeps its context.",
)
@click.option(
    "--campaign",
    is_flag=True,
    default=None,
    help="Play the pack as a world, in one sitting. The limits are then for the whole run, and by "
    "default a level's for each win.  [default pack: isles]",
)
@click.option("--campaign-save", metavar="FILE", help="A real save for the campaign to start from.")
@click.option(
    "--unsealed",
    is_flag=True,
    default=None,
    help="Run the agent's program with no sandbox. Its score is ranked apart.",
)
@click.option(
    "--stop-early",
    is_flag=True,
    default=None,
    help="On a ladder, skip the levels above two failed rungs.",
)
@click.option(
    "--max-steps",
    type=click.IntRange(1, planning.LARGEST_LIMIT),
    help=f"Steps allowed on a level.  [default: {planning.DEFAULT_MAX_STEPS}]",
)
@click.option(
    "--max-seconds",
    type=_POSITIVE,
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
@click.option(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    help="Trials played at once.  [default: 1; with --dask, the cluster's threads]",
)
@click.option("--dask", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
@click.option(
    "--max-cost",
    type=_Amount(0, min_open=True),
    metavar="DOLLARS",
    help="Stop once the whole bench has cost this much. It holds on --resume; inf lifts it.",
)
@click.option(
    "--connect-seconds",
    type=_POSITIVE,
    default=_USUAL.connect_seconds,
    show_default=True,
    help="Time that an agent's program has to reach the server.",
)
@click.option(
    "--retries",
    type=click.IntRange(0, 100),
    default=_USUAL.retries,
    show_default=True,
    help="Further starts of an agent after a crash or a provider's error.",
)
@click.option(
    "--retry-seconds",
    type=_Amount(0, 3600),
    default=_USUAL.retry_seconds,
    show_default=True,
    help="The pause before the first retry. Each is four times the last.",
)
@http_options("Serve each trial from here, on PORT and up (0: any), and give the agent only a URL.")
@json_flag
@click.option("--csv", "as_csv", is_flag=True, help="Answer in CSV.")
def command(
    name: str | None, resume: str | None, as_json: bool, as_csv: bool, **flags: Any
) -> None:
    """Have an agent play a pack on the simulator, and print its verified scorecard."""
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    address = take_address(flags)
    patience = Patience(*(flags.pop(key) for key in Patience.__struct_fields__))
    options = PlayOptions(flags.pop("jobs"), flags.pop("dask"), flags.pop("max_cost"), patience)
    given = {key: value for key, value in flags.items() if value is not None}
    home = find_home()
    if resume is None:
        plan = _begin(home, name, given, address, options)
    else:
        plan = planning.find_plan(home, resume or name)
        plan = _resume(home, plan, given | ({"name": name} if name else {}), address, options)
    notices: list[str] = []
    report = verify_bench(registry.find_game(plan.header.game), home, plan, notices)
    _tell(notices)
    if as_csv:
        click.echo(report.csv(), nl=False)
        click.get_current_context().exit(report.exit_status())
    finish_with(report, as_json)


def _begin(
    home: Path,
    name: str | None,
    given: dict[str, Any],
    address: Address | None,
    options: PlayOptions,
) -> Plan:
    agent = _agent(given, address)
    draft = _draft(given, agent)
    draft = planning.with_max_cost(draft, options.max_cost)
    if draft.header.campaign:
        agent = msgspec.structs.replace(agent, one_sitting=False)  # it is one trial
    _refuse_a_cluster(draft, options)
    with open_workers(home, options, agent) as workers:
        agent, notices = workers.describe(agent)
        _tell(notices)
        command = agent.command and command_without_keys(agent.command)
        stored = msgspec.structs.replace(agent, command=command)
        plan = planning.begin_bench(home, msgspec.structs.replace(draft, agent=stored), name)
        workers.play(plan, agent)
    return plan


def _resume(
    home: Path, plan: Plan, given: dict[str, Any], address: Address | None, options: PlayOptions
) -> Plan:
    spec = registry.find_game(plan.header.game)
    pack, repeats = given.pop("pack", None), given.pop("repeats", None)
    _refuse_changes(plan, given)
    _refuse_a_cluster(plan, options)
    if plan.copy_of and (repeats or unscored_trials(home, plan)):
        raise Refusal(
            f"{plan.bench_id} is a copy of {', '.join(plan.copy_of)}. Nothing was played; go on "
            f"with the original, or see the scorecard with: puzzlehand verify {plan.bench_id}"
        )
    plan = planning.amend_plan(spec, home, plan, pack, repeats, options.max_cost)
    if unscored := unscored_trials(home, plan):
        plan = planning.with_playable_levels(spec, home, plan, {index for index, _ in unscored})
        command = given.get("agent_command", plan.agent.command)
        if command and MASK in command:
            raise Refusal(
                f"The command of {plan.bench_id} held a key, which was not stored. Nothing was "
                "played; give the whole --agent-command again."
            )
        agent = msgspec.structs.replace(
            plan.agent, command=command, http=address or plan.agent.http
        )
        with open_workers(home, options, agent) as workers:
            workers.play(plan, agent)
    return plan


def _draft(given: dict[str, Any], agent: Agent) -> Plan:
    spec = registry.find_game(given.get("game", "baba"))
    flags = {key: given.get(key) for key in ("pack", "assist", "seed", "campaign", "campaign_save")}
    if usual := _USUAL_ASSIST.get(agent.kind):
        flags["assist"] = flags["assist"] or os.environ.get("PUZZLEHAND_ASSIST") or usual
    settings = load_settings(spec.name, flags)
    if agent.kind == "solver" and settings.assist is not Assist.SOLVER:
        raise Refusal(
            f"The solver agent searches whole levels, which assist={settings.assist} forbids. "
            "Nothing was played; give --assist solver, or another --agent."
        )
    notices = []
    if settings.backend == "live":
        notices.append("Your settings say backend=live, but a bench always plays on the simulator.")
    names = ("max_steps", "max_seconds", "repeats", "stop_early")
    limits = {key: given[key] for key in names if key in given}
    levels = planning.level_ids(given["levels"]) if "levels" in given else None
    draft = planning.draft_plan(spec, settings, agent, notices, levels=levels, **limits)
    _tell(notices)
    return draft


def _agent(given: dict[str, Any], address: Address | None) -> Agent:
    line = given.get("agent_command")
    kind = given.get("agent", "solver" if line is None else "command")
    if (kind == "command") != (line is not None):
        raise click.UsageError("--agent-command goes with --agent command, and with no other.")
    agent = Agent(
        kind,
        given.get("model") and " ".join(given["model"].splitlines()),
        line,
        line and str(Path.cwd()),
        address,
        sealed=False if "unsealed" in given else True if kind == "human" else None,
        effort=given.get("effort"),
        one_sitting="one_sitting" in given,
    )
    fits = {
        "model": kind not in BASELINES,
        "effort": RECIPES[kind].takes_effort if kind in RECIPES else kind == "command",
        "unsealed": is_program(agent),
    }
    if misfit := next((key for key in fits if key in given and not fits[key]), None):
        raise click.UsageError(f"The {kind} agent takes no --{misfit}.")
    if agent.one_sitting and "stop_early" in given:
        raise click.UsageError("In one sitting it is the agent that stops, so drop --stop-early.")
    return agent


def _refuse_changes(plan: Plan, given: dict[str, Any]) -> None:
    fixed = plan_options(plan) | {"name": plan.bench_id}
    for key, value in given.items():
        if key == "agent_command" and value != fixed[key]:
            value = command_without_keys(value)
        if key == "campaign_save":
            value = str(user_path(value).resolve())
        same = _names_all(value, plan.header) if key == "levels" else fixed[key] == value
        if not same:
            held = f"the default {key}" if fixed[key] is None else f"{key}={fixed[key]}"
            raise Refusal(
                f"{plan.bench_id} is fixed to {held}, not {value}. Nothing was "
                "played; drop that option, or drop --resume to start another bench."
            )


def _refuse_a_cluster(plan: Plan, options: PlayOptions) -> None:
    if plan.header.campaign and options.dask:
        raise Refusal("A campaign is played on this machine. Nothing was played; drop --dask.")


def _names_all(comma_list: str, header: Header) -> bool:
    try:
        return planning.chosen_levels(header, planning.level_ids(comma_list)) == header.levels
    except Refusal:
        return False


def _tell(notices: list[str]) -> None:
    for notice in dict.fromkeys(notices):
        click.echo(f"notice: {printable(notice)}", err=True)
