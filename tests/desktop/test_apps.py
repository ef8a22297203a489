import pytest

from puzzlehand.desktop.apps import App, Process, Window
from puzzlehand.desktop.checks import process_check
from tests.standins.waiting import wait_until


def test_a_process_is_found_by_name_alias_or_folder(game_process):
    path = game_process.args[0]
    for app in (
        App(path.name.upper()),
        App("X", (f"{path.name}.exe",)),
        App("X", folder=path.parent),
    ):
        assert app.processes() == [Process(game_process.pid, path.name)]
    assert App(path.name[:-1]).processes() == []


def test_a_killed_game_is_gone_before_it_is_reaped(game_process, running_game):
    assert f"pid {game_process.pid}" in process_check(running_game).detail
    game_process.kill()
    assert wait_until(lambda: process_check(running_game).status == "fail")


@pytest.mark.parametrize(
    ("window", "owned"),
    [
        (Window("anything", ("toy game",)), True),
        (Window("anything", ("steam_app_7",), pid=1), True),
        (Window("Toy Game"), True),
        (Window("Toy Game", ("Files",), pid=1), False),
        (Window("Toy Game - Wiki"), False),
        (None, False),
    ],
)
def test_whose_window(window, owned):
    assert App("Toy Game", steam_id=7).owns(window) is owned


def test_a_window_of_any_name_belongs_to_its_process(game_process, running_game):
    assert running_game.owns(Window("untitled", ("SDL_App",), game_process.pid))
