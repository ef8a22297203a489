"""The user's --agent-command: split, checked and filled in. No shell is involved."""

import os
import re
import shlex
import shutil
from pathlib import Path

from puzzlehand.bench.agents.handout import PLACEHOLDERS, Handout, Invocation
from puzzlehand.bench.redaction import keys_in_command
from puzzlehand.core.errors import Refusal
from puzzlehand.runs.plan import Agent

_PLACEHOLDER = re.compile(rf"\{{({'|'.join(PLACEHOLDERS)})\}}")
_OPTION_PREFIX = re.compile(r"(--?[\w-]+=)?")


def invoke_command(agent: Agent, handout: Handout) -> Invocation:
    values = handout.values()
    filled = [_PLACEHOLDER.sub(lambda found: values[found[1]], word) for word in words_of(agent)]
    keys = keys_in_command(agent.command or "")
    return Invocation(filled, Path(agent.folder or ""), dict(os.environ), [keys])


def find_program(agent: Agent) -> Path:
    """Find its program, and refuse a command that could play no level at all."""
    folder = Path(agent.folder or "")
    if not folder.is_dir():
        raise Refusal(f"The agent's folder {folder} is gone. Nothing was played; restore it.")
    words = words_of(agent)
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


def words_of(agent: Agent) -> list[str]:
    return [agent.kind] if agent.command is None else split_command(agent.command)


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
