"""What a playing agent is told once a run: by start_benchmark, a bench's prompt or AGENTS.md."""

from puzzlehand.core.settings import Assist

_RULES = """\
Goal: in each room of A Good Snowman Is Hard To Build, stack all the balls into snowmen in few \
steps. A snowman is a small ball on a medium on a large, on any cell.

Rules:
- Walk into a ball to roll it one cell. You cannot pull, or push two at once.
- A ball that lands on snow clears it and grows: small, medium, large. A large ball stays large. \
Nothing shrinks, and walking leaves snow as it is.
- Push a ball into a bigger top ball to stack it. Push a pile of two to knock its top ball onto \
the free cell beyond; you stay where you are. A finished snowman cannot be moved.
- Cells are x,y with y downward, counted from 0 with the wall ring.
- Moves: up, down, left, right, undo, reset, as in `left,up*2`. A lone `r` is reset, not right. \
Every arrow counts, blocked ones too; undo and reset are free, but refund nothing in total_steps.

Loop:
1. start_benchmark opens an attempt, and shows the board unless navigate_next just did.
2. Play a few moves with send_keys. It answers with what changed, any blocked key and the board.
3. If dead_state says likely_unwinnable, the room is lost: undo_moves or restart_level.{guided}
4. After a win, record_pass, then navigate_next, and start again at 1. In the real game, walk out \
through an open exit instead."""

_GUIDED = (
    " Its undo_count says how far back the room can still be won; several undos at once need "
    "allow_multi_step."
)


def primer(assist: Assist) -> str:
    return _RULES.format(guided=_GUIDED if assist.allows(Assist.GUIDED) else "")
