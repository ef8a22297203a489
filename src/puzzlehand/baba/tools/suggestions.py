"""Tools that propose the next rule to make or break."""

from typing import Annotated

from puzzlehand.baba.analysis.goals import rank_goals, summary_of, wins_by_walking
from puzzlehand.baba.analysis.guesses import NO_RISK, Goal
from puzzlehand.baba.analysis.hypotheses import hypotheses_of, mechanic_warnings
from puzzlehand.baba.analysis.locks import edge_text_warnings
from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.tools.diagnostics import Actor, spell_check, survey_position
from puzzlehand.baba.tools.position import BabaCall, StateArguments
from puzzlehand.core.report import Report, capped, flag, lines, pairs, section
from puzzlehand.core.settings import Assist
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.routes import mark_searched
from puzzlehand.tools.spelling import spell_call

Facts = dict[str, object]
_SUPPRESSED = "search_next_suppressed"


class SuggestArguments(StateArguments, kw_only=True):
    top: Annotated[int, arg("How many; 0 for all.")] = 8
    show_search: Annotated[bool, arg("Give a search for the guesses too.", rare=True)] = False


class ScanArguments(SuggestArguments, kw_only=True):
    actor: Actor = ""


class _Suggestions(Report, kw_only=True):
    level: str
    edge_text_warnings: list[str]
    mechanic_warnings: list[str]
    summary: str | None
    candidates: list[Facts]
    candidates_remaining: int

    def _sections(self, title: str, headline: tuple[str, ...]) -> list[str | None]:
        rows = []
        for rank, facts in enumerate(self.candidates, start=1):
            said = ("score", _SUPPRESSED, *headline)
            rest = {key: it for key, it in facts.items() if key not in said and it != NO_RISK}
            rows.append(f"{rank}. score={facts['score']} {self._headline(facts)}")
            rows += [f"   {pairs(**{key: value})}" for key, value in rest.items()]
        return [
            section("edge_text_warnings", *capped(self.edge_text_warnings, 4))
            if self.edge_text_warnings
            else "edge_text_warnings: <none proved>",
            section("mechanic_warnings", *capped(self.mechanic_warnings, 10)),
            self.summary and pairs(summary=self.summary),
            section(title, rows, self.candidates_remaining),
        ]

    def _headline(self, facts: Facts) -> str:
        return str(facts.get("title") or pairs(kind=facts["kind"], delta=facts["delta"]))


def _fact_section(title: str, facts: Facts) -> str:
    shown = {key: flag(it) if isinstance(it, bool) else it for key, it in facts.items()}
    return section(title, [pairs(**{key: value}) for key, value in shown.items()])


class GoalScan(_Suggestions, kw_only=True):
    rule_status: Facts
    completion_probe: Facts

    def text(self) -> str:
        return lines(
            [
                pairs(level=self.level),
                _fact_section("rule_status", self.rule_status),
                _fact_section("completion_probe", self.completion_probe),
                *self._sections("rule_goal_candidates", ("kind", "delta")),
            ]
        )


class Hypotheses(_Suggestions, kw_only=True):
    signals: Facts

    def text(self) -> str:
        signals = _fact_section("signals", self.signals)
        return lines([pairs(level=self.level), signals, *self._sections("hypotheses", ("title",))])


@tool(assist=Assist.GUIDED, read_only=True)
def rule_goal_scan(call: BabaCall, args: ScanArguments) -> GoalScan:
    """Rank single rule changes by what they would open up, each with the check that confirms it."""
    level, survey = survey_position(call, args, args.actor, guard="suggest")
    goals, cut = capped(rank_goals(survey), args.top)
    keys = ("score", "kind", "delta", "why", "evidence", "risk")
    win_subjects = [rule.subject for rule in survey.active.values() if rule.effect == "win"]
    return GoalScan(
        level=level,
        rule_status={"active": sorted(survey.active), "loose_words": _loose_words(survey)},
        completion_probe={"actors": survey.terrain.actor_names, "win_subjects": win_subjects}
        | (_way_to_win(survey) if survey.tells_routes else {}),
        edge_text_warnings=list(map(str, edge_text_warnings(survey.effects))),
        mechanic_warnings=mechanic_warnings(survey),
        summary=summary_of(survey, goals),
        candidates=[
            {key: getattr(goal, key) for key in keys} | _calls(call, survey, goal, args.show_search)
            for goal in goals
        ],
        candidates_remaining=cut,
    )


@tool(assist=Assist.GUIDED, read_only=True)
def suggest_hypotheses(call: BabaCall, args: SuggestArguments) -> Hypotheses:
    """Suggest plans to test next, each with the check that confirms it."""
    level, survey = survey_position(call, args, guard="suggest")
    goals, cut = capped(rank_goals(survey), args.top)
    keys = ("score", "title", "target_rules", "why", "risk")
    terrain = survey.terrain
    return Hypotheses(
        level=level,
        signals={
            "you": terrain.actor_names,
            "win": sorted({unit.rule_name for unit in terrain.having("win")}),
            "walkable_cells": f"{len(terrain.walk)}/{len(terrain.free_cells())}",
            "loose_words": _loose_words(survey),
        },
        edge_text_warnings=list(map(str, edge_text_warnings(survey.effects))),
        mechanic_warnings=mechanic_warnings(survey),
        summary=summary_of(survey, goals),
        candidates=[
            {key: getattr(each, key) for key in keys}
            | _calls(call, survey, each.goal, args.show_search)
            for each in hypotheses_of(survey, goals)
        ],
        candidates_remaining=cut,
    )


def _way_to_win(survey: Survey) -> Facts:
    wins = list(wins_by_walking(survey))
    return {
        "reachable_win_objects": [f"{unit.name}@({unit.x},{unit.y})" for unit in wins],
        "completion_rule_ready": bool(wins),
    }


def _loose_words(survey: Survey) -> list[str]:
    in_rules = {
        unit.id
        for rule in survey.board.rules
        for unit in survey.effects.tiles_of(rule)
        if not rule.base
    }
    return sorted({it.word for it in survey.board.units if it.word and it.id not in in_rules})


def _calls(call: BabaCall, survey: Survey, goal: Goal, show_search: bool) -> Facts:
    """The check that confirms a goal, and the search that reaches it."""
    if "moves" in goal.check and survey.game:
        mark_searched(call, call.session.observe_board().place)
    check: Facts = {"action_check_expect": spell_check(call, goal.check)}
    if not (goal.search and survey.tells_routes):
        return check
    if not (goal.is_simulated or show_search):
        return check | {_SUPPRESSED: "it is a guess"}
    search = goal.search if goal.is_simulated else goal.search | {"any_text": True}
    return check | {"search_next": spell_call(call, "search_route", search)}
