"""Still pictures of Tusks positions, drawn by the same element as the live board."""

from typing import TypedDict

from nolipan.games.tusks.view import BoardView, FrameView, board_view, frame_views
from nolipan.tusks import Board, Position
from nolipan.tusks.board_file import board_from_code
from nolipan.tusks.position import start_or_position


class DiagramView(TypedDict):
    board: BoardView
    frame: FrameView
    picked: str | None  # the point whose moves are shown
    legalMoves: list[str]


def diagram(shown: str | Board, picked: str | None = None, board_code: str = "") -> DiagramView:
    """Return a picture of a position or of a board's start, with the legal moves from the point `picked`.

    A position on a board that is not built in needs that board's code.
    """
    board = board_from_code(board_code) if board_code else None
    position = start_or_position(shown, board) if isinstance(shown, str) else Position.start(shown)
    return {
        "board": board_view(position.board),
        "frame": frame_views([position])[0],
        "picked": picked,
        "legalMoves": [str(move) for move in position.legal_moves() if move.origin == picked],
    }
