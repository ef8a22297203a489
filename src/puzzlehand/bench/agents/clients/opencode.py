"""OpenCode."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from puzzlehand.bench.agents.clients import logins
from puzzlehand.bench.agents.clients.recipe import (
    REPLY_CUT_SHORT,
    Line,
    Reader,
    Recipe,
    option,
    tool_name,
)
from puzzlehand.bench.agents.handout import SERVER, Handout, Invocation
from puzzlehand.runs.events import Usage
from puzzlehand.runs.plan import Agent
from puzzlehand.runs.transcript import Entry

_LOGIN_VARIABLES = "OPENCODE_(API_KEY|AUTH_CONTENT|MODELS_.*|DISABLE_.*)"
_FILE_REFERENCE = re.compile(r"\{file:([^}]+)\}")
_RETRY_IN_LOG = re.compile(r'level=ERROR .*message="stream error".* error\.error="?(.*?)"?$')


def _users_settings() -> dict[str, Any]:
    """Its model and providers. A later source overrides an earlier one."""
    folder = logins.folder_from("XDG_CONFIG_HOME", ".config") / "opencode"
    paths = [folder / name for name in ("config.json", "opencode.json", "opencode.jsonc")]
    if named := os.environ.get("OPENCODE_CONFIG"):
        paths.append(Path(named).absolute())
    sources = [_anchored(logins.read_settings(path), path.parent) for path in paths]
    inline = os.environ.get("OPENCODE_CONFIG_CONTENT", "")
    sources.append(logins.parse_settings(inline, "OPENCODE_CONFIG_CONTENT"))
    merged: dict[str, Any] = {}
    for source in sources:
        merged = _merged(merged, logins.only(source, "model|provider"))
    return merged


def _anchored(value: Any, folder: Path) -> Any:
    """A key may be `{file:PATH}`, from the config's folder or the user's home."""
    if isinstance(value, dict):
        return {name: _anchored(item, folder) for name, item in value.items()}
    if isinstance(value, str):
        return _FILE_REFERENCE.sub(
            lambda found: f"{{file:{(folder / Path(found[1]).expanduser()).as_posix()}}}", value
        )
    return value


def _merged(earlier: Any, later: Any) -> Any:
    if isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | {name: _merged(earlier.get(name), item) for name, item in later.items()}
    return later


def _invoke(agent: Agent, handout: Handout) -> Invocation:
    home, data = handout.home, logins.folder_from("XDG_DATA_HOME", ".local/share")
    logins.lend(data, home / "data", "opencode/auth.json")
    logins.lend(Path.home(), home, *logins.CLOUD_LOGINS)
    server: dict[str, object] = {"type": "local", "command": handout.command}
    if handout.url:
        server = {"type": "remote", "url": handout.url, "headers": handout.headers}
    config = logins.only(_users_settings(), "provider") | {
        "autoupdate": False,
        "share": "disabled",
        "permission": {"*": "deny", f"{SERVER}_*": "allow"},
        "mcp": {SERVER: server},
    }
    environment = logins.environment_without("OPENCODE_.*", _LOGIN_VARIABLES) | {
        **logins.home_variables(home),
        **{f"XDG_{kind.upper()}_HOME": str(home / kind) for kind in ("config", "data", "state")},
        "XDG_CACHE_HOME": str(logins.folder_from("XDG_CACHE_HOME", ".cache")),  # models, prices
        "OPENCODE_DISABLE_PROJECT_CONFIG": "1",
        "OPENCODE_DISABLE_CLAUDE_CODE": "1",
        "OPENCODE_CONFIG_CONTENT": json.dumps(config),
    }
    words = [
        *("opencode", "run", "--pure", "--format", "json", "--thinking"),
        *option("--model", agent.model),
        *option("--variant", agent.effort),
        *("--title", "trial"),  # or it asks the model for one
        *("--print-logs", "--log-level", "ERROR"),  # only its log tells of a retry
    ]
    key_files = [Path(name) for name in _FILE_REFERENCE.findall(json.dumps(config))]
    filed = [path.read_text(errors="replace").strip() for path in key_files if path.is_file()]
    login = logins.read_settings(data / "opencode" / "auth.json")
    return Invocation(words, handout.work_folder, environment, [config, login, {"key": filed}])


class _Reader(Reader):
    @staticmethod
    def recognises(line: Line) -> bool:
        return "sessionID" in line

    def read(self, line: Line) -> Iterator[Entry]:
        match line:
            case {"type": "reasoning", "part": {"text": str(text)}}:
                yield Entry("reasoning", text)
            case {"type": "text", "part": {"text": str(text)}}:
                yield Entry("message", text)
            case {"type": "tool_use", "part": {"tool": str(name), "state": dict(state)}}:
                tool, failed = tool_name(name), state.get("status") != "completed"
                yield Entry("call", tool=tool, arguments=state.get("input", {}))
                yield Entry(
                    "result", state.get("output") or state.get("error", ""), tool, {}, failed
                )
            case {"type": "step_finish", "part": dict(part)}:
                self.usage += _usage(part["tokens"], part.get("cost"))
                if part.get("reason") == "length":
                    yield Entry("error", REPLY_CUT_SHORT)
            case {"type": "error", "error": dict(error)}:
                data = error.get("data", {})
                words = [error.get("name"), data.get("statusCode"), data.get("message")]
                yield Entry("error", " ".join(map(str, filter(None, words))))

    def read_text(self, line: str) -> Iterator[Entry]:
        if found := _RETRY_IN_LOG.search(line):
            yield Entry("error", found[1])


def _usage(tokens: Line, cost: float | None) -> Usage:
    cache = tokens["cache"]
    return Usage(
        input_tokens=tokens["input"] + cache["read"] + cache["write"],
        output_tokens=tokens["output"] + tokens["reasoning"],
        cached_tokens=cache["read"],
        reasoning_tokens=tokens["reasoning"],
        cost_usd=cost or None,  # 0 is what it says of a model whose price it does not know
    )


RECIPE = Recipe(
    invoke=_invoke,
    reader=_Reader,
    usual_model=lambda: _users_settings().get("model"),
    gives_cost=True,
)
