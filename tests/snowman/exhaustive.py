"""A plain search over every key press, to hold the solver and the dead-state tests to."""

from collections import deque

from hypothesis import assume
from hypothesis import strategies as st

from tests.snowman.rooms import room

MOST_STATES = 3000


def fewest(game, measure):
    """The fewest moves or pushes that win, or None. A room too big for this is passed over."""
    queue = deque([(0, game.native.clone())])
    done = set()
    while queue:
        cost, core = queue.popleft()
        if core.won():
            return cost
        if core.board_hash() in done:
            continue
        done.add(core.board_hash())
        assume(len(done) < MOST_STATES)
        for letter in "UDLR":
            child = core.clone()
            child.play(letter)
            if measure == "pushes" and child.pushes() == core.pushes():
                queue.appendleft((cost, child))
            else:
                queue.append((cost + 1, child))
    return None


PILES = ["111", "112", "114", "122", "124", "13", "16", "25", "34", "224", "144", "167", "1616"]


@st.composite
def small_games(draw):
    """Mostly with the balls away from the walls, as few other rooms can be won."""
    random = draw(st.randoms(use_true_random=True))
    width, height = random.choice([(4, 3), (5, 3), (4, 3), (6, 2)])
    points = [(x, y) for x in range(width) for y in range(height)]
    cells = {point: random.choice("''''''...#") for point in points}
    points.sort(key=lambda p: random.random() + (p[0] % (width - 1) == 0) + (p[1] == 0) * 0.5)
    cells.update(zip(points, random.choice(PILES), strict=False))
    cells[points[-1]] = random.choice("pq")
    rows = ("".join(cells[x, y] for x in range(width)) for y in range(height))
    game = room(" ".join(rows)).new_game()
    game.play(draw(st.text("UDLR", max_size=8)))
    return game
