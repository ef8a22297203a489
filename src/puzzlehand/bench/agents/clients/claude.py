"""Claude Code."""

import os
from collections.abc import Iterator
from typing import Any

from puzzlehand.bench.agents.clients import logins
from puzzlehand.bench.agents.clients.recipe import (
    REPLY_CUT_SHORT,
    Line,
    Reader,
    Recipe,
    option,
    text_of,
    tool_name,
)
from puzzlehand.bench.agents.handout import SERVER, Handout, Invocation
from puzzlehand.core.files import write_json
from puzzlehand.runs.events import Usage
from puzzlehand.runs.plan import Agent
from puzzlehand.runs.transcript import Entry

_LOGIN_SETTINGS = "apiKeyHelper|aws(AuthRefresh|CredentialExport)|gcpAuthRefresh|forceLogin.*"
_LOGIN_VARIABLES = (
    "ANTHROPIC_(?!MODEL$).*|AWS_.*|GOOGLE_.*|CLOUD_ML_REGION|VERTEX_.*|(?i:.*_proxy)|NODE_EXTRA_.*"
    "|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(OAUTH_.*|USE_.*|SKIP_.*_AUTH|CLIENT_.*|API_KEY_.*|MAX_RETRIES)"
    "|CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"
)
_SETTING_VARIABLES = "CLAUDE.*|ANTHROPIC_MODEL|MAX_.*_TOKENS|ENABLE_TOOL_SEARCH"
_NO_MEMORY = {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1", "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1"}


def _users_file(name: str) -> dict[str, Any]:
    return logins.read_settings(logins.folder_from("CLAUDE_CONFIG_DIR", ".claude") / name)


def _usual_model() -> object:
    settings = _users_file("settings.json")
    variables = logins.section(settings, "env") | os.environ
    return variables.get("ANTHROPIC_MODEL") or settings.get("model")


def _invoke(agent: Agent, handout: Handout) -> Invocation:
    """It keeps the user's home, to which a subscription is tied. `--bare` would not use one."""
    settings, login_file = _users_file("settings.json"), handout.folder / "login.json"
    login = logins.only(settings, _LOGIN_SETTINGS)
    login["env"] = logins.only(logins.section(settings, "env"), _LOGIN_VARIABLES)
    write_json(login_file, login)
    words = [
        *("claude", "--print", "--output-format", "stream-json", "--verbose"),
        *option("--model", agent.model),
        *option("--effort", agent.effort),
        *option("--max-budget-usd", handout.max_cost),
        *("--setting-sources", "", "--settings", str(login_file)),
        *("--system-prompt", "You play a puzzle game through tools."),
        *("--disable-slash-commands", "--no-session-persistence"),
        *("--mcp-config", str(handout.mcp_config), "--strict-mcp-config"),
        *("--tools", "", "--allowedTools", f"mcp__{SERVER}"),
    ]
    environment = logins.environment_without(_SETTING_VARIABLES, _LOGIN_VARIABLES) | _NO_MEMORY
    keys = [login, _users_file(".credentials.json")]
    return Invocation(words, handout.work_folder, environment, keys)


class _Reader(Reader):
    def __init__(self) -> None:
        super().__init__()
        self._tools: dict[str, str] = {}
        self._replies: set[str] = set()

    @staticmethod
    def recognises(line: Line) -> bool:
        return "session_id" in line and line.get("type") in ("system", "assistant", "result")

    def read(self, line: Line) -> Iterator[Entry]:
        match line:
            case {"type": "system", "subtype": "init"}:
                self.model, self.version = line.get("model"), line.get("claude_code_version")
            case {"type": "system", "subtype": "api_retry"}:
                status = line.get("error_status") or "no answer"
                yield Entry("error", f"API error: {status} {line.get('error')}")
            case {"type": "assistant", "error": str()}:
                pass  # the result repeats it
            case {"type": "assistant" | "user", "message": {"content": list(blocks)}}:
                self._count_input(line["message"])
                for block in blocks:
                    yield from self._block(line["type"], block)
            case {"type": "result"}:
                yield from self._result(line)

    def _count_input(self, message: Line) -> None:
        """Until the result comes. Each block repeats its reply's usage, with output unfinished."""
        if "usage" in message and message["id"] not in self._replies:
            self._replies.add(message["id"])
            counts = message["usage"]
            cached = counts.get("cache_read_input_tokens") or 0
            fresh = counts["input_tokens"] + (counts.get("cache_creation_input_tokens") or 0)
            self.usage += Usage(fresh + cached, cached_tokens=cached)

    def _block(self, role: str, block: object) -> Iterator[Entry]:
        match block:
            case {"type": "thinking", "thinking": str(text)} if text:
                yield Entry("reasoning", text)
            case {"type": "text", "text": str(text)} if role == "assistant":
                yield Entry("message", text)
            case {"type": "tool_use", "id": str(call), "name": str(name), "input": dict(given)}:
                self._tools[call] = tool_name(name)
                yield Entry("call", tool=tool_name(name), arguments=given)
            case {"type": "tool_result", "tool_use_id": str(call), **rest}:
                tool, failed = self._tools.pop(call, ""), bool(rest.get("is_error"))
                yield Entry("result", text_of(rest.get("content")), tool, failed=failed)

    def _result(self, line: Line) -> Iterator[Entry]:
        # `usage` leaves out side requests, and is empty after Ctrl-C.
        by_model = list(line.get("modelUsage", {}).values())
        total = line.get("usage", {})

        def count(in_model: str, in_total: str) -> int:
            return int(sum(each.get(in_model, 0) for each in by_model) or total.get(in_total, 0))

        cached = count("cacheReadInputTokens", "cache_read_input_tokens")
        written = count("cacheCreationInputTokens", "cache_creation_input_tokens")
        self.usage = Usage(
            input_tokens=count("inputTokens", "input_tokens") + cached + written,
            output_tokens=count("outputTokens", "output_tokens"),
            cached_tokens=cached,
            reasoning_tokens=count("thinkingTokens", "") or None,
            cost_usd=line.get("total_cost_usd"),
        )
        if line.get("subtype") == "error_max_budget_usd":
            self.reached_max_cost = True
        elif line.get("is_error") and not str(line.get("terminal_reason")).startswith("aborted"):
            said = line.get("result") or "; ".join(line.get("errors", [])) or line.get("subtype")
            yield Entry("error", str(said))
        elif line.get("stop_reason") == "max_tokens":
            yield Entry("error", REPLY_CUT_SHORT)


RECIPE = Recipe(invoke=_invoke, reader=_Reader, usual_model=_usual_model, gives_cost=True)
