"""Still pictures of Tusks positions, drawn by the same element as the live board."""

from nolipan.rooms.referee import View
from nolipan.rooms.tusks_view import board_view, frame_views
from nolipan.tusks import Position


def diagram(text: str, picked: str | None = None) -> View:
    """A position, or a board's start. The moves shown for `picked` come from the real rules."""
    position = Position.parse(text) if " " in text else Position.start(text)
    return {
        "board": board_view(position.board),
        "frame": frame_views([position])[0],
        "picked": picked,
        "legalMoves": [str(move) for move in position.legal_moves() if move.origin == picked],
    }
