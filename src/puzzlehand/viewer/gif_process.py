"""Makes a GIF for the page in a process of its own, so that it stalls no other viewer.

The process writes lines of JSON: its progress, and then the GIF or an error.
"""

import base64
import subprocess
import sys
from collections.abc import Generator
from pathlib import Path

import msgspec

from puzzlehand.art.colours import LIGHT, THEMES
from puzzlehand.core.errors import Error
from puzzlehand.viewer.gif import file_name, gif, skipping
from puzzlehand.viewer.library import Library


class GifRequest(msgspec.Struct):
    home: str
    pack: str | None
    run_id: str
    visit: int
    theme: str


def gif_messages(request: GifRequest) -> Generator[bytes, None, None]:
    """The process's lines as they come. Closing this ends the process."""
    # -P keeps the working folder, which may hold anything, off the import path.
    command = [sys.executable, "-P", "-m", __name__, msgspec.json.encode(request).hex()]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        try:
            yield from process.stdout or ()
        finally:
            process.kill()


def _make(request: GifRequest) -> None:
    run = Library(Path(request.home), pack=request.pack).run(request.run_id)
    clips = [(run, run.timeline.visits[request.visit])]
    theme = THEMES.get(request.theme, LIGHT)
    made = gif(clips, theme, lambda done, total: _tell(done=done, total=total))
    _tell(gif=base64.b64encode(made).decode(), name=file_name(*clips[0]), skipping=skipping(clips))


def _tell(**message: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(message) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        _make(msgspec.json.decode(bytes.fromhex(sys.argv[1]), type=GifRequest))
    except Error as error:
        _tell(error=str(error))
    except KeyboardInterrupt:  # the terminal's Ctrl-C, which is meant for the server
        pass
