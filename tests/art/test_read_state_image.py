import base64
import io

import anyio
import pytest
from mcp import Client
from PIL import Image

from puzzlehand.cli.main import run
from puzzlehand.registry import find_game
from puzzlehand.runs.workspace import Workspace
from puzzlehand.server.app import build_server

games = pytest.mark.parametrize("game", ["baba", "snowman"])


@pytest.fixture(autouse=True)
def no_loop_guard(monkeypatch):
    monkeypatch.setenv("PUZZLEHAND_ASSIST", "bare")


@games
def test_the_server_adds_an_image_block_only_on_request(game):
    async def read():
        async with Client(build_server(Workspace(find_game(game)))) as client:
            return [await client.call_tool("read_state", it) for it in ({}, {"image": True})]

    without, with_image = anyio.run(read)
    assert [block.type for block in without.content] == ["text"]
    assert [block.type for block in with_image.content] == ["text", "image"]
    assert Image.open(io.BytesIO(base64.b64decode(with_image.content[1].data))).format == "PNG"


@games
def test_the_command_writes_the_picture_to_the_home_or_where_it_is_told(game, home, capsys):
    chosen = home.parent / "new folder" / "board.png"
    assert run([game, "read-state", "--image"]) == 0
    assert run([game, "read-state", "--image", str(chosen)]) == 0
    assert f"The picture is in {chosen}" in capsys.readouterr().out
    assert chosen.read_bytes() == (home / "board.png").read_bytes()


def test_a_picture_never_replaces_a_file_of_another_kind(tmp_path, capsys):
    level = tmp_path / "level.txt"
    level.write_text("mine", encoding="utf-8")
    assert run(["baba", "read-state", "--image", str(level)]) == 2
    assert "should end in .png" in capsys.readouterr().err
    assert level.read_text(encoding="utf-8") == "mine"
