"""Codex."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from puzzlehand.bench.agents.clients import logins
from puzzlehand.bench.agents.clients.recipe import Line, Reader, Recipe, lines_in, option, text_of
from puzzlehand.bench.agents.handout import SERVER, Handout, Invocation
from puzzlehand.core.files import replace_file
from puzzlehand.runs.events import Usage
from puzzlehand.runs.plan import Agent
from puzzlehand.runs.transcript import Entry

_LOGIN_SETTINGS = "model_providers?|(openai|chatgpt)_base_url|forced_(login_method|chatgpt_.*)"
_FEATURES_OFF = (
    *("shell_tool", "view_image", "goals", "apps", "plugins", "hooks", "sleep_tool"),
    "image_generation",
)
_SETTINGS = {
    "agents.enabled": False,
    "web_search": "disabled",
    "approval_policy": "never",
    "project_doc_max_bytes": 0,
    "skills.include_instructions": False,
    "model_reasoning_summary": "detailed",
    "analytics.enabled": False,
}
_SERVER_SETTINGS = {
    "required": True,  # or the first request leaves with no tools
    "default_tools_approval_mode": "approve",  # or restart_level is cancelled
    "tool_timeout_sec": 3600,  # a search may take over its minute
    "omit_tools_from": ["deferred"],  # or the model must search for them first
}


def _users_home() -> Path:
    return logins.folder_from("CODEX_HOME", ".codex")


def _usual_model() -> object:
    return logins.read_settings(_users_home() / "config.toml").get("model")


def _invoke(agent: Agent, handout: Handout) -> Invocation:
    """It gets a home of its own, as no flag keeps it from the AGENTS.md in the user's."""
    login = logins.only(logins.read_settings(_users_home() / "config.toml"), _LOGIN_SETTINGS)
    config = "".join(f"{name} = {_toml(value)}\n" for name, value in login.items())
    replace_file(handout.home / "config.toml", config.encode())
    logins.lend(_users_home(), handout.home, "auth.json", ".env")
    server = handout.server()
    if handout.url:
        server = {"url": handout.url, "bearer_token_env_var": "PUZZLEHAND_MCP_TOKEN"}
    server |= _SERVER_SETTINGS
    settings = _SETTINGS | {f"mcp_servers.{SERVER}.{key}": value for key, value in server.items()}
    if agent.effort:
        settings["model_reasoning_effort"] = agent.effort
    words = [
        *("codex", "exec", "--json", *option("--model", agent.model)),
        *("--ignore-rules", "--strict-config", "--skip-git-repo-check", "--sandbox", "read-only"),
        *(word for feature in _FEATURES_OFF for word in ("--disable", feature)),
        *(word for key, value in settings.items() for word in ("-c", f"{key}={_toml(value)}")),
        "-",
    ]
    providers = logins.section(login, "model_providers")
    variables = [logins.section(providers, name).get("env_key", "") for name in providers]
    keys: list[Line] = [
        login,
        logins.read_settings(_users_home() / "auth.json"),
        {"key": [os.environ.get(name) for name in variables]},
    ]
    environment = os.environ | {"CODEX_HOME": str(handout.home)}
    return Invocation(words, handout.work_folder, environment, keys)


def _toml(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(it)}" for key, it in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


class _Reader(Reader):
    def __init__(self) -> None:
        super().__init__()
        self._started: set[str] = set()

    @staticmethod
    def recognises(line: Line) -> bool:
        return str(line.get("type")).startswith(("thread.", "turn.", "item."))

    def read(self, line: Line) -> Iterator[Entry]:
        match line:
            case {"type": "item.completed", "item": {"type": "reasoning", "text": str(text)}}:
                yield Entry("reasoning", text)
            case {"type": "item.completed", "item": {"type": "agent_message", "text": str(text)}}:
                yield Entry("message", text)
            case {"item": {"type": "mcp_tool_call", "id": str(call), "tool": str(tool)}}:
                item = line["item"]
                if call not in self._started:
                    self._started.add(call)
                    yield Entry("call", tool=tool, arguments=item.get("arguments") or {})
                if line["type"] == "item.completed":
                    content = (item.get("result") or {}).get("content")
                    text = text_of(content or (item.get("error") or {}).get("message"))
                    yield Entry("result", text, tool, failed=item.get("status") != "completed")
            case {"type": "turn.completed", "usage": dict(usage)}:
                self.usage += _usage(usage)
            case {"type": "error", "message": str(text)}:
                yield Entry("error", text)
            case {"type": "turn.failed", "error": {"message": str(text)}}:
                yield Entry("error", text)

    def finish(self, home: Path) -> Iterable[Entry]:
        """It prints no model, and no usage for a turn that failed or was stopped."""
        logged = Usage()
        for line in lines_in(home, "sessions/**/rollout-*.jsonl"):
            match line:
                case {"type": "turn_context", "payload": {"model": str(model)}}:
                    self.model = model
                case {"payload": {"info": {"total_token_usage": dict(usage)}}}:
                    logged = _usage(usage)
        if self.usage == Usage():
            self.usage = logged
        return ()


def _usage(counts: Line) -> Usage:
    return Usage(
        input_tokens=counts.get("input_tokens"),
        output_tokens=counts.get("output_tokens"),
        cached_tokens=counts.get("cached_input_tokens"),
        reasoning_tokens=counts.get("reasoning_output_tokens"),
    )


RECIPE = Recipe(
    invoke=_invoke,
    reader=_Reader,
    usual_model=_usual_model,
    gives_cost=False,
    runs_code=True,  # its models call tools from JavaScript
)
