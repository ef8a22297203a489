"""How each kind of agent program is told its task and where the server is. No shell is involved."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Callable
from pathlib import Path

import msgspec

from puzzlehand.core.errors import Refusal
from puzzlehand.core.files import write_json
from puzzlehand.runs.plan import Agent

SERVER = "puzzlehand"
PLACEHOLDERS = ("prompt", "prompt_file", "mcp_config", "mcp_url")
_PLACEHOLDER = re.compile(rf"\{{({'|'.join(PLACEHOLDERS)})\}}")
_OPTION_PREFIX = re.compile(r"(--?[\w-]+=)?")


class Handout(msgspec.Struct, frozen=True):
    """What an agent is given. The server is a `command` to start, or else a `url` and a `token`."""

    prompt: str
    folder: Path
    """Empty but for the handout's files, and removed after the trial."""
    command: list[str] = []
    url: str = ""
    token: str = ""

    @property
    def prompt_file(self) -> Path:
        return self.folder / "prompt.txt"

    @property
    def mcp_config(self) -> Path:
        return self.folder / "mcp.json"

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    def write(self) -> None:
        server: dict[str, object]
        if self.url:
            server = {"type": "http", "url": self.url, "headers": self.headers}
        else:
            server = {"command": self.command[0], "args": self.command[1:]}
        write_json(self.mcp_config, {"mcpServers": {SERVER: server}})
        self.prompt_file.write_text(self.prompt, encoding="utf-8")

    def values(self) -> dict[str, str]:
        given = [self.prompt, self.prompt_file, self.mcp_config, self.url]
        return dict(zip(PLACEHOLDERS, map(str, given), strict=True))

    def variables(self) -> dict[str, str]:
        values = self.values() | {"mcp_token": self.token}
        return {f"PUZZLEHAND_{name.upper()}": value for name, value in values.items()}


class Invocation(msgspec.Struct, frozen=True):
    """The prompt also goes to its stdin."""

    words: list[str]
    folder: Path
    variables: dict[str, str] = {}


def invocation(agent: Agent, handout: Handout) -> Invocation:
    if agent.command is None:
        return RECIPES[agent.kind](handout, ["--model", agent.model] if agent.model else [])
    values = handout.values()
    words = split_command(agent.command)
    filled = [_PLACEHOLDER.sub(lambda found: values[found[1]], word) for word in words]
    return Invocation(filled, Path(agent.folder or ""))


def check_agent(agent: Agent) -> Path:
    """Find its program, and refuse a command that could play no level at all."""
    folder = Path(agent.folder or "")
    if not folder.is_dir():
        raise Refusal(f"The agent's folder {folder} is gone. Nothing was played; restore it.")
    words = [agent.kind] if agent.command is None else split_command(agent.command)
    is_path = Path(words[0]).name != words[0]
    if (program := shutil.which(str(folder / words[0]) if is_path else words[0])) is None:
        raise Refusal(
            f"The agent's program {words[0]!r} is not on PATH, or cannot be run. Nothing was "
            "played; install it, or give its path in --agent-command."
        )
    for word in words:
        found = _PLACEHOLDER.search(word)
        if found and not (
            found.end() == len(word) and _OPTION_PREFIX.fullmatch(word[: found.start()])
        ):
            raise Refusal(
                f"{found[0]} must be an argument of its own, so that no shell reads its text. "
                f'Nothing was played; inside a script, use "$PUZZLEHAND_{found[1].upper()}".'
            )
        if found and Path(program).suffix.lower() in (".bat", ".cmd"):
            raise Refusal(
                f"A shell would read {found[0]} on its way to {program}. Nothing was played; "
                f"have the script read the variable PUZZLEHAND_{found[1].upper()}."
            )
        if found and found[1] == "mcp_url" and not agent.http:
            raise Refusal("{mcp_url} needs a server with a URL. Nothing was played; add --http 0.")
    return Path(program).absolute()


def split_command(command: str) -> list[str]:
    """Into words, honouring quotes as a POSIX shell does, and expanding nothing."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":
        lexer.escape = ""  # a backslash belongs to a path
    try:
        words = list(lexer)
    except ValueError as error:
        raise Refusal(f"--agent-command: {error}. Nothing was played; correct it.") from None
    if not words:
        raise Refusal("--agent-command is empty. Nothing was played; give a command line.")
    return words


def _claude(handout: Handout, model: list[str]) -> Invocation:
    words = ["claude", "--print", *model, "--mcp-config", handout.mcp_config.name]
    only_our_tools = ["--strict-mcp-config", "--tools", "", "--allowedTools", f"mcp__{SERVER}"]
    return Invocation([*words, *only_our_tools], handout.folder)


def _codex(handout: Handout, model: list[str]) -> Invocation:
    server: dict[str, object]
    if handout.url:
        server = {"url": handout.url, "bearer_token_env_var": "PUZZLEHAND_MCP_TOKEN"}
    else:
        server = {"command": handout.command[0], "args": handout.command[1:]}
    words = ["codex", "exec", *model, "--skip-git-repo-check", "--sandbox", "read-only"]
    for key, value in server.items():  # JSON's strings and lists are TOML's too
        words += ["-c", f"mcp_servers.{SERVER}.{key}={json.dumps(value, ensure_ascii=False)}"]
    return Invocation([*words, "-"], handout.folder)


def _opencode(handout: Handout, model: list[str]) -> Invocation:
    server: dict[str, object]
    if handout.url:
        server = {"type": "remote", "url": handout.url, "headers": handout.headers}
    else:
        server = {"type": "local", "command": handout.command}
    config = {"mcp": {SERVER: server}, "tools": {"*": False, f"{SERVER}_*": True}}
    variables = {"OPENCODE_CONFIG_CONTENT": json.dumps(config)}
    return Invocation(["opencode", "run", *model], handout.folder, variables)


RECIPES: dict[str, Callable[[Handout, list[str]], Invocation]] = {
    "claude": _claude,
    "codex": _codex,
    "opencode": _opencode,
}
