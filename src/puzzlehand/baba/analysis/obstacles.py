"""What stands in the way of a goal for which a search found no route."""

from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.analysis.terrain import cell_of
from puzzlehand.baba.search.goals import Goal


def obstacle_to(goal: Goal, survey: Survey) -> str | None:
    """None where the board alone does not tell."""
    return words_in_the_way(goal, survey) or _rules_in_the_way(goal, survey)


def words_in_the_way(goal: Goal, survey: Survey) -> str | None:
    """An obstacle that letting more words move does not lift."""
    if goal.wording == "broken":
        stuck = not survey.stuck.can_break(survey.active[goal.words])
        return f"no word of '{goal.words}' can be pushed out of it" if stuck else None
    words = goal.words.split()
    if not words or goal.words in survey.active or not all(map(survey.tiles, words)):
        return None
    if survey.stuck.can_line_up(words):
        return None
    held = [word.upper() for word in words if not survey.stuck.moves_freely(word)]
    return f"{', '.join(held)} cannot be brought into line: held by edges, walls or your YOU rule"


def _rules_in_the_way(goal: Goal, survey: Survey) -> str | None:
    terrain = survey.terrain
    if goal.cell:
        cells = {goal.cell}
    elif goal.win and goal.words in survey.active:
        cells = set(map(cell_of, terrain.having("win")))
    else:
        return None
    if not cells.isdisjoint(terrain.past_pushables):
        return None
    bars = [
        f"'{rule.text}'"
        for rule in survey.barring_rules()
        if not cells.isdisjoint(survey.supposing(removed={rule.text}).past_pushables)
    ]
    return f"the way is barred by {', '.join(bars)}" if bars else None
