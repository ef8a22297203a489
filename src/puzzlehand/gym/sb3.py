"""For Stable-Baselines3, which has a vector interface of its own and must be installed."""

# mypy: allow-subclassing-any, disable-error-code=import-not-found

from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv

from puzzlehand.core.errors import InputError


class PuzzleVecEnv(VecEnv):
    """The native vector environment. It takes the arguments of `gymnasium.make_vec`."""

    def __init__(self, env_id: str, num_envs: int, **settings: Any) -> None:
        self.envs = gymnasium.make_vec(
            env_id, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, copy=True, **settings
        )
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, np.int64)
        spaces = self.envs.single_observation_space, self.envs.single_action_space
        super().__init__(num_envs, *spaces)

    def reset(self) -> Any:
        if any(options != self._options[0] for options in self._options):
            raise InputError("These environments share their options. Give set_options one dict.")
        seeds: Any = self._seeds
        observations, info = self.envs.reset(seed=seeds, options=self._options[0])
        self.reset_infos = [_info_of(info, slot) for slot in range(self.num_envs)]
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        """Only an episode that ends has info, which includes what a `Monitor` would add."""
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        self._returns += rewards
        self._lengths += 1
        ended = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for slot in np.flatnonzero(ended).tolist():
            self.reset_infos[slot] = _info_of(info, slot)
            infos[slot] = _info_of(info["final_info"], slot) | {
                "terminal_observation": info["final_obs"][slot].copy(),
                "TimeLimit.truncated": not terminated[slot],
                "episode": {"r": float(self._returns[slot]), "l": int(self._lengths[slot])},
            }
        self._returns[ended], self._lengths[ended] = 0, 0
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self.envs.close()

    def get_images(self) -> list[Any]:
        return list(self.envs.render() or [None] * self.num_envs)

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        self._require_all(indices)
        setattr(self.envs, attr_name, value)

    def env_method(
        self, method_name: str, *arguments: Any, indices: Any = None, **keywords: Any
    ) -> list[Any]:
        self._require_all(indices)
        return [getattr(self.envs, method_name)(*arguments, **keywords)] * self.num_envs

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]

    def _require_all(self, indices: Any) -> None:
        if len(set(self._get_indices(indices))) != self.num_envs:
            raise InputError("These environments are one object. Leave indices out.")


def _info_of(info: dict[str, Any], slot: int) -> dict[str, Any]:
    return {key: info[key].item(slot) for key in ("level", "depth", "is_success") if key in info}


class BoardFeatures(BaseFeaturesExtractor):
    """A small network for the tensors, which SB3's own CNN, made for large pictures, refuses.

    Each cell becomes a vector: the sum of one that is learnt for each plane and number there.
    `reach` keeps only the cells that near the middle, which is where v1 puts the player.
    """

    def __init__(
        self,
        observation_space: gymnasium.spaces.Box,
        features_dim: int = 128,
        channels: int = 16,
        reach: int | None = None,
    ) -> None:
        super().__init__(observation_space, features_dim)
        _, height, width = observation_space.shape
        self._rows, self._columns = (_middle(side, reach) for side in (height, width))
        highest = torch.as_tensor(observation_space.high[:, 0, 0], dtype=torch.long)
        self._flags = (highest == 1).nonzero().flatten().tolist()
        self._numbered = (highest > 1).nonzero().flatten().tolist()
        self.flags = torch.nn.Linear(len(self._flags), channels, bias=False)
        self.numbers = torch.nn.ModuleList(
            torch.nn.Embedding(int(highest[plane]) + 1, channels, padding_idx=0)
            for plane in self._numbered
        )
        cells = len(range(height)[self._rows]) * len(range(width)[self._columns])
        self.board = torch.nn.Linear(cells * channels, features_dim)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        planes = observations[:, :, self._rows, self._columns].flatten(2)
        cells = self.flags(planes[:, self._flags].transpose(1, 2))
        for plane, table in zip(self._numbered, self.numbers, strict=True):
            cells = cells + table(planes[:, plane].long())
        return self.board(cells.relu().flatten(1)).relu()


def _middle(side: int, reach: int | None) -> slice:
    return slice(None) if reach is None else slice(max(side // 2 - reach, 0), side // 2 + reach + 1)
