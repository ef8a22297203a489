"""For verifiers 0.4, which must be installed. It runs this module as each rollout's tool server."""

# mypy: allow-subclassing-any, allow-untyped-decorators, disable-error-code=import-not-found

from collections.abc import Iterator
from typing import Any

import verifiers.v1 as vf
from mcp import types

from puzzlehand.bench.planning import DEFAULT_MAX_STEPS, trial_limits
from puzzlehand.bench.trial import level_prompt
from puzzlehand.core.settings import Assist
from puzzlehand.episode import Episode
from puzzlehand.generate.splits import Split
from puzzlehand.registry import find_game
from puzzlehand.training.dataset import Reward, level_rows


class PuzzleData(vf.TaskData):
    game: str
    depth: int
    number: int
    split: Split
    assist: Assist
    max_steps: int


class PuzzleState(vf.State):
    done: bool = False
    solved: bool = False
    efficiency: float = 0.0


class PuzzleToolset(vf.Toolset[vf.ToolsetConfig, PuzzleState]):
    TOOL_PREFIX = None  # the prompt and the replies use the tools' own names

    async def setup_task(self, task: PuzzleData) -> None:
        level = task.game, task.depth, task.number, task.split
        self.episode = Episode.generated(*level, assist=task.assist, max_steps=task.max_steps)

    def register(self, mcp: Any) -> None:
        """Not by `add_tool`, which makes up schemas of its own and drops unknown arguments."""
        mcp.list_tools, mcp.call_tool = self._list_tools, self._with_state(self._call_tool)

    async def _list_tools(self) -> list[types.Tool]:
        return [
            types.Tool(
                name=tool["name"], description=tool["description"], input_schema=tool["parameters"]
            )
            for tool in self.episode.tools
        ]

    def _call_tool(self, name: str, arguments: dict[str, Any], *_: object) -> types.CallToolResult:
        text = self.episode.call(name, **arguments)
        state, score = self.state, self.episode.score
        state.done, state.solved, state.efficiency = (
            self.episode.done,
            score.solved,
            score.efficiency,
        )
        return types.CallToolResult(content=[types.TextContent(text=text)])


class PuzzleTaskConfig(vf.TaskConfig):
    reward: Reward = "solved"
    tools: vf.ToolsetConfig = vf.ToolsetConfig()


class PuzzleTask(vf.Task[PuzzleData, PuzzleState, PuzzleTaskConfig]):
    @classmethod
    def toolsets(cls, config: PuzzleTaskConfig) -> list[vf.Toolset]:
        return [PuzzleToolset(config.tools)]

    @vf.stop
    async def score_is_final(self, trace: vf.Trace) -> bool:
        return bool(trace.state.done)

    @vf.metric
    async def scores(self, trace: vf.Trace) -> dict[str, float]:
        return {"solved": float(trace.state.solved), "efficiency": trace.state.efficiency}

    @vf.reward
    async def reward(self, trace: vf.Trace) -> float:
        return float(getattr(trace.state, self.config.reward))


class PuzzleConfig(vf.TasksetConfig):
    game: str = "baba"
    depths: list[int] = [1]
    per_depth: int = 100
    split: Split = "train"
    assist: Assist | None = None
    max_steps: int = DEFAULT_MAX_STEPS
    task: PuzzleTaskConfig = PuzzleTaskConfig()


class PuzzleTaskset(vf.Taskset[PuzzleTask, PuzzleConfig]):
    def load(self) -> Iterator[PuzzleTask]:
        config: PuzzleConfig = self.config
        spec = find_game(config.game)
        assist = config.assist or spec.default_assist
        prompt = level_prompt(spec, assist, trial_limits(config.max_steps, None))
        for row in level_rows(config.game, config.depths, config.per_depth, config.split):
            data = PuzzleData(prompt=prompt, assist=assist, max_steps=config.max_steps, **row)
            yield PuzzleTask(data, config.task)


if __name__ == "__main__":
    PuzzleToolset.run()
