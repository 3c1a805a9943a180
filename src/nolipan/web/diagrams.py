"""Still pictures of Tusks positions, drawn by the same element as the live board."""

from nolipan.rooms.referee import View
from nolipan.rooms.tusks_view import board_view, frame_views
from nolipan.tusks import Board, Position
from nolipan.tusks.position import start_or_position


def diagram(shown: str | Board, picked: str | None = None) -> View:
    """A position, or a board's start. The moves shown for `picked` come from the real rules."""
    position = start_or_position(shown) if isinstance(shown, str) else Position.start(shown)
    return {
        "board": board_view(position.board),
        "frame": frame_views([position])[0],
        "picked": picked,
        "legalMoves": [str(move) for move in position.legal_moves() if move.origin == picked],
    }
