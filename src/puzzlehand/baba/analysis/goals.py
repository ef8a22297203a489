"""What to try next: the best guesses, as the simulator bears them out."""

from collections.abc import Iterator, Sequence

import msgspec

from puzzlehand.baba.analysis.guesses import (
    NO_RISK,
    Goal,
    affordable,
    check_for,
    counted,
    delta_text,
    guess_goals,
    payoff_of,
)
from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.analysis.terrain import Terrain, cell_of
from puzzlehand.baba.board import Unit
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.search.replay import played, wiped_out
from puzzlehand.baba.search.trial import Trial, try_search
from puzzlehand.baba.view.changes import in_force
from puzzlehand.baba.view.properties import has_control
from puzzlehand.core.actions import compact
from puzzlehand.core.moves import route_of

_MOST_SEARCHED = 12
_SEARCH_STATES = 2_000
_STATES_FOR_THE_PRESENT = 30_000
"""For a win with no rule change, which is looked for once and overrules all other advice."""
_ABOVE_GUESSES = 200
_NO_GAIN = "It opens no cell at once."


def rank_goals(survey: Survey) -> list[Goal]:
    if only := _no_play(survey) or walk_to_win(survey) or _push_to_win(survey):
        return [only]
    if not survey.terrain.actors:
        return []
    guesses = guess_goals(survey)
    searched = affordable(survey, _MOST_SEARCHED)
    tried = filter(None, (_tried(survey, goal) for goal in guesses[:searched]))
    goals = [it for it in (*tried, *guesses[searched:]) if it.is_simulated or not it.is_far_fetched]
    return sorted([it for it in goals if it.wins] or goals, key=lambda goal: -goal.score)


def summary_of(survey: Survey, goals: Sequence[Goal]) -> str | None:
    """How far to trust these goals, where they do not say so themselves."""
    if any(goal.wins or goal.kind == "not_applicable" for goal in goals):
        return None
    if not (survey.tells_routes and survey.game):
        found = "These are guesses" if goals else "No single rule change was found to help"
        return f"{found}. Whether the present rules already win was not looked into."
    if goals:
        return "A short search found no win, now or after one rule change. These are only guesses."
    return "No single rule change was found to help, but the search was short and tries few."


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


def _tried(survey: Survey, guess: Goal) -> Goal | None:
    """The goal as the simulator reaches it. None if no play does without another rule first."""
    if (game := survey.game) is None:
        return guess
    trial = try_search(game, _SEARCH_STATES, **guess.search)
    if (route := trial.solution.route) is None:
        return None if trial.solution.status == "unsolvable" else guess
    after = played(game, route)
    before, now = in_force(game.rules()), in_force(after.rules())
    made = [guess.added.text] if guess.added else []
    gone = [text for text in before if text not in now]
    to_win = _moves_to_win(after) if survey.tells_routes else None
    wins = to_win is not None
    others = [text for text in gone if guess.added or text != guess.search["break_rule"]]
    risks = [f"also breaks {', '.join(others)}"] if others else []
    if to_win is not None:
        score = max(100, 300 - len(route) - to_win)
        why = "The level can then be won with no other rule change."
    elif _loses_its_point(guess, game, after):
        return None
    else:
        nearness = max(10, 30 - len(route) // 2) if survey.tells_routes else 20
        score = guess.score + nearness + _ABOVE_GUESSES
        # The route has moved things, so what the guess said of the board may no longer hold.
        _, why = payoff_of(survey, Terrain(after.board(), after.properties())) or (0, _NO_GAIN)
        risks += [f"leaves no {name}" for name in wiped_out(game, after)]
    return msgspec.structs.replace(
        guess,
        score=score,
        delta=delta_text(made, gone),
        why=why,
        evidence=_simulated(survey, len(route)),
        risk=f"the simulator's way {' and '.join(risks)}" if risks else NO_RISK,
        check=check_for(made, gone),
        search=trial.arguments,
        is_simulated=True,
        wins=wins,
    )


def _loses_its_point(guess: Goal, before: BabaGame, after: BabaGame) -> bool:
    """Whether the route destroys all that the new rule is about, rather than transforming it."""
    if (rule := guess.added) is None or rule.subject not in wiped_out(before, after):
        return False
    old, new = (sum(it.name == rule.effect for it in game.units()) for game in (before, after))
    return new <= old


def _moves_to_win(game: BabaGame) -> int | None:
    if game.level.is_passed_by(game.outcome):
        return 0
    trial = _win_as_it_stands(game, _SEARCH_STATES)
    return len(trial.solution.route or "") if trial else None


def _win_as_it_stands(game: BabaGame, states: int) -> Trial | None:
    """A short search for a pass on which the rules stay as they are until the last move."""
    rules = in_force(game.rules())
    for rule in [text for text in rules if text.endswith(" is win")][:2]:
        trial = try_search(game, states, make_rule=rule)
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
    length = f" in {counted(moves, 'move')}" if survey.tells_routes else ""
    return f"the simulator does it{length}"


def wins_by_walking(survey: Survey) -> Iterator[Unit]:
    """The WIN objects that a plain walk reaches and, if there is a simulator to ask, wins on."""
    game, terrain = survey.game, survey.terrain
    return (
        target
        for target in terrain.wins_in_reach()[:8]
        if game is None
        or game.level.is_passed_by(
            played(game, route_of(terrain.route_to(cell_of(target)))).outcome
        )
    )


def walk_to_win(survey: Survey) -> Goal | None:
    if not (survey.tells_routes and (target := next(wins_by_walking(survey), None))):
        return None
    route = survey.terrain.route_to(cell_of(target))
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
    if not (survey.tells_routes and survey.game):
        return None
    if not (trial := _win_as_it_stands(survey.game, _STATES_FOR_THE_PRESENT)):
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
