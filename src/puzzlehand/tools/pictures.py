"""The picture that read_state adds on request."""

from typing import Annotated

from puzzlehand.backends.protocol import BoardT, GameT
from puzzlehand.tools.definition import Call, arg

WantsImage = Annotated[bool, arg("Add a PNG of the board.", names_picture=True)]


def picture_of(call: Call[GameT, BoardT], board: BoardT) -> bytes:
    from puzzlehand.art.picture import png

    return png(call.spec.pictures.scene(board))
