"""Rule changes worth trying, ranked by what each would open up and how near its words are."""

from collections.abc import Iterator, Sequence
from itertools import product

import msgspec

from puzzlehand.baba.analysis.stuck import HAZARDS
from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.analysis.terrain import Terrain, cell_of
from puzzlehand.baba.board import Rule, Unit
from puzzlehand.core.actions import compact
from puzzlehand.core.moves import route_of

NO_RISK = "none seen"
_WORTH = {"win": 30, "you": 15, "shut": 10, "open": 10, "push": 8, "move": 5}
_WINS = 60
_DISPLACES = 20
_MOST_TRIED = 60
_MOST_SEARCHED = 12
_SEARCH_STATES = 2_000
_FULL_EFFORT_CELLS = 2_500
"""Over three times the largest official level. Each trial of a rule walks the whole board."""


class Goal(msgspec.Struct, kw_only=True):
    score: int
    kind: str
    delta: str
    why: str
    evidence: str
    risk: str = NO_RISK
    check: dict[str, object]
    """The arguments of check_moves that confirm it."""
    added: Rule | None = None
    removed: Rule | None = None


def rank_goals(survey: Survey) -> list[Goal]:
    if dead_end := _no_play(survey):
        return [dead_end]
    direct = [*walk_to_win(survey)] or [*_push_to_win(survey)]
    goals = [*direct, *_removals(survey), *_additions(survey)]
    goals.sort(key=lambda goal: -goal.score)
    for goal in goals[: _affordable(survey, _MOST_SEARCHED)]:
        _try_on_simulator(survey, goal)
    return sorted(goals, key=lambda goal: -goal.score)


def _no_play(survey: Survey) -> Goal | None:
    game = survey.game
    if game and game.level.is_passed_by(game.outcome):
        why, evidence = "Nothing is left to play: record_pass, then navigate_next.", "it is passed"
    elif game and game.outcome:
        why, evidence = "That is no pass: undo or restart.", f"the level ended by {game.outcome}"
    elif not survey.terrain.actors:
        why, evidence = "No unit answers to the keys: undo or restart.", "nothing is YOU"
    else:
        return None
    return Goal(
        score=0,
        kind="not_applicable",
        delta="none",
        why=why,
        evidence=evidence,
        check={},
    )


