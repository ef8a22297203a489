"""Carrying a user's login, and nothing else of theirs, over to a sealed client."""

import os
import re
import shutil
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from puzzlehand.core.errors import InputError
from puzzlehand.core.files import parse_json, read_text

CLOUD_LOGINS = (".aws", ".azure", ".config/gcloud")
"""In a home: what a client needs to reach a model at Bedrock, Foundry or Vertex."""

_STRING = r'("(?:\\.|[^"\\])*")'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*[}}\]])")


def folder_from(variable: str, usual: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / usual).absolute()


def read_settings(path: Path) -> dict[str, Any]:
    """A client's TOML or JSON file, or nothing if there is none."""
    if not path.is_file():
        return {}
    if path.suffix != ".toml":
        return parse_settings(read_text(path), path)
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}. Correct the TOML.") from None


def parse_settings(text: str, source: object) -> dict[str, Any]:
    """Clients allow comments and a last comma in their JSON."""
    bare = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    bare = _LAST_COMMA.sub(lambda found: found[1] or "", bare)
    return parse_json(bare.strip(" ") or "{}", source, dict[str, Any])


def section(settings: Mapping[str, Any], name: str) -> dict[str, Any]:
    found = settings.get(name)
    return found if isinstance(found, dict) else {}


def only(settings: Mapping[str, Any], names: str) -> dict[str, Any]:
    """`names` is a regular expression."""
    return {name: value for name, value in settings.items() if re.fullmatch(names, name)}


def environment_without(names: str, but_for: str) -> dict[str, str]:
    """Variables are settings too."""
    return only(os.environ, f"(?:{but_for})|(?!(?:{names})$).*")


def lend(source: Path, target: Path, *names: str) -> None:
    """By link, so that a token which the client renews is renewed for the user too."""
    for name in names:
        if (source / name).exists():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                (target / name).symlink_to(source / name)
            except OSError:  # Windows allows it only in developer mode
                copy = shutil.copytree if (source / name).is_dir() else shutil.copy
                copy(source / name, target / name)


def home_variables(home: Path) -> dict[str, str]:
    return {"HOME": str(home), "USERPROFILE": str(home)}
