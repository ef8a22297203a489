"""The solver: gives a model one trial of a bench."""

from pathlib import Path

import msgspec
from inspect_ai.model import ContentText
from inspect_ai.solver import Generate, Solver, TaskState, solver

from puzzlehand.bench.planning import begin_bench
from puzzlehand.bench.sitting import Sitting
from puzzlehand.evals.tools import image_tools, picture, text_tools
from puzzlehand.registry import find_game
from puzzlehand.runs.events import Opened
from puzzlehand.runs.plan import Plan
from puzzlehand.runs.run import read_state
from puzzlehand.tools.dispatch import call_tool

_IMAGE_NOTE = (
    "\nYour attempt is already started. Below is the board; read_state shows it again. "
    "Its rulers give x and y."
)


class Benches:
    """One task may be run on several models, or twice. Each such evaluation is its own bench."""

    def __init__(self, home: Path, draft: Plan) -> None:
        self._home = home
        self._draft = draft
        self._latest: dict[str, Plan] = {}

    def sitting(self, state: TaskState) -> Sitting:
        model, index = str(state.model), state.metadata["index"]
        plan = self._latest.get(model)
        earlier = plan and read_state(self._home / "runs" / plan.trial_id(index, state.epoch))
        if plan is None or (earlier and earlier.clock.closed):
            agent = msgspec.structs.replace(self._draft.agent, model=model)
            plan = begin_bench(self._home, msgspec.structs.replace(self._draft, agent=agent))
            self._latest[model] = plan
        state.metadata |= {"home": str(self._home), "bench": plan.bench_id}
        return Sitting(find_game(plan.header.game), self._home, plan, index, state.epoch)


@solver
def play_level(benches: Benches, view: str) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        sitting = benches.sitting(state)
        sitting.record(Opened())
        if view == "image":
            _show_picture(state, sitting)
        else:
            state.user_prompt.content = sitting.prompt()
        tools = image_tools(sitting) if view == "image" else text_tools(sitting)
        state.tools = [tool.as_tool() for tool in tools]
        while not (state.completed or sitting.is_decided()):
            state = await generate(state, tool_calls="single")
            if not state.output.choices or not state.output.message.tool_calls:
                break
        return state

    return solve


def _show_picture(state: TaskState, sitting: Sitting) -> None:
    call_tool(sitting.workspace, "start_benchmark", {})
    state.user_prompt.content = [ContentText(text=sitting.prompt() + _IMAGE_NOTE), picture(sitting)]
