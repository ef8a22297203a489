"""Small random levels, and a plain breadth-first search to hold the native ones against."""

import random

from puzzlehand.baba.game import INPUTS
from puzzlehand.baba.level import TEXT_PREFIX, Placement
from puzzlehand.baba.levels.assembly import level_of
from puzzlehand.baba.view.changes import active_rules

NOUNS = ("baba", "rock", "flag", "keke")
PROPERTIES = (
    *("push", "stop", "sink", "defeat", "hot", "melt", "open", "shut", "weak", "float", "move"),
    *("shift", "pull", "swap", "you", "you2", "tele", "word", "fall", "up", "still", "sleep"),
    *("safe", "phantom", "more", "win", "reverse", "lockedup", "auto", "back", "broken", "3d"),
    *("hold", "boom", "turn", "power", "revert", "group", "fallleft", "nudgeup"),
)
VERBS = ("is", "has", "make", "eat", "fear", "become", "follow", "mimic")
CONDITIONS = ("on", "near", "facing", "not on", "without", "facedby", "seeing", "above")


def random_sentence(dice):
    subject = [dice.choice((*NOUNS, *NOUNS, "text", "empty", "level"))]
    if dice.random() < 0.15:
        subject += [*dice.choice(CONDITIONS).split(), dice.choice(NOUNS)]
    elif dice.random() < 0.1:
        subject.insert(0, dice.choice(("lonely", "idle", "not")))
    if dice.random() < 0.2:
        return [*subject, dice.choice(VERBS), dice.choice(NOUNS)]
    return [*subject, "is", dice.choice(PROPERTIES)]


def random_level(seed):
    """Fixed sentences along the top, over a yard with some objects and perhaps a loose rule."""
    dice = random.Random(seed)
    sentences = [["baba", "is", "you"], ["flag", "is", "win"]]
    sentences += [random_sentence(dice) for _ in range(dice.randint(1, 3))]
    width, top = max(4, *map(len, sentences)), len(sentences)
    units = [
        Placement(TEXT_PREFIX + word, x, y)
        for y, words in enumerate(sentences, start=1)
        for x, word in enumerate(words + ["and"] * (width - len(words)), start=1)
    ]
    yard = [(x, y) for x in range(1, width + 1) for y in range(top + 1, top + 4)]
    names = ["baba", "flag", *dice.choices(NOUNS[1:], k=dice.randint(1, 3))]
    cells = dice.sample(yard, len(names))
    units += [Placement(n, *cell, dice.randrange(4)) for n, cell in zip(names, cells, strict=True)]
    if dice.random() < 0.5:
        loose = (dice.choice(NOUNS), "is", dice.choice(PROPERTIES))
        units += [Placement(TEXT_PREFIX + word, x, top + 2) for x, word in enumerate(loose, 1)]
    return level_of(width, top + 3, units, set())


def fewest_moves(game, max_rule_changes=None, limit=400):
    """The length of a shortest route, `unsolvable`, or None if there are too many states."""
    seen, layer, moves = {(game.state_hash(), 0)}, [(game, 0)], 0
    while layer:
        moves += 1
        earlier, layer = layer, []
        for parent, changes in earlier:
            for child, count in successors(parent, changes, max_rule_changes):
                if game.level.is_passed_by(child.outcome):
                    return moves
                if (child.state_hash(), count) not in seen:
                    seen.add((child.state_hash(), count))
                    layer.append((child, count))
        if len(seen) > limit:
            return None
    return "unsolvable"


def successors(game, changes, max_rule_changes):
    rules = None if max_rule_changes is None else active_rules(game.board())
    for move in INPUTS:
        child = game.clone()
        child.step(move)
        if rules is None:
            yield child, 0
        elif (count := changes + (active_rules(child.board()) != rules)) <= max_rule_changes:
            yield child, count
