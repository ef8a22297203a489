"""What an agent's program is given: a prompt, the way to the server, and a folder of its own."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.bench.agents import relay
from puzzlehand.core.errors import Error
from puzzlehand.core.files import replace_file, write_json

SERVER = "puzzlehand"
PLACEHOLDERS = ("prompt", "prompt_file", "mcp_config", "mcp_url")


class Handout(msgspec.Struct, frozen=True):
    """The server is at `url`, or else behind `command`, which relays stdio to `relay_port`."""

    prompt: str
    folder: Path
    """Holds the handout's files, and is removed when the agent has ended."""
    token: str
    url: str = ""
    relay_port: int = 0
    max_cost: float | None = None
    """The dollars that the bench has left."""

    @property
    def prompt_file(self) -> Path:
        return self.folder / "prompt.txt"

    @property
    def mcp_config(self) -> Path:
        return self.folder / "mcp.json"

    @property
    def work_folder(self) -> Path:
        """Empty, as clients show their model what is in it."""
        return self.folder / "work"

    @property
    def home(self) -> Path:
        """For a client that must not see the user's."""
        return self.folder / "home"

    @property
    def command(self) -> list[str]:
        return [sys.executable, "-I", "-S", str(self.folder / "relay.py")]

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    def server(self) -> dict[str, Any]:
        if self.url:
            return {"type": "http", "url": self.url, "headers": self.headers}
        return {"command": self.command[0], "args": self.command[1:]}

    def write(self) -> None:
        write_json(self.mcp_config, {"mcpServers": {SERVER: self.server()}})
        replace_file(self.prompt_file, self.prompt.encode())
        self.work_folder.mkdir()
        self.home.mkdir()
        if not self.url:
            shutil.copyfile(relay.__file__, self.command[-1])
            address = f"{self.relay_port} {self.token}"
            replace_file(self.folder / relay.ADDRESS_FILE, address.encode())

    def values(self) -> dict[str, str]:
        given = [self.prompt, self.prompt_file, self.mcp_config, self.url]
        return dict(zip(PLACEHOLDERS, map(str, given), strict=True))

    def variables(self) -> dict[str, str]:
        values = self.values() | {"mcp_token": self.token if self.url else ""}
        return {f"PUZZLEHAND_{name.upper()}": value for name, value in values.items()}


class Invocation(msgspec.Struct, frozen=True):
    """The prompt also goes to its stdin."""

    words: list[str]
    folder: Path
    environment: dict[str, str]
    """All of it, but for the handout's variables."""
    logins: Sequence[Mapping[str, Any]] = ()
    """Settings that may hold keys."""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """All of a user's have one parent, so that a sandbox can hide those of other trials."""
    parent = Path(tempfile.gettempdir()).resolve()
    if sys.platform != "win32":
        parent /= f"puzzlehand-{os.getuid()}"
        parent.mkdir(0o700, exist_ok=True)
        if parent.is_symlink() or parent.stat().st_uid != os.getuid():
            raise Error(f"{parent} is not your own folder. Remove it, or set TMPDIR to another.")
    with tempfile.TemporaryDirectory(prefix="trial-", dir=parent, ignore_cleanup_errors=True) as it:
        yield Path(it)
