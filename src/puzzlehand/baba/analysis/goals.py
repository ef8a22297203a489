"""Rule changes worth trying, ranked by what each would open up and how near its words are."""

from collections.abc import Iterator, Sequence
from itertools import product

import msgspec

from puzzlehand.baba.analysis.survey import Survey, Trial, try_search
from puzzlehand.baba.analysis.terrain import Terrain, cell_of
from puzzlehand.baba.board import Rule, Unit
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.search.replay import played
from puzzlehand.baba.view.delta import in_force
from puzzlehand.baba.view.properties import has_control
from puzzlehand.core.actions import compact
from puzzlehand.core.moves import route_of

NO_RISK = "none seen"
_GUESS = "a guess, as no way to do it is known"
_WORTH = {"win": 30, "you": 15, "shut": 10, "open": 10, "push": 8, "move": 5}
_WINS = 60
_SURELY_WINS = 150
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
    search: dict[str, object] = {}
    """The arguments of search_route that reach it, or for a guess that might."""
    is_simulated: bool = False
    wins: bool = False
    """Whether the simulator went on to pass the level with no other rule change."""
    added: Rule | None = None
    removed: Rule | None = None


def rank_goals(survey: Survey) -> list[Goal]:
    if only := _no_play(survey) or walk_to_win(survey) or _push_to_win(survey):
        return [only]
    if not survey.terrain.actors:
        return []
    guesses = sorted([*_removals(survey), *_additions(survey)], key=lambda goal: -goal.score)
    searched = _affordable(survey, _MOST_SEARCHED)
    tried = filter(None, (_tried(survey, goal) for goal in guesses[:searched]))
    goals = [*tried, *guesses[searched:]]
    return sorted(goals, key=lambda goal: -goal.score)


def summary_of(survey: Survey, goals: Sequence[Goal]) -> str | None:
    """How far to trust these goals, where they do not say so themselves."""
    if any(goal.wins or goal.kind == "not_applicable" for goal in goals):
        return None
    if not (survey.tells_routes and survey.game):
        found = "These are guesses" if goals else "No single rule change was found to help"
        return f"{found}. Whether the present rules already win was not looked into."
    if goals:
        return "No single rule change was found to win. These are guesses at a first step."
    return "No single rule change was found to help. Try moving objects, or a longer sentence."


def _no_play(survey: Survey) -> Goal | None:
    game = survey.game
    if game and game.level.is_passed_by(game.outcome):
        why, evidence = "Nothing is left to play: record_pass, then navigate_next.", "it is passed"
    elif game and game.outcome:
        why, evidence = "That is no pass: undo or restart.", f"the level ended by {game.outcome}"
    elif not (survey.terrain.actors or has_control(survey.board.rules, survey.terrain.held)):
        why, evidence = "No unit answers to the keys: undo or restart.", "nothing is YOU"
    else:
        return None
    return Goal(score=0, kind="not_applicable", delta="none", why=why, evidence=evidence, check={})


