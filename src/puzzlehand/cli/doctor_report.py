"""The file that `doctor --report` writes: enough to fix a failure, and safe to make public."""

import getpass
import platform
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from puzzlehand import __version__, registry
from puzzlehand.backends.shadow import CASES_FOLDER, Difference
from puzzlehand.core.errors import Error
from puzzlehand.core.files import read_json, write_json
from puzzlehand.core.settings import find_home, load_settings
from puzzlehand.desktop.checks import Check, found_or_error
from puzzlehand.desktop.watch import age_of

_MOST_CASES = 20
_MOST_UNITS = 12
_ACCOUNT_FOLDER = re.compile(r"(?<=[/\\])((?:home|Users|media)[/\\]+)[^/\\:'\"]+", re.IGNORECASE)


def evidence_of(game: str, config: str | None) -> object:
    spec = registry.find_game(game)
    return found_or_error(lambda: spec.real_game.evidence(load_settings(game, {"config": config})))


def write_report(
    path: Path, checks: Mapping[str, list[Check]], evidence: Mapping[str, object]
) -> Path:
    report = {
        "versions": {
            "puzzlehand": __version__,
            "python": platform.python_version(),
            "system": platform.platform(),
            "rules": {game: registry.find_game(game).rules_version() for game in checks},
        },
        "games": {game: {"links": checks[game], "evidence": evidence[game]} for game in checks},
        "simulator_differences": found_or_error(_latest_differences),
    }
    write_json(path, _with_each_text(msgspec.to_builtins(report), _anonymiser()))
    return path


def _latest_differences() -> list[Difference]:
    """A case's file may also hold a whole board, which `Difference` leaves behind."""
    cases = []
    for path in sorted(find_home().glob(f"runs/*/{CASES_FOLDER}/*.json"), key=age_of)[:_MOST_CASES]:
        with suppress(Error):
            case = read_json(path, Difference)
            del case.only_in_game[_MOST_UNITS:], case.only_in_simulator[_MOST_UNITS:]
            cases.append(case)
    return cases


def _anonymiser() -> Callable[[str], str]:
    folders = {str(Path.home()): "~"}
    names = {Path.home().name}
    with suppress(Error):
        folders[str(find_home())] = "<puzzlehand>"
    with suppress(OSError, KeyError):
        names.add(getpass.getuser())
    # A short name is also a part of many words, so it counts only where it stands alone.
    patterns = [
        re.escape(name) if len(name) > 3 else rf"(?<![^\W_]){re.escape(name)}(?![^\W_])"
        for name in sorted(filter(None, names), key=len, reverse=True)
    ]

    def anonymise(text: str) -> str:
        for folder in sorted(folders, key=len, reverse=True):
            if Path(folder).name:
                text = text.replace(folder, folders[folder])
        text = _ACCOUNT_FOLDER.sub(r"\1<name>", text)
        for pattern in patterns:
            text = re.sub(pattern, "<name>", text, flags=re.IGNORECASE)
        return text.encode(errors="replace").decode()

    return anonymise


def _with_each_text(value: object, change: Callable[[str], str]) -> object:
    if isinstance(value, dict):
        return {key: _with_each_text(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_each_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
