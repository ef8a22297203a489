"""Runs for the viewer's tests, and a server to show them."""

import threading
from contextlib import contextmanager

from puzzlehand.cli.main import run
from puzzlehand.runs.journal import Cursor, Journal
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.server import ViewServer
from tests.baba.campaign.worlds import WIN, write_world
from tests.playing import MAKE_WIN, WALK, Agent, write_pack

HOSTILE = "=1+1 </script><!--<img src=x onerror=alert(1)> \"$data' &amp; 雪"

DECORATED = "\n".join(
    f"{row} {'. ' * 20}tile"
    for row in ("BABA IS YOU .", "FLAG IS WIN .", "baba tile . flag", *[". . . ."] * 12)
)
"""Wide, though all that matters is in one corner."""
FULL_SIZE = "\n".join(
    [f"BABA IS YOU {'. ' * 30}", *[". " * 33] * 16, f"{'. ' * 28}baba . FLAG IS WIN"]
)


def small_pack(home, name="Walk"):
    return write_pack(home.parent / "pack", a=(f"name: {name}\n{WALK}", 3), b=(MAKE_WIN, 3))


def played(home, run_id, moves="right*3", **flags):
    """An agent that has played these moves on level `a`, which `right*3` wins."""
    flags = {"assist": "bare", **flags}
    flags["pack"] = flags.get("pack") or small_pack(home)
    agent = Agent(run_id=run_id, **flags)
    answer = agent.try_moves(moves=moves)
    assert answer.exit_code == 0, answer
    return agent


def on_level_b(home, moves):
    """An agent that has played these moves in run `one`, where `left` makes FLAG IS WIN."""
    return played(home, "one", moves, pack=write_pack(home.parent / "pack", b=(MAKE_WIN, 3)))


def campaign_played(home, name="Aye"):
    """An agent that has won level `a` of a small world at its second attempt, in run `one`."""
    top = "open: a\n@b cursor+@a -[wins=2] @c"
    world = write_world(home.parent / "world", top=top, a=f"name: {name}\n{WIN}", b=WIN, c=WIN)
    agent = played(home, "one", "enter", pack=world, campaign=True)
    agent.try_moves(moves="wait")
    agent.restart_level()
    agent.try_moves(moves="right")
    return agent


def benched(name, agent, *flags, exit_code=0):
    arguments = ["--game", "snowman", "--levels", "01,02", "--assist", "solver", "--jobs", "1"]
    assert run(["bench", *arguments, "--name", name, "--agent", agent, *flags]) == exit_code


def rewrite(folder, change):
    """Passes each event through `change`, and makes the hash chain whole again."""
    journal = Journal(folder)
    journal.append([change(event) for event, _ in list(journal.read())], Cursor())


@contextmanager
def serving(home, opening=None):
    with ViewServer(Library(home), 0, opening) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
