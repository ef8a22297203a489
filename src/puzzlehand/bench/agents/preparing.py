"""Before a bench plays: whether its agent can run on this machine, and under which conditions."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

import msgspec

from puzzlehand.bench.agents import sandbox
from puzzlehand.bench.agents.clients import RECIPES
from puzzlehand.bench.agents.command_line import find_program, words_of
from puzzlehand.core.errors import Refusal
from puzzlehand.runs.plan import Agent

_SECONDS_FOR_A_VERSION = 60


def is_program(agent: Agent) -> bool:
    return agent.kind == "command" or agent.kind in RECIPES


def described(agent: Agent) -> tuple[Agent, list[str]]:
    """The agent of a new bench, with all that could change its score; and notices."""
    if not is_program(agent):
        return agent, []
    program = find_program(agent)
    if recipe := RECIPES.get(agent.kind):
        usual = None if agent.model else recipe.usual_model()
        return msgspec.structs.replace(
            agent,
            model=agent.model or (usual if isinstance(usual, str) else None),
            sealed=agent.sealed is not False,  # it has only our tools, with a sandbox or without
            client_version=_version(program),
            runs_code=recipe.runs_code,
        ), []
    if agent.sealed is False:
        return agent, []
    why = sandbox.why_unsealed(words_of(agent))
    notices = [f"The agent is not sealed, so its score is ranked apart: {why}."] if why else []
    return msgspec.structs.replace(agent, sealed=not why), notices


def require_playable(agent: Agent) -> None:
    """As the bench's plan describes it."""
    if is_program(agent):
        find_program(agent)
    if agent.command and agent.sealed and (why := sandbox.why_unsealed(words_of(agent))):
        raise Refusal(
            f"This bench's agent is sealed, and here it would not be: {why}. Nothing was played; "
            "correct that, or start another bench."
        )


def _version(program: Path) -> str | None:
    with suppress(OSError, subprocess.TimeoutExpired):
        said = subprocess.run(
            [program, "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS_FOR_A_VERSION,
        ).stdout
        if found := re.search(rb"\d+\.\d+[\w.+-]*", said.partition(b"\n")[0]):
            return found[0].decode()
    return None
