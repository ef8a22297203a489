"""What a playing agent is told: the server's instructions, start_benchmark and AGENTS.md."""

from puzzlehand.core.settings import Assist

_RULES = """\
Goal: pass each level of Baba Is You in few steps. A level is passed when something that is YOU \
shares a cell with something that is WIN.

Rules:
- Words on the board are the rules. NOUN IS PROPERTY, read left to right or top to bottom, holds \
while the words stay in line. Push words to make and break rules.
- `rock` is the object and `text_rock` the word (ROCK in the view). Words can always be pushed; an \
object with no rule does nothing, even a wall.
- YOU moves with your keys. STOP blocks. PUSH is pushed, in whole rows, unless the row ends at \
STOP or the edge. A word cannot be pushed away from an edge.
- DEFEAT destroys YOU. SINK destroys itself and what enters. HOT destroys MELT. OPEN and SHUT \
destroy each other. MOVE walks by itself. FLOAT touches only FLOAT.
- NOUN IS NOUN transforms; NOUN HAS NOUN drops when destroyed; AND joins; NOT negates; ON, NEAR, \
FACING and LONELY are conditions.
- Cells are x,y with y downward; the top-left playable cell is 1,1.
- Moves: up, down, left, right, wait, undo, restart, as in `left,up*2`. Every turn counts, blocked \
ones too; undo and restart refund nothing in total_steps.
"""

_PLAIN_LOOP = """\
2. Play with try_moves. It answers with what changed and which keys were blocked; read_state shows \
the whole board again.
"""

_GUIDED_LOOP = """\
2. Guess, then test with check_moves: up to 8 moves and what you expect of them, such as \
expect_rule_added "flag is win" or expect_moved_delta "rock:+x". Play pauses when a rule changes. \
Between checks you get one read_state and one of suggest_hypotheses, rule_goal_scan or \
spatial_diagnostics.
"""


def primer(assist: Assist) -> str:
    return (
        f"{_RULES}\nLoop:\n1. start_benchmark opens an attempt and shows the board.\n"
        + (_GUIDED_LOOP if assist.allows(Assist.GUIDED) else _PLAIN_LOOP)
        + "3. After a mistake, undo_moves or restart_level.\n"
        "4. After a win, record_pass, then navigate_next, and start again at 1."
    )
