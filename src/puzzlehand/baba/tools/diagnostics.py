"""Tools that describe the space: what encloses the actor, and which wall to open."""

from typing import Annotated

import msgspec

from puzzlehand.baba.analysis import spatial
from puzzlehand.baba.analysis.breakout import BreakoutTarget, rank_targets, search_setups
from puzzlehand.baba.analysis.locks import touched_edges
from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.tools.position import BabaCall, StateArguments, find_position
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import OBSTACLES
from puzzlehand.core.errors import Refusal
from puzzlehand.core.report import Report, capped, flag, lines, pairs, section
from puzzlehand.core.settings import Assist
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.guards import pass_loop_guard
from puzzlehand.tools.routes import may_have_routes, require_routes
from puzzlehand.tools.spelling import spell_arguments

Actor = Annotated[str, arg("Default: what is YOU.", rare=True)]

_MOST_SETUP_STATES = 250_000
_RULES_OF_THUMB = (
    "locked, unreachable and stand_reachable=false are proved for the present rules only",
    "needs_break_first is true only where that is proved; a candidate may be needed anyway",
    "maybe means that no free walk leads there, though a push might",
)


def _cells(cells: list[Cell]) -> str:
    return ",".join(f"({x},{y})" for x, y in cells) or "<none>"


def _words(words: list[str] | tuple[str, ...]) -> str:
    return ",".join(words) or "<none>"


class SpatialArguments(StateArguments, kw_only=True):
    actor: Actor = ""
    unit: Annotated[list[str], arg("Units to examine. Default: words on an edge.")] = []
    all_boundary_units: Annotated[bool, arg("Objects on an edge too.", rare=True)] = False
    limit: Annotated[int, arg("The most units examined; 0 for all.", rare=True)] = 20


class SpatialReport(Report, kw_only=True):
    level: str
    actor_enclosure: spatial.Enclosure
    boundary_push_limits: list[spatial.PushLimits]
    boundary_push_limits_remaining: int
    rules_of_thumb: tuple[str, ...] = _RULES_OF_THUMB

    def text(self) -> str:
        limits = [line for each in self.boundary_push_limits for line in _limit_lines(each)]
        return lines(
            [
                pairs(level=self.level),
                section("Actor enclosure", _enclosure_lines(self.actor_enclosure)),
                section("Boundary push limits", limits, self.boundary_push_limits_remaining),
                section("rules_of_thumb", self.rules_of_thumb),
            ]
        )


def _enclosure_lines(found: spatial.Enclosure) -> list[str]:
    return [
        pairs(actor=_words(found.actor), positions=_cells(found.positions)),
        f"reachable={found.reachable}/{found.passable} "
        + pairs(unreachable_passable=found.unreachable_passable),
        pairs(enclosed_by_stop=flag(found.enclosed_by_stop)),
        pairs(needs_break_first=flag(found.needs_break_first)),
        "break_first_candidates:" + ("" if found.break_first_candidates else " <none>"),
        *(
            f"  {it.rule}: {pairs(gain=it.gain, frontier=it.frontier)} "
            + pairs(stop_coords=_cells(it.stop_coords), action_check_expect=it.action_check_expect)
            for it in found.break_first_candidates
        ),
    ]


def _limit_lines(limits: spatial.PushLimits) -> list[str]:
    head = pairs(
        boundary=limits.boundary,
        locks=",".join(limits.locks) or "<none proved>",
        pushable=flag(limits.pushable),
        geometric_push_dirs=_words(limits.geometric_push_dirs),
        actual_push_dirs=_words(limits.actual_push_dirs),
    )
    return [
        f"{limits.unit}@{_cells([limits.cell])} {head}",
        *(
            f"  {it.direction}: "
            + pairs(stand=_cells([it.stand]), stand_reachable=it.stand_reachable)
            + f" {pairs(tail=_cells([it.tail]), tail_ok=flag(it.tail_ok))}"
            + f" blocked_by={it.blocked_by or '<none>'}"
            for it in limits.directions
        ),
    ]