def _affordable(survey: Survey, trials: int) -> int:
    cells = survey.board.width * survey.board.height
    return min(trials, max(3, trials * _FULL_EFFORT_CELLS // cells))


def _try_on_simulator(survey: Survey, goal: Goal) -> None:
    if not (rule := goal.added or goal.removed):
        return
    found = survey.attempt(rule.text, "made" if goal.added else "broken", _SEARCH_STATES)
    if found.route is not None:
        goal.score += max(10, 30 - len(found.route) // 2) if survey.tells_routes else 20
        goal.evidence = _simulated(survey, len(found.route))
    elif found.status == "unsolvable":
        goal.score -= 200
        goal.evidence = "no play from here does it while something is YOU"


def _simulated(survey: Survey, moves: int) -> str:
    length = f" in {_counted(moves, 'move')}" if survey.tells_routes else ""
    return f"the simulator does it{length}"


def walk_to_win(survey: Survey) -> Iterator[Goal]:
    for target in survey.terrain.wins_in_reach()[:1]:
        route = survey.terrain.route_to(cell_of(target))
        if survey.game:
            trial = survey.game.clone()
            trial.play(route_of(route))
            if not trial.level.is_passed_by(trial.outcome):
                return
        goal = Goal(
            score=300,
            kind="no_rule_change",
            delta="none",
            why=f"{target.name} at {target.x},{target.y} is WIN, and the way is free.",
            evidence=_simulated(survey, len(route)) if survey.game else "not simulated",
            check={"expect_completion": True},
        )
        if survey.tells_routes:
            length = {"allow_long": True} if len(route) > 8 else {}
            goal.check = {"moves": compact(route), **goal.check, **length}
        yield goal


def _push_to_win(survey: Survey) -> Iterator[Goal]:
    """Without it, a level that needs no rule change gets only misleading advice."""
    if survey.terrain.having("win") and (route := survey.win_as_it_stands(_SEARCH_STATES)):
        yield Goal(
            score=200,
            kind="no_rule_change",
            delta="none",
            why="No free walk wins, but the present rules are enough: push things or time it.",
            evidence=_simulated(survey, len(route)),
            check={"expect_completion": True},
        )


def _removals(survey: Survey) -> Iterator[Goal]:
    can_win = bool(survey.terrain.having("win"))
    for rule in survey.effects.written({"stop", *HAZARDS}):
        if not (loose := survey.stuck.free(survey.effects.tiles_of(rule))):
            continue
        score, why = _payoff(survey, survey.supposing(removed={rule.text}))
        nearness, evidence = _nearness(survey, loose)
        yield Goal(
            score=score + nearness + (30 if can_win and rule.effect in HAZARDS else 10),
            kind="remove_rule",
            delta=f"- {rule.text}",
            why=why,
            evidence=evidence,
            risk=_shared_tiles(survey, rule),
            check={"expect_rule_removed": [rule.text]},
            removed=rule,
        )


def _additions(survey: Survey) -> Iterator[Goal]:
    rules = list(_spellable_rules(survey))
    words = {word for rule in rules for word in (rule.subject, rule.effect)}
    near = {
        word: _nearness(survey, survey.stuck.free(survey.tiles(word)) or survey.tiles(word))
        for word in words
    }
    spellable = []
    for rule in rules:
        (score, note), (other_score, other_note) = near[rule.subject], near[rule.effect]
        spellable.append((min(score, other_score), f"{note}; {other_note}", rule))
    spellable.sort(key=lambda entry: -entry[0] - _WORTH.get(entry[2].effect, 0))
    for nearness, evidence, rule in spellable[: _affordable(survey, _MOST_TRIED)]:
        replaced = _displaced_rule(survey, rule)
        gone = [replaced.text] if replaced else []
        score, why = _payoff(survey, _terrain_after(survey, rule, gone), rule)
        yield Goal(
            score=score
            + nearness
            - 2 * _gap(survey, rule)
            + _WORTH.get(rule.effect, 12)
            - _DISPLACES * len(gone),
            kind="replace_rule_subject" if replaced else "add_rule",
            delta=" ".join([f"+ {rule.text}", *(f"- {text}" for text in gone)]),
            why=why,
            evidence=evidence,
            risk=f"its only {rule.effect.upper()} is now in {gone[0]}" if gone else NO_RISK,
            check={"expect_rule_added": [rule.text]}
            | ({"expect_rule_removed": gone} if gone else {}),
            added=rule,
            removed=replaced,
        )


def _spellable_rules(survey: Survey) -> Iterator[Rule]:
    words = {unit.word for unit in survey.board.units if unit.word}
    if "is" not in words:
        return
    nouns = sorted(word for word in words if survey.objects(word))
    # Turning into what is YOU or WIN works even where none of that is on the board yet.
    prized = {rule.subject for rule in survey.active.values() if rule.effect in ("you", "win")}
    for noun in nouns:
        for effect in [*_WORTH, *sorted(prized - {noun})]:
            rule = Rule(noun, "is", effect)
            is_new = effect in words and rule.text not in survey.active
            if is_new and survey.stuck.can_line_up(rule.text.split()):
                yield rule


def _displaced_rule(survey: Survey, wanted: Rule) -> Rule | None:
    """The rule that holds the only tile of the wanted property."""
    users = [it for it in survey.active.values() if it.effect == wanted.effect and not it.base]
    return users[0] if users and len(survey.tiles(wanted.effect)) == 1 else None


def _terrain_after(survey: Survey, rule: Rule, gone: Sequence[str]) -> Terrain:
    if rule.effect in _WORTH:
        return survey.supposing(gone, [rule])
    inherited = [it for it in survey.active.values() if it.subject == rule.effect]
    lost = [it.text for it in survey.active.values() if it.subject == rule.subject]
    return survey.supposing(lost, [Rule(rule.subject, it.verb, it.effect) for it in inherited])


def _payoff(survey: Survey, after: Terrain, added: Rule | None = None) -> tuple[int, str]:
    if not after.actors:
        return -_WINS, "Nothing would be YOU."
    if (wins := after.wins_in_reach()) and not survey.terrain.wins_in_reach():
        return _WINS, f"{wins[0].name} at {wins[0].x},{wins[0].y} would be WIN and within a walk."
    if gain := len(after.walk.keys() - survey.terrain.walk.keys()):
        return min(25, 5 + gain // 4), f"{gain} more cells would be within a walk."
    if added:
        changed = _counted(len(survey.objects(added.subject)), "unit")
        return 0, f"It opens no cell at once, but changes {changed}."
    return -10, "It opens no cell at once."


def _nearness(survey: Survey, tiles: Sequence[Unit]) -> tuple[int, str]:
    """Of the nearest of these tiles. If all are out of reach, that all but rules a goal out."""
    walks = [
        (steps, it) for it in tiles if (steps := survey.terrain.steps_to_touch(it)) is not None
    ]
    if walks:
        steps, tile = min(walks, key=lambda walk: walk[0])
        note = f"{tile.name}@({tile.x},{tile.y}) is {_counted(steps, 'step')} away"
        return max(0, 10 - steps // 3), note
    if all(map(survey.is_out_of_reach, tiles)):
        return -70, f"the actor cannot get beside {tiles[0].name} under these rules"
    return -25, f"no free walk leads to {tiles[0].name}"


def _gap(survey: Survey, rule: Rule) -> int:
    """How much further apart its two words are than in a sentence."""
    pairs = product(survey.tiles(rule.subject)[:10], survey.tiles(rule.effect)[:10])
    return min(abs(abs(a.x - b.x) + abs(a.y - b.y) - 2) for a, b in pairs)


def _shared_tiles(survey: Survey, rule: Rule) -> str:
    others = [
        it for it in survey.active.values() if it != rule and set(it.unit_ids) & set(rule.unit_ids)
    ]
    return f"shares a tile with {', '.join(it.text for it in others)}" if others else NO_RISK


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
