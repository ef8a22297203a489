"""What a frame costs, and how the viewer bears a run of 100,000 moves. All in CPU time."""

import tempfile
import time
from pathlib import Path

from puzzlehand.art.picture import picture
from puzzlehand.baba.plugin import BABA
from puzzlehand.runs.workspace import Workspace
from puzzlehand.tools.dispatch import call_tool
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.page import saved_page
from puzzlehand.viewer.reels import REEL_LENGTH, Tiles, reels

FRAMES = 2_000
MOVES = 100_000
MOVES_A_CALL = 1_000


def timed(label, work, per=1):
    start = time.process_time()
    result = work()
    print(f"{label}: {(time.process_time() - start) * 1000 / per:,.2f} ms")
    return result


def draw_frames():
    game = BABA.open_pack("starter").load("01").new_game()
    for number in range(FRAMES):
        game.step("left" if number % 2 else "right")
        picture(BABA.scene_of(game.board()), 16)


def main():
    timed("a move and its frame, 16 pixels a cell", draw_frames, per=FRAMES)
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(BABA, {"home": folder, "run_id": "long", "assist": "bare"})

        def play(moves):
            assert call_tool(workspace, "try_moves", {"moves": moves}).exit_code == 0

        for _ in range(MOVES // MOVES_A_CALL):
            play("RL" * (MOVES_A_CALL // 2))
        library = Library(Path(folder))
        timed(f"first reading of {MOVES:,} moves", library.standings)
        play("right")
        timed("reading one more move", library.standings)
        late = MOVES // REEL_LENGTH - 1
        timed("a seek to the end", lambda: next(reels(library.run("long"), Tiles(), late)))
        page = timed("saving the page", lambda: saved_page(library))
        print(f"the saved page: {len(page) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