@tool(assist=Assist.GUIDED, read_only=True)
def spatial_diagnostics(call: BabaCall, args: SpatialArguments) -> SpatialReport:
    """Show what encloses you, and which ways words on an edge can be pushed."""
    level, survey = survey_position(call, args, args.actor, guard="suggest")
    named = {name.strip().lower() for text in args.unit for name in text.split(",")}
    units = [
        unit
        for unit in survey.board.units
        if (
            named & {unit.name, unit.label}
            if named
            else any(touched_edges(survey.board, unit)) and (unit.word or args.all_boundary_units)
        )
    ]
    if absent := named - {name for unit in units for name in (unit.name, unit.label)}:
        call.notices.append(
            f"No unit here is {min(absent)[:40]!r}. A word is named like text_rock."
        )
    shown, cut = capped(units, args.limit)
    enclosure = spatial.enclosure(survey)
    for each in enclosure.break_first_candidates:
        each.action_check_expect = spell_check(call, {"expect_rule_removed": [each.rule]})
    return SpatialReport(
        level=level,
        actor_enclosure=enclosure,
        boundary_push_limits=[spatial.push_limits(survey, unit) for unit in shown],
        boundary_push_limits_remaining=cut,
    )


class BreakoutArguments(StateArguments, kw_only=True):
    subject: Annotated[str, arg("Only objects of this name.")] = ""
    only_active_shut: Annotated[bool, arg("Only objects that are SHUT now.", rare=True)] = False
    top: Annotated[int, arg("The most targets listed; 0 for all.", rare=True)] = 10
    setup_search: Annotated[bool, arg("Search for the rule that each needs.", rare=True)] = False
    setup_candidates: Annotated[int, arg("How many targets to search for.", rare=True)] = 8
    setup_max_states: Annotated[
        int, arg("The budget of each search, up to 250,000.", rare=True)
    ] = 5000


class BreakoutReport(Report, kw_only=True):
    level: str
    you: list[str]
    forbidden_actor_moves: list[str]
    breakout_targets: list[BreakoutTarget]
    breakout_targets_remaining: int

    def text(self) -> str:
        rows = [
            f"{rank}. score={it.score} {it.unit.label}@({it.unit.x},{it.unit.y}) "
            + _target_facts(it)
            for rank, it in enumerate(self.breakout_targets, start=1)
        ]
        return lines(
            [
                pairs(level=self.level),
                pairs(you=self.you),
                pairs(forbidden_actor_moves=self.forbidden_actor_moves),
                section("breakout_targets", rows, self.breakout_targets_remaining),
            ]
        )


def _target_facts(target: BreakoutTarget) -> str:
    facts = msgspec.structs.asdict(target)
    del facts["score"], facts["unit"]
    shown = {key: flag(it) if isinstance(it, bool) else it for key, it in facts.items()}
    return pairs(**shown | {"collision": _cells([target.collision])})


@tool(assist=Assist.GUIDED, read_only=True)
def rank_breakout_targets(call: BabaCall, args: BreakoutArguments) -> BreakoutReport:
    """Rank the STOP objects worth destroying with OPEN and SHUT."""
    if args.setup_search:
        require_routes(call, "setup_search")
    level, survey = survey_position(call, args)
    targets = rank_targets(survey, args.subject.strip().lower(), args.only_active_shut)
    if args.setup_search:
        searched = targets[: args.setup_candidates]
        search_setups(survey, searched, min(args.setup_max_states, _MOST_SETUP_STATES))
        targets[: len(searched)] = sorted(searched, key=lambda target: -target.score)
    shown, cut = capped(targets, args.top)
    for each in shown:
        each.action_check_expect = spell_check(call, {"expect_disappeared": [each.unit.label]})
    terrain = survey.terrain
    deadly = {(unit.name, terrain.hindrance(unit)) for unit in survey.board.units}
    return BreakoutReport(
        level=level,
        you=terrain.actor_names,
        forbidden_actor_moves=sorted(
            f"{name}:{why}" for name, why in deadly if why and why not in OBSTACLES
        ),
        breakout_targets=shown,
        breakout_targets_remaining=cut,
    )


def spell_check(call: BabaCall, arguments: dict[str, object]) -> str:
    return spell_arguments(call, "check_moves", arguments) if arguments else "<none>"


def survey_position(
    call: BabaCall, args: StateArguments, actor: str = "", *, guard: str | None = None
) -> tuple[str, Survey]:
    """The level's name and a survey of the position, spending that kind of look."""
    position = find_position(call, args)
    survey = Survey(
        position.board,
        position.properties(),
        position.game,
        actor.strip().lower(),
        tells_routes=may_have_routes(call),
    )
    if actor and not survey.terrain.actors:
        names = ", ".join(sorted({unit.rule_name for unit in position.board.units}))
        raise Refusal(f"There is no {actor[:40]!r} on the board. Give one of: {names}.")
    if guard and position.game:
        pass_loop_guard(call, guard, ignore=args.ignore_loop_guard)
    return f"{position.meta.world}/{position.meta.level}", survey
