"""Goals told as plans, and the warnings that go with a position."""

from collections.abc import Sequence

import msgspec

from puzzlehand.baba.analysis.guesses import Goal
from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.meanings import MEANINGS

_RISKY = ("defeat", "sink", "hot", "move", "shift", "tele", "float", "weak", "pull", "swap", "fall")


class Hypothesis(msgspec.Struct, kw_only=True):
    score: int
    title: str
    target_rules: list[str]
    why: str
    risk: str
    goal: Goal


def hypotheses_of(survey: Survey, goals: Sequence[Goal]) -> list[Hypothesis]:
    return [
        Hypothesis(
            score=goal.score,
            title=_title(survey, goal),
            target_rules=_target_rules(survey, goal),
            why=f"{goal.why} ({goal.evidence})",
            risk=goal.risk,
            goal=goal,
        )
        for goal in goals
    ]


def _title(survey: Survey, goal: Goal) -> str:
    if (rule := goal.added) is None:
        if goal.removed:
            return f"break rule: remove {goal.removed.text}"
        return "direct win: keep the rules" if goal.kind == "no_rule_change" else "nothing to try"
    becomes = {it.effect for it in survey.active.values() if it.subject == rule.effect}
    is_prize = any(unit.rule_name == rule.subject for unit in survey.terrain.having("win"))
    if is_prize and rule.effect in ("move", "push"):
        return f"animate win object: {rule.text}"
    if "you" in {rule.effect, *becomes}:
        return f"control shift: {rule.text}"
    return f"{'direct win' if 'win' in {rule.effect, *becomes} else 'breakout'}: {rule.text}"


def _target_rules(survey: Survey, goal: Goal) -> list[str]:
    if goal.added is None:
        return [f"not: {goal.removed.text}"] if goal.removed else []
    partner = {"open": "shut", "shut": "open"}.get(goal.added.effect)
    needs_partner = partner and not survey.terrain.having(partner)
    return [goal.added.text, *([f"<another noun> is {partner}"] if needs_partner else [])]


def mechanic_warnings(survey: Survey) -> list[str]:
    return [f"{rule.text}: {MEANINGS[rule.effect]}" for rule in survey.effects.written(_RISKY)]
