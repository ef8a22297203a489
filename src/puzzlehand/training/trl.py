"""For TRL's `GRPOTrainer`, which reads an environment's tools from its methods' signatures."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any, Literal, Unpack, get_args

from puzzlehand.core.errors import InputError
from puzzlehand.core.settings import check_assist
from puzzlehand.episode import Episode, Options
from puzzlehand.generate.splits import Split
from puzzlehand.registry import find_game
from puzzlehand.tools.schemas import JSON_TYPES, ToolSchema, tool_schemas
from puzzlehand.training.dataset import Reward

_PYTHON_TYPES = {name: kind for kind, name in JSON_TYPES.items()}


class Environment:
    """TRL offers every other public method to the model, so add none."""

    episode: Episode
    _game: str
    _reward: Reward
    _options: Options

    def reset(
        self, depth: int, number: int, split: Split = "train", game: str | None = None, **_: object
    ) -> str:
        """Takes a row of the dataset, and gives the prompt."""
        if game not in (None, self._game):
            raise InputError(f"That row is for {game}, and this environment has {self._game}.")
        self.episode = Episode.generated(self._game, depth, number, split, **self._options)
        return self.episode.prompt

    def get_reward(self) -> float:
        return float(getattr(self.episode.score, self._reward))


def trl_environment(
    game: str, reward: Reward = "solved", **options: Unpack[Options]
) -> type[Environment]:
    """A class for `environment_factory`, with a method for each tool of this assist level."""
    if reward not in get_args(Reward):
        raise InputError(f"There is no reward {reward!r}. Use solved or efficiency.")
    spec = find_game(game)
    assist = check_assist(options.get("assist")) or spec.default_assist
    tools = tool_schemas(spec, assist, locked=True, without="image")
    members = {"_game": game, "_reward": reward, "_options": options}
    methods = {tool["name"]: _method(tool) for tool in tools}
    return type(f"{game.capitalize()}Environment", (Environment,), members | methods)


def _method(tool: ToolSchema) -> Callable[..., str]:
    """Its signature is only for show: any call goes to the episode, which has a reply for it."""

    def method(self: Environment, /, **arguments: Any) -> str:
        return self.episode.call(tool["name"], **arguments)

    properties, required = tool["parameters"]["properties"], tool["parameters"].get("required", ())
    kinds = {name: _python_type(schema) for name, schema in properties.items()}
    parameters = [Parameter("self", Parameter.POSITIONAL_ONLY)]
    for name, kind in kinds.items():
        default = Parameter.empty if name in required else properties[name].get("default")
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind))
    described = "".join(f"\n    {name}: {it['description']}" for name, it in properties.items())
    method.__name__, method.__annotations__ = tool["name"], kinds
    method.__doc__ = tool["description"] + (described and f"\n\nArgs:{described}")
    vars(method)["__signature__"] = Signature(parameters)
    return method


def _python_type(schema: dict[str, Any]) -> Any:
    if "items" in schema:
        return list[_python_type(schema["items"])]  # type: ignore[misc]
    return Literal[*schema["enum"]] if "enum" in schema else _PYTHON_TYPES[schema["type"]]
