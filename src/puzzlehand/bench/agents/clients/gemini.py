"""Gemini CLI."""

import os
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from puzzlehand.bench.agents.clients import logins
from puzzlehand.bench.agents.clients.recipe import Line, Reader, Recipe, lines_in, option, tool_name
from puzzlehand.bench.agents.handout import SERVER, Handout, Invocation
from puzzlehand.core.files import read_text, replace_file, write_json
from puzzlehand.runs.events import Usage
from puzzlehand.runs.plan import Agent
from puzzlehand.runs.transcript import Entry

_LOGIN_FILES = ("oauth_creds.json", "google_accounts.json", "gemini-credentials.json")
_LOGIN_VARIABLES = "GOOGLE_.*|GEMINI_(API_KEY.*|DEFAULT_AUTH_TYPE|CLI_CUSTOM_HEADERS|FORCE_.*)"
_ASSIGNMENT = re.compile(r"""^\s*(?:export\s+)?(\w+)\s*=\s*["']?([^"'\s]*)""", re.MULTILINE)
_RETRY_IN_LOG = re.compile(r"Attempt \d+ failed")


def _users_home() -> Path:
    return logins.folder_from("GEMINI_CLI_HOME", "")


def _users_file(name: str) -> dict[str, Any]:
    return logins.read_settings(_users_home() / ".gemini" / name)


def _usual_model() -> object:
    named = logins.section(_users_file("settings.json"), "model").get("name")
    return os.environ.get("GEMINI_MODEL") or named


def _login_in_env_file() -> dict[str, str]:
    for path in (_users_home() / ".gemini" / ".env", _users_home() / ".env"):
        if path.is_file():
            return logins.only(dict(_ASSIGNMENT.findall(read_text(path))), _LOGIN_VARIABLES)
    return {}


def _invoke(agent: Agent, handout: Handout) -> Invocation:
    home = handout.home
    logins.lend(_users_home() / ".gemini", home / ".gemini", *_LOGIN_FILES)
    logins.lend(Path.home(), home, *logins.CLOUD_LOGINS)
    environment = {
        **_login_in_env_file(),
        **logins.environment_without("GEMINI_.*", _LOGIN_VARIABLES),
        **logins.home_variables(home),
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
    }
    auth = logins.section(logins.section(_users_file("settings.json"), "security"), "auth")
    if "selectedType" not in auth and "GEMINI_API_KEY" in environment:
        auth["selectedType"] = "gemini-api-key"
    server = handout.server()
    if handout.url:
        server = {"httpUrl": handout.url, "headers": handout.headers}
    settings = {
        "security": {"auth": auth},
        "tools": {"core": [f"mcp_{SERVER}_*"]},
        "context": {"fileName": "no-instructions.md"},
        "general": {"enableAutoUpdate": False},
        "model": {"disableLoopDetection": True},  # walking a corridor is no loop
        "privacy": {"usageStatisticsEnabled": False},
        "mcpServers": {SERVER: server | {"trust": True}},
    }
    write_json(home / ".gemini" / "settings.json", settings)
    # It takes variables from the nearest such file above its folder, which must not be the user's.
    replace_file(handout.folder / ".gemini" / ".env", b"")
    words = [
        *("gemini", "--skip-trust", "--output-format", "stream-json"),
        *option("--model", agent.model),
        *("--extensions", "none", "--allowed-mcp-server-names", SERVER),
    ]
    return Invocation(words, handout.work_folder, environment, [_users_file("oauth_creds.json")])


class _Reader(Reader):
    def __init__(self) -> None:
        super().__init__()
        self._tools: dict[str, str] = {}
        self._saying = ""

    @staticmethod
    def recognises(line: Line) -> bool:
        return line.get("type") == "init" or "tool_id" in line or "stats" in line

    def read(self, line: Line) -> Iterator[Entry]:
        match line:
            case {"type": "message", "role": "assistant", "content": str(piece)}:
                self._saying += piece
                return
        yield from self._said()
        match line:
            case {"type": "init"}:
                self.model = line.get("model")
            case {"type": "tool_use", "tool_id": str(call), "tool_name": str(name)}:
                self._tools[call] = tool_name(name)
                yield Entry("call", tool=tool_name(name), arguments=line.get("parameters", {}))
            case {"type": "tool_result", "tool_id": str(call)}:
                text = line.get("output") or line.get("error", {}).get("message", "")
                failed = line.get("status") != "success"
                yield Entry("result", text, self._tools.pop(call, ""), failed=failed)
            case {"type": "error", "severity": "error", "message": str(text)}:
                yield Entry("error", text)
            case {"type": "result"}:
                error = line.get("error", {})
                if line.get("status") != "success" and "Cancellation" not in error.get("type", ""):
                    yield Entry("error", error.get("message", "Gemini CLI ended with an error."))
                self.usage = _usage(line["stats"])
                self.model = ", ".join(line["stats"].get("models", ())) or self.model  # for `auto`

    def read_text(self, line: str) -> Iterator[Entry]:
        if _RETRY_IN_LOG.match(line):
            yield Entry("error", line)

    def finish(self, home: Path) -> Iterator[Entry]:
        """Its reasoning is only in its record of the chat, which repeats a reply as it grows."""
        yield from self._said()
        chat = lines_in(home, ".gemini/tmp/*/chats/*.jsonl")
        for reply in {line["id"]: line for line in chat if "thoughts" in line}.values():
            for thought in reply["thoughts"]:
                text = "\n".join(filter(None, [thought["subject"], thought["description"]]))
                at = datetime.fromisoformat(thought["timestamp"]).timestamp()
                yield Entry("reasoning", text, at=at)

    def _said(self) -> Iterator[Entry]:
        if text := self._saying:
            self._saying = ""
            yield Entry("message", text)


def _usage(stats: Line) -> Usage:
    # Its `output_tokens` leaves out reasoning, which only the total holds.
    given, said = stats["input_tokens"], stats["output_tokens"]
    thought = max(0, stats.get("total_tokens", 0) - given - said)
    return Usage(given, said + thought, stats.get("cached"), thought)


RECIPE = Recipe(
    invoke=_invoke, reader=_Reader, usual_model=_usual_model, gives_cost=False, takes_effort=False
)