def _affordable(survey: Survey, trials: int) -> int:
    cells = survey.board.width * survey.board.height
    return min(trials, max(3, trials * _FULL_EFFORT_CELLS // cells))


def _tried(survey: Survey, guess: Goal) -> Goal | None:
    """The goal as the simulator reaches it. None if no play does without another rule first."""
    if (game := survey.game) is None:
        return guess
    trial = try_search(game, _SEARCH_STATES, **guess.search)
    if (route := trial.solution.route) is None:
        return None if trial.solution.status == "unsolvable" else guess
    if survey.tells_routes and "no_touch_win" in guess.search:
        whole = try_search(game, _SEARCH_STATES, make_rule=guess.search["make_rule"])
        if whole.solution.route is not None:
            trial, route = whole, whole.solution.route
    after = played(game, route)
    before, now = in_force(game.rules()), in_force(after.rules())
    made = [guess.added.text] if guess.added else []
    gone = [text for text in before if text not in now]
    passes = after.level.is_passed_by(after.outcome)
    wins = survey.tells_routes and (passes or _win_as_it_stands(after) is not None)
    nearness = max(10, 30 - len(route) // 2) if survey.tells_routes else 20
    others = [text for text in gone if guess.added or text != guess.search["break_rule"]]
    return msgspec.structs.replace(
        guess,
        score=guess.score + nearness + _SURELY_WINS * wins,
        delta=_delta(made, gone),
        why="The level can then be won with no other rule change." if wins else guess.why,
        evidence=_simulated(survey, len(route)),
        risk=f"the simulator's way also breaks {', '.join(others)}" if others else NO_RISK,
        check=_check(made, gone),
        search=trial.arguments,
        is_simulated=True,
        wins=wins,
    )


def _delta(made: Sequence[str], gone: Sequence[str]) -> str:
    return " ".join([*(f"+ {text}" for text in made), *(f"- {text}" for text in gone)])


def _check(made: list[str], gone: list[str]) -> dict[str, object]:
    expected = {"expect_rule_added": made, "expect_rule_removed": gone}
    return {key: rules for key, rules in expected.items() if rules}


def _win_as_it_stands(game: BabaGame) -> Trial | None:
    """A short search for a pass on which the rules stay as they are until the last move."""
    rules = in_force(game.rules())
    for rule in [text for text in rules if text.endswith(" is win")][:2]:
        trial = try_search(game, _SEARCH_STATES, make_rule=rule)
        if (route := trial.solution.route) and _keeps_rules(game, route[:-1]):
            return trial
    return None


def _keeps_rules(game: BabaGame, route: str) -> bool:
    rules, game = in_force(game.rules()), game.clone()
    for letter in route:
        game.play(letter)
        if in_force(game.rules()) != rules:
            return False
    return True


def _simulated(survey: Survey, moves: int) -> str:
    length = f" in {_counted(moves, 'move')}" if survey.tells_routes else ""
    return f"the simulator does it{length}"


def walk_to_win(survey: Survey) -> Goal | None:
    if not (survey.tells_routes and (targets := survey.terrain.wins_in_reach())):
        return None
    target = targets[0]
    route = survey.terrain.route_to(cell_of(target))
    if survey.game and not survey.game.level.is_passed_by(
        played(survey.game, route_of(route)).outcome
    ):
        return None
    length = {"allow_long": True} if len(route) > 8 else {}
    return Goal(
        score=300,
        kind="no_rule_change",
        delta="none",
        why=f"{target.name} at {target.x},{target.y} is WIN, and the way is free.",
        evidence=_simulated(survey, len(route)) if survey.game else "not simulated",
        check={"moves": compact(route), "expect_completion": True, **length},
        is_simulated=survey.game is not None,
        wins=True,
    )


def _push_to_win(survey: Survey) -> Goal | None:
    """Without it, a level that needs no rule change gets only misleading advice."""
    if not (survey.tells_routes and survey.game and (trial := _win_as_it_stands(survey.game))):
        return None
    return Goal(
        score=200,
        kind="no_rule_change",
        delta="none",
        why="The present rules are enough: push things or time it.",
        evidence=_simulated(survey, len(trial.solution.route or "")),
        check={"expect_completion": True},
        search=trial.arguments,
        is_simulated=True,
        wins=True,
    )


def _removals(survey: Survey) -> Iterator[Goal]:
    can_win = bool(survey.terrain.having("win"))
    for rule in filter(survey.stuck.can_break, survey.barring_rules()):
        if not (payoff := _payoff(survey, survey.supposing(removed={rule.text}))):
            continue
        nearness, note = _nearness(survey, survey.stuck.free(survey.effects.own_tiles(rule)))
        yield Goal(
            score=payoff[0] + nearness + (30 if can_win and rule.effect != "stop" else 10),
            kind="remove_rule",
            delta=_delta([], [rule.text]),
            why=payoff[1],
            evidence=f"{_GUESS}; {note}",
            risk=_shared_tiles(survey, rule),
            check=_check([], [rule.text]),
            search={"break_rule": rule.text},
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
        if not (after := _terrain_after(survey, rule, gone)).actors:
            continue
        changed = _counted(len(survey.objects(rule.subject)), "unit")
        score, why = _payoff(survey, after) or (0, f"It changes {changed}.")
        yield Goal(
            score=score
            + nearness
            - 2 * _gap(survey, rule)
            + _WORTH.get(rule.effect, 12)
            - _DISPLACES * len(gone),
            kind="replace_rule_subject" if replaced else "add_rule",
            delta=_delta([rule.text], gone),
            why=why,
            evidence=f"{_GUESS}; {evidence}",
            risk=f"its only {rule.effect.upper()} is now in {gone[0]}" if gone else NO_RISK,
            check=_check([rule.text], gone),
            search={"make_rule": rule.text} | ({"no_touch_win": True} if rule.effect == "win" else {}),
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


def _payoff(survey: Survey, after: Terrain) -> tuple[int, str] | None:
    """What the board alone says of a change, with every unit where it is now."""
    now = survey.terrain
    if (wins := after.wins_in_reach()) and wins[0] not in now.wins_in_reach():
        return _WINS, f"{wins[0].name} at {wins[0].x},{wins[0].y} would be WIN and within a walk."
    if (wins := after.wins_in_reach(pushing=True)) and wins[0] not in now.wins_in_reach(pushing=True):
        return _WINS - 10, f"Pushing might then lead to {wins[0].name}, which would be WIN."
    if gain := len(after.walk.keys() - now.walk.keys()):
        return min(25, 5 + gain // 4), f"{_counted(gain, 'more cell')} would be within a walk."
    if gain := len(after.past_pushables.keys() - now.past_pushables.keys()):
        return min(20, 5 + gain // 4), f"Pushing might then open {_counted(gain, 'more cell')}."
    return None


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
