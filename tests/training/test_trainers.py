"""The adapters' own logic. `scripts/check-trl` and `check-verifiers` run the real libraries."""

import inspect
import runpy
import sys
from types import SimpleNamespace

import anyio
import pytest
from mcp import Client
from mcp.server.mcpserver import MCPServer
from pydantic import TypeAdapter

from puzzlehand import Episode, Error
from puzzlehand.generate.splits import numbered_level
from puzzlehand.training import level_rows, trl_environment
from tests.generate.depths import shortest_route
from tests.standins import verifiers


def detour(row):
    """Moves that pass the row's level in two steps over par, and the efficiency of that."""
    level = numbered_level(row["game"], row["split"], row["depth"], row["number"])
    route = shortest_route(row["game"], level.new_game())
    return f"up,restart,up,restart,{route}", len(route) / (len(route) + 2)


def test_the_depths_take_turns():
    rows = level_rows("baba", [1, 3, 1], per_depth=2, split="test")
    assert [(row["depth"], row["number"]) for row in rows] == [(1, 0), (3, 0), (1, 1), (3, 1)]
    assert {(row["game"], row["split"]) for row in rows} == {("baba", "test")}


@pytest.mark.parametrize(
    "make",
    [
        lambda: level_rows("baba", [0]),
        lambda: level_rows("baba", [999]),
        lambda: level_rows("baba", []),
        lambda: level_rows("baba", per_depth=0),
        lambda: level_rows("baba", split="dev"),
        lambda: trl_environment("baba", "par"),
        lambda: trl_environment("baba", assist="much"),
        lambda: trl_environment("baba")().reset(**level_rows("snowman")[0]),
    ],
)
def test_bad_arguments_are_refused(make):
    with pytest.raises(Error):
        make()


@pytest.mark.parametrize("assist", ["bare", "guided", "solver"])
@pytest.mark.parametrize("game", ["baba", "snowman"])
def test_trl_would_find_the_episodes_tools_and_no_others(game, assist):
    kind = trl_environment(game, assist=assist)
    public = {name for name, _ in inspect.getmembers(kind, inspect.isfunction) if name[0] != "_"}
    tools = Episode.generated(game, 1, 0, assist=assist).tools
    assert public == {"reset", "get_reward", *(tool["name"] for tool in tools)}
    for tool in tools:
        method, schema = getattr(kind(), tool["name"]), tool["parameters"]
        parameters = inspect.signature(method).parameters
        assert (method.__name__, list(parameters)) == (tool["name"], list(schema["properties"]))
        required = [name for name, each in parameters.items() if each.default is each.empty]
        assert required == schema.get("required", [])
        for name, described in schema["properties"].items():
            assert (
                TypeAdapter(method.__annotations__[name]).json_schema().items() <= described.items()
            )
            assert f"\n    {name}: {described['description']}" in method.__doc__


@pytest.mark.parametrize("reward", ["solved", "efficiency"])
def test_a_trl_environment_is_played_scored_and_used_again(reward):
    environment = trl_environment("snowman", reward, max_steps=50)()
    for row in level_rows("snowman", per_depth=2):
        same = Episode.generated(**row, max_steps=50)
        assert environment.reset(**row, prompt="a column of the user's") == same.prompt
        assert environment.send_keys(self=1) == same.call("send_keys", self=1)
        assert environment.get_reward() == 0
        moves, efficiency = detour(row)
        assert environment.send_keys(moves=moves) == same.call("send_keys", moves=moves)
        assert environment.get_reward() == {"solved": 1, "efficiency": efficiency}[reward]


@pytest.mark.parametrize("reward", ["solved", "efficiency"])
def test_a_verifiers_task_serves_its_episode_and_scores_it(monkeypatch, reward):
    for name, module in verifiers.modules().items():
        monkeypatch.setitem(sys.modules, name, module)
    ours = SimpleNamespace(**runpy.run_module("puzzlehand.training.taskset"))
    options = {"assist": "bare", "max_steps": 50}
    config = ours.PuzzleConfig(per_depth=2, split="test", task={"reward": reward}, **options)
    _, task = ours.PuzzleTaskset(config).load()
    row = level_rows("baba", split="test")[1]
    same, (moves, efficiency) = Episode.generated(**row, **options), detour(row)
    assert task.data.prompt == same.prompt

    async def play():
        (toolset,), server = task.toolsets(task.config), MCPServer("rollout")
        trace = SimpleNamespace(state=toolset.state)
        await toolset.setup_task(task.data)
        toolset.register(server)
        async with Client(server) as client:
            listed = [(it.name, it.input_schema) for it in (await client.list_tools()).tools]
            assert listed == [(it["name"], it["parameters"]) for it in same.tools]
            for arguments in ({"mvoes": "up"}, {"moves": moves}):
                assert (await task.score_is_final(trace), await task.reward(trace)) == (False, 0)
                result = await client.call_tool("try_moves", arguments)
                assert result.content[0].text == same.call("try_moves", **arguments)
        scores = {"solved": 1, "efficiency": efficiency}
        assert await task.score_is_final(trace)
        assert (await task.scores(trace), await task.reward(trace)) == (scores, scores[reward])

    anyio.run(play)
