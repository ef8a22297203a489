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


class GifOrder(msgspec.Struct):
    home: str
    pack: str | None
    run_id: str
    visit: int
    theme: str


def gif_news(order: GifOrder) -> Generator[bytes, None, None]:
    """The process's lines as they come. Closing this ends the process."""
    # -P keeps the working folder, which may hold anything, off the import path.
    command = [sys.executable, "-P", "-m", __name__, msgspec.json.encode(order).hex()]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        try:
            yield from process.stdout or ()
        finally:
            process.kill()


def _make(order: GifOrder) -> None:
    run = Library(Path(order.home), pack=order.pack).run(order.run_id)
    clips = [(run, run.timeline.visits[order.visit])]
    theme = THEMES.get(order.theme, LIGHT)
    made = gif(clips, theme, lambda done, total: _tell(done=done, total=total))
    _tell(gif=base64.b64encode(made).decode(), name=file_name(*clips[0]), skipping=skipping(clips))


def _tell(**news: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(news) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        _make(msgspec.json.decode(bytes.fromhex(sys.argv[1]), type=GifOrder))
    except Error as error:
        _tell(error=str(error))
    except KeyboardInterrupt:  # the terminal's Ctrl-C, which is meant for the server
        pass
