"""Choosing a level's tasks and nouns, before anything has a place on the board."""

import msgspec
from msgspec.structs import replace

from puzzlehand.baba.generator.bands import Band
from puzzlehand.baba.generator.tasks import CASTS, ENDINGS, PASSAGES, WALK_IN, Task
from puzzlehand.core.dice import Dice


class Outline(msgspec.Struct, frozen=True):
    player: str
    tasks: tuple[Task, ...]
    """Passages and then an ending, each with at most one sentence to make or break."""

    @property
    def rules(self) -> list[str]:
        """Those that the player cannot touch."""
        of_tasks = (rule for task in self.tasks for rule in task.rules)
        return list(dict.fromkeys((f"{self.player} is you", "wall is stop", *of_tasks)))


def draw_outline(mechanic: str, band: Band, dice: Dice) -> Outline:
    tasks = _choose_tasks(mechanic, dice.pick(band.tasks), dice)
    may_stay_whole = len(tasks) - band.rule_changes
    if tasks[-1] not in ENDINGS:
        tasks.append(WALK_IN)
    leads = {role: dice.pick(CASTS[role]) for role in ("baba", "flag")}
    taken = set(leads.values())
    settled = []
    for task in tasks:
        is_whole = may_stay_whole > 0 and task.needs_pushing and dice.chance(0.6)
        may_stay_whole -= is_whole
        settled.append(_recast(_settle(task, is_whole, dice), dict(leads), taken, dice))
    return Outline(leads["baba"], tuple(settled))


def _choose_tasks(mechanic: str, count: int, dice: Dice) -> list[Task]:
    tasks = [dice.pick([task for task in PASSAGES + ENDINGS if task.mechanic == mechanic])]
    while len(tasks) < count:
        other = dice.pick(PASSAGES if any(task in ENDINGS for task in tasks) else ENDINGS)
        if all(other.mechanic != task.mechanic for task in tasks):
            tasks.append(other)
    return sorted(dice.shuffled(tasks), key=lambda task: task in ENDINGS)


def _settle(task: Task, is_whole: bool, dice: Dice) -> Task:
    """Leave one sentence to the player, or none if the task is to stay whole."""
    options = task.to_make + task.to_break
    left = (dice.pick(options),) if options and not is_whole else ()
    return replace(
        task,
        rules=task.rules + tuple(sentence for sentence in options if sentence not in left),
        to_make=left if task.to_make else (),
        to_break=left if task.to_break else (),
    )


def _recast(task: Task, cast: dict[str, str], taken: set[str], dice: Dice) -> Task:
    """Give each role that `cast` lacks a noun that is not yet `taken`."""

    def noun(word: str) -> str:
        if word in CASTS and word not in cast:
            cast[word] = dice.pick([each for each in CASTS[word] if each not in taken])
            taken.add(cast[word])
        return cast.get(word, word)

    def sentence(words: str) -> str:
        return " ".join(map(noun, words.split()))

    return replace(
        task,
        rules=tuple(map(sentence, task.rules)),
        to_make=tuple(map(sentence, task.to_make)),
        to_break=tuple(map(sentence, task.to_break)),
        veto=sentence(task.veto),
        barrier=noun(task.barrier),
        props=tuple(
            replace(prop, noun=noun(prop.noun), goes_to=noun(prop.goes_to)) for prop in task.props
        ),
    )
