import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import msgspec
import pytest

import puzzlehand
from puzzlehand.art.ansi import Colours
from puzzlehand.cli.main import run
from puzzlehand.cli.playing import Playing
from puzzlehand.registry import find_level

WASD = str.maketrans("ULDR", "wasd")
WINDOW = (100, 40, Colours.NONE)


def playing(source, keys=""):
    spec, level = find_level(source)
    sitting = Playing(spec, level, level.name, 0, built_in=True)
    for key in keys:
        sitting.press(key)
    return sitting


def screen(sitting):
    return "\n".join(sitting.screen(*WINDOW))


def test_the_rules_on_screen_follow_the_board():
    assert "WALL IS STOP" in screen(playing("baba:starter/03"))
    assert "WALL IS STOP" not in screen(playing("baba:starter/03", "dddddw"))
    assert "WALL IS STOP" in screen(playing("baba:starter/03", "dddddwr"))


def test_steps_count_as_a_score_does_and_the_route_replays():
    sitting = playing("baba:starter/01", "ddrzdz " + "RRRRRUUL".translate(WASD) + "ddd")
    assert sitting.is_over
    assert sitting.result(*WINDOW).endswith("steps 10   par 8 proven\nRoute: RZWRRRRRUUL")
    game = puzzlehand.load("baba:starter/01")
    assert (game.play("RZWRRRRRUUL"), game.outcome) == (11, "win")


def test_a_blocked_key_says_why_and_a_key_of_another_game_does_nothing():
    assert "Blocked: a wall is in the way" in screen(playing("snowman:starter/01", "wwww"))
    assert "steps 0" in screen(playing("snowman:starter/01", "ijkl?"))


def test_it_says_when_par_is_not_proven():
    spec, level = find_level("baba:starter/01")
    assert (
        Playing(spec, level, "A", 0).result(*WINDOW) == "Not solved: A   steps 0   par 8 unproven"
    )


def test_a_name_cannot_command_the_terminal():
    spec, level = find_level("baba:starter/01")
    level = msgspec.structs.replace(level, warnings=("\x1b[2J",))
    sitting = Playing(spec, level, "\x1b]0;title\x07", 0)
    assert "\\u001b]0;title\\u0007" in sitting.result(*WINDOW)
    assert "Warning: \\u001b[2J" in screen(sitting)


def test_without_a_terminal_it_says_what_to_use(capsys):
    assert run(["play", "baba:starter/01"]) == 2
    assert "needs a terminal" in capsys.readouterr().err


@contextmanager
def in_a_terminal(level):
    """Yields the process and a way to type and wait; then checks the terminal's settings."""
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    before = termios.tcgetattr(theirs)
    command = [sys.executable, "-m", "puzzlehand", "play", level]
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment)

    def type_until(keys, wanted):
        os.write(ours, keys)
        seen = b""
        while wanted not in seen:
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 65536)
        return seen

    try:
        assert b"\x1b[38;" in type_until(b"", b"q quit")
        yield process, type_until
        assert termios.tcgetattr(theirs) == before
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_arrow_keys_win_a_level_in_a_real_terminal():
    with in_a_terminal("snowman:starter/01") as (process, type_until):
        assert b"\x1b[?1049l" in type_until(b"\x1b[C\x1bOC\x1b[1;5C", b"Route: RRR")
        assert process.wait(60) == 0


@pytest.mark.parametrize("keys", [b"\x1b", b"\x03", None], ids=["escape", "ctrl-c", "terminated"])
def test_the_terminal_is_given_back_however_play_ends(keys):
    with in_a_terminal("snowman:starter/01") as (process, type_until):
        if keys is None:
            process.terminate()
        type_until(keys or b"", b"\x1b[?25h\x1b[?1049l")
        assert process.wait(60) == (0 if keys else 128 + signal.SIGTERM)
