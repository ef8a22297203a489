"""Settings: from a flag, else PUZZLEHAND_<SETTING>, else the game's JSON config in the home."""

import os
import re
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from puzzlehand.core.errors import InputError, Refusal
from puzzlehand.core.files import read_json, user_path, write_json
from puzzlehand.core.game_names import is_game

T = TypeVar("T")

BACKENDS = ("sim", "live")
_CONFIG = "_config.json"
_RUN_ID = re.compile(r"[A-Za-z0-9]([A-Za-z0-9_.-]{0,78}[A-Za-z0-9_-])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?", re.IGNORECASE)
"""Such a name means the device in every folder. Refused on all systems, so that runs can move."""


class Assist(StrEnum):
    """What an agent may use. Each level includes those before it."""

    BARE = "bare"
    GUIDED = "guided"
    SOLVER = "solver"

    def allows(self, needed: "Assist") -> bool:
        order = list(Assist)
        return order.index(self) >= order.index(needed)


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """None means that nobody said: the run's own value applies, or for a new run the default."""

    game: str
    home: Path
    config_path: Path
    config: dict[str, Any]
    """The config file as it stands, unknown keys included."""
    flags: Mapping[str, Any]
    """What this call or server was given, such as `hold_ms` or `save_dir`."""
    backend: str | None
    pack: str | None
    assist: Assist | None
    seed: int | None
    run_id: str | None
    campaign: bool | None = None
    campaign_save: str | None = None
    """A save of the real game for a new campaign to start from."""

    def option(self, key: str, kind: type[T]) -> T | None:
        """A game's own setting: from this call, else from the config."""
        _check_spelling(self.config, (key,), self.config_path)
        in_flags = key in self.flags
        value = self.flags[key] if in_flags else self.config.get(key)
        return _convert(value, kind, key if in_flags else f"{key} in {self.config_path}")

    def path_option(self, key: str) -> Path | None:
        """A relative path in the config means the same from whatever folder we are run."""
        if not (text := self.option(key, str)):
            return None
        return (Path.cwd() if key in self.flags else self.config_path.parent) / user_path(text)

    def save(self, **changes: object) -> None:
        """Rewrite the config with these keys changed. It always states its backend."""
        config = _read_config(self.config_path)
        backend = _implied_backend(config) or self.backend or "sim"
        write_json(self.config_path, {"backend": backend, **config, **changes})


def find_home(named: str | None = None) -> Path:
    if named := named or os.environ.get("PUZZLEHAND_HOME"):
        home = user_path(named).absolute()
        if os.path.isfile(home):  # noqa: PTH113 (never raises)
            raise InputError(f"The home {home} is a file. Nothing changed; name a folder.")
        return home
    if any(is_game(path.name.removesuffix(_CONFIG)) for path in Path().glob(f"*{_CONFIG}")):
        return Path.cwd()
    import platformdirs

    return platformdirs.user_data_path("puzzlehand", appauthor=False)


def run_folder(home: Path, run_id: str) -> Path:
    if not _RUN_ID.fullmatch(run_id) or _WINDOWS_DEVICE.fullmatch(run_id):
        raise Refusal(
            f"invalid_current_run_id: {run_id[:90]!r} cannot name a run. Nothing changed; use up "
            "to 80 letters, digits, '_', '-' and '.', such as 001_claude."
        )
    return home / "runs" / run_id


