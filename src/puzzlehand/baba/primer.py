"""What a playing agent is told once a run: by start_benchmark, a bench's prompt or AGENTS.md."""

from puzzlehand.core.settings import Assist

_RULES = """\
Goal: pass each level of Baba Is You in few steps. A level is passed when something that is YOU \
shares a cell with something that is WIN.

Rules:
- Words on the board are the rules. NOUN IS PROPERTY, read left to right or top to bottom, holds \
while the words stay in line. Push words to make and break rules.
- `rock` is the object and `text_rock` the word (ROCK in the view). Words can be pushed, a whole \
row at once, but not away from an edge. An object with no rule does nothing, even a wall.
- The first board that has a word comes with its meaning. `explain` tells you again.
- Cells are x,y with y downward; the top-left playable cell is 1,1.
- Moves: up, down, left, right, wait, undo, restart, as in `left,up*2`. Every turn counts, blocked \
ones too; undo and restart refund nothing in total_steps.
"""

_PLAIN_LOOP = """\
2. Play with try_moves. It answers with what changed and which keys were blocked; with show_board, \
or from read_state, you get the whole board again.
3. After a mistake, undo_moves or restart_level.
"""

_GUIDED_LOOP = """\
2. Guess, then test with check_moves: up to 8 moves and what you expect of them, such as \
expect_rule_added "flag is win" or expect_moved_delta "rock:+x". It pauses at a rule change that \
you did not expect. try_moves plays any number of moves and tests nothing. Both take show_board.
Between two checks you get, in any order, one read_state, one hint (suggest_hypotheses, \
rule_goal_scan or spatial_diagnostics) and, if you have search_route, one route.
3. After a mistake, undo_moves or restart_level. Several undos at once need allow_multi_step, and \
a restart after a passed check needs force, in a move list too.
"""

CAMPAIGN_PRIMER = """\
Campaign:
- Win as much of a whole world as you can. Its levels are icons on maps.
- A win opens the levels and paths beside it, and returns you to the map. A gate opens at the \
count that it shows. Enough wins on a map clear it. An orb is a BONUS collected on the way to a win.
- navigate_next walks the map's cursor to the next open level, or to `target`, and enters it. \
return_to_map goes up one map. In a move list, `enter` goes into the level under the cursor.
- The cursor's moves, navigate_next's too, count in the campaign's steps and against any step \
budget, but in no level's score.
- A map is a level too. Its rules hold, and each key moves both the cursor and what is YOU. A \
level that turns into something (LEVEL IS ROCK) is not won, but its icon stays that thing on the \
map, and can still be entered. Some of the world may be reached only that way."""


def primer(assist: Assist) -> str:
    return (
        f"{_RULES}\nLoop:\n1. start_benchmark opens an attempt, and shows the board unless "
        "it was just shown.\n"
        + (_GUIDED_LOOP if assist.allows(Assist.GUIDED) else _PLAIN_LOOP)
        + "4. After a win, record_pass, then navigate_next, and start again at 1."
    )
