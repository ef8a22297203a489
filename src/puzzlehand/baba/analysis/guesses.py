"""Rule changes that the board alone suggests, by what each opens up and how near its words are."""

from collections.abc import Iterator, Sequence
from itertools import product

import msgspec

from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.analysis.terrain import Terrain
from puzzlehand.baba.board import Rule, Unit

NO_RISK = "none seen"
_GUESS = "a guess: no way to do it is known, and there may be none"
_WORTH = {"win": 30, "you": 15, "shut": 10, "open": 10, "push": 8, "move": 5}
_WINS = 60
_DISPLACES = 20
_OUT_OF_REACH = -70
_MOST_TRIED = 60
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
    search: dict[str, object] = {}
    """The arguments of search_route that reach it, or for a guess that might."""
    is_simulated: bool = False
    wins: bool = False
    """Whether the simulator went on to pass the level with no other rule change."""
    is_far_fetched: bool = False
    """The actor cannot get to one of its words, so only the simulator can vouch for it."""
    added: Rule | None = None
    removed: Rule | None = None


def guess_goals(survey: Survey) -> list[Goal]:
    return sorted([*_removals(survey), *_additions(survey)], key=lambda goal: -goal.score)


def affordable(survey: Survey, trials: int) -> int:
    cells = survey.board.width * survey.board.height
    return min(trials, max(3, trials * _FULL_EFFORT_CELLS // cells))


def _removals(survey: Survey) -> Iterator[Goal]:
    can_win = bool(survey.terrain.having("win"))
    for rule in filter(survey.stuck.can_break, survey.barring_rules()):
        if not (payoff := payoff_of(survey, survey.supposing(removed={rule.text}))):
            continue
        nearness, note = _nearness(survey, survey.stuck.free(survey.effects.own_tiles(rule)))
        yield Goal(
            score=payoff[0] + nearness + (30 if can_win and rule.effect != "stop" else 10),
            kind="remove_rule",
            delta=delta_text([], [rule.text]),
            why=payoff[1],
            evidence=f"{_GUESS}; {note}",
            risk=_shared_tiles(survey, rule),
            check=check_for([], [rule.text]),
            search={"break_rule": rule.text},
            is_far_fetched=nearness == _OUT_OF_REACH,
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
    for nearness, evidence, rule in spellable[: affordable(survey, _MOST_TRIED)]:
        replaced = _displaced_rule(survey, rule)
        gone = [replaced.text] if replaced else []
        if not (after := _terrain_after(survey, rule, gone)).actors:
            continue
        changed = counted(len(survey.objects(rule.subject)), "unit")
        score, why = payoff_of(survey, after) or (0, f"It changes {changed}.")
        yield Goal(
            score=score
            + nearness
            - 2 * _gap(survey, rule)
            + _WORTH.get(rule.effect, 12)
            - _DISPLACES * len(gone),
            kind="replace_rule_subject" if replaced else "add_rule",
            delta=delta_text([rule.text], gone),
            why=why,
            evidence=f"{_GUESS}; {evidence}",
            risk=f"its only {rule.effect.upper()} is now in {gone[0]}" if gone else NO_RISK,
            check=check_for([rule.text], gone),
            search={"make_rule": rule.text}
            | ({"no_touch_win": True} if rule.effect == "win" else {}),
            is_far_fetched=nearness == _OUT_OF_REACH,
            added=rule,
            removed=replaced,
        )


def _spellable_rules(survey: Survey) -> Iterator[Rule]:
    words = {unit.word for unit in survey.board.units if unit.word}
    if "is" not in words:
        return
    nouns = sorted(word for word in words if survey.objects(word))
    # Turning into a noun, or joining a group, gives its properties, even if none is on the board.
    prized = {rule.subject for rule in survey.active.values() if rule.effect in _WORTH}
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
    own = [it.text for it in survey.active.values() if it.subject == rule.subject]
    lost = [] if rule.effect.startswith("group") else own
    return survey.supposing(lost, [Rule(rule.subject, it.verb, it.effect) for it in inherited])


def payoff_of(survey: Survey, after: Terrain) -> tuple[int, str] | None:
    """What the board alone says of a change, with every unit where it is now."""
    now = survey.terrain
    if (wins := after.wins_in_reach()) and wins[0] not in now.wins_in_reach():
        return _WINS, f"{wins[0].name} at {wins[0].x},{wins[0].y} would be WIN and within a walk."
    if (wins := after.wins_in_reach(pushing=True)) and wins[0] not in now.wins_in_reach(
        pushing=True
    ):
        return _WINS - 10, f"Pushing might then lead to {wins[0].name}, which would be WIN."
    if gain := len(after.walk.keys() - now.walk.keys()):
        return min(25, 5 + gain // 4), f"{counted(gain, 'more cell')} would be within a walk."
    if gain := len(after.past_pushables.keys() - now.past_pushables.keys()):
        return min(20, 5 + gain // 4), f"Pushing might then open {counted(gain, 'more cell')}."
    return None


def _nearness(survey: Survey, tiles: Sequence[Unit]) -> tuple[int, str]:
    """Of the nearest of these tiles. If all are out of reach, that all but rules a goal out."""
    walks = [
        (steps, it) for it in tiles if (steps := survey.terrain.steps_to_touch(it)) is not None
    ]
    if walks:
        steps, tile = min(walks, key=lambda walk: walk[0])
        where = f"{counted(steps, 'step')} away" if steps else "beside the actor"
        return max(0, 10 - steps // 3), f"{tile.name}@({tile.x},{tile.y}) is {where}"
    if all(map(survey.is_out_of_reach, tiles)):
        return _OUT_OF_REACH, f"the actor cannot get beside {tiles[0].name} under these rules"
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


def delta_text(made: Sequence[str], gone: Sequence[str]) -> str:
    return " ".join([*(f"+ {text}" for text in made), *(f"- {text}" for text in gone)])


def check_for(made: list[str], gone: list[str]) -> dict[str, object]:
    expected = {"expect_rule_added": made, "expect_rule_removed": gone}
    return {key: rules for key, rules in expected.items() if rules}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