def load_settings(game: str, given: Mapping[str, Any]) -> Settings:
    flags = {key: value for key, value in given.items() if value not in (None, "")}
    home = find_home(flags.get("home"))
    named_config = flags.get("config") or os.environ.get(f"{game.upper()}_CONFIG")
    path = user_path(named_config).absolute() if named_config else home / f"{game}{_CONFIG}"
    config = _read_config(path)

    def setting(name: str, kind: type[T], *fallbacks: tuple[str, object]) -> T | None:
        variable = f"PUZZLEHAND_{name.upper()}"
        sources = [
            (name, flags.get(name)),
            (variable, os.environ.get(variable)),
            *(fallbacks or [(f"{name} in {path}", config.get(name))]),
        ]
        source, value = next((pair for pair in sources if pair[1] not in (None, "")), ("", None))
        if name in _CHOICES and value is not None:
            value = _choice(value, _CHOICES[name], source)
        if kind is bool and isinstance(value, str):
            value = _SWITCHES.get(value.strip().lower(), value)
        return _convert(value, kind, source)

    pack = setting("pack", str)
    if pack and pack == config.get("pack") and (path.parent / user_path(pack)).exists():
        pack = str(path.parent / user_path(pack))  # relative to the config, wherever we are run
    campaign, save = setting("campaign", bool), setting("campaign_save", str)
    if save and save == config.get("campaign_save"):
        save = str(path.parent / user_path(save))
    run_variable = f"{game.upper()}_RUN_ID"
    return Settings(
        game=game,
        home=home,
        config_path=path,
        config=config,
        flags=flags,
        backend=setting("backend", str, (f"backend in {path}", _implied_backend(config))),
        pack=pack,
        assist=setting("assist", Assist),
        campaign=True if save and campaign is None else campaign,
        campaign_save=save,
        seed=check_seed(setting("seed", int)),
        run_id=setting(
            "run_id",
            str,
            (run_variable, os.environ.get(run_variable)),
            (f"current_run_id in {path}", config.get("current_run_id")),
        ),
    )


def check_assist(assist: object) -> Assist | None:
    return None if assist is None else Assist(_choice(assist, _CHOICES["assist"], "assist"))


def check_seed(seed: int | None) -> int | None:
    if seed is not None and not (isinstance(seed, int) and 0 <= seed < 1 << 63):
        raise Refusal(f"The seed is {seed!r}. Give a whole number from 0 to 2**63 - 1.")
    return seed


_SWITCHES = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(
    ("false", "no", "off"), False
)
_CHOICES = {"backend": BACKENDS, "assist": tuple(Assist)}


def _choice(value: object, choices: tuple[str, ...], source: str) -> str:
    if (choice := str(value).strip().lower()) not in choices:
        raise Refusal(f"{source} is {value!r}. Use one of: {', '.join(choices)}.")
    return choice


def _convert(value: object, kind: type[T], source: str) -> T | None:
    try:
        return None if value is None else msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{source} is {value!r}. {error}; correct it.") from None


def _read_config(path: Path) -> dict[str, Any]:
    if not os.path.lexists(path):
        return {}
    config = read_json(path, dict[str, Any])
    keys = ("pack", "seed", "campaign", "campaign_save", "current_run_id", "save_dir")
    _check_spelling(config, (*_CHOICES, *keys), path)
    return config


def _check_spelling(config: Mapping[str, Any], wanted: tuple[str, ...], path: Path) -> None:
    """Ignored as unknown, `asist` would silently leave the run at the wrong assist level."""
    for key in config.keys() - wanted:
        if meant := next((name for name in wanted if _is_slip(key, name)), None):
            raise InputError(
                f"{path} has the key {key!r}. Write it as {meant!r}, or rename it if it is yours."
            )


def _is_slip(typed: str, key: str) -> bool:
    """Other capitals or separators, or one letter dropped, added, changed or swapped."""
    typed, key = (re.sub(r"[\s_-]", "", text.lower()) for text in (typed, key))
    same = len(os.path.commonprefix([typed, key]))  # noqa: RUF071 (these are no paths)
    ours, theirs = key[same:], typed[same:]
    if theirs in (ours, ours[1:], ours[1::-1] + ours[2:]):
        return True
    if len(key) > 4:
        return theirs[1:] in (ours, ours[1:])
    # One letter from a short key is often another word, such as `speed` or `back`.
    return same > 0 and (theirs in (key[same - 1 :], ours + "s") or theirs[1:] == ours[1:] != "")


def _implied_backend(config: Mapping[str, Any]) -> object:
    """The originals' configs name no backend, and were always for the real game."""
    return config.get("backend") or ("live" if "save_dir" in config else None)
