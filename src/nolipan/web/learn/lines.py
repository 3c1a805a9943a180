"""A line of Tusks moves as it travels between a page and the server."""

from typing import Annotated

from pydantic import Field

from nolipan.rooms.referee import View
from nolipan.rooms.tusks_view import board_view, frame_views
from nolipan.tusks import Move, Position, Record, words
from nolipan.tusks.board import MAX_POINTS

MoveTexts = Annotated[list[str], Field(max_length=MAX_POINTS)]


def read_line(position: str, moves: str = "") -> Record:
    """`position` may be a board's name. The moves are checked."""
    start = Position.start(position) if len(position.split()) == 1 else Position.parse(position)
    return played(start, moves.split())


def played(start: Position, moves: list[str]) -> Record:
    record = Record(start, tuple(map(Move.parse, moves)))
    record.positions()
    return record


def line_view(record: Record) -> View:
    """Every frame, and what can be done at the end."""
    positions = record.positions()
    outcome = positions[-1].outcome()
    return {
        "board": board_view(record.start.board),
        "frames": frame_views(positions, record.moves),
        "positions": [str(position) for position in positions],
        "legalMoves": [str(move) for move in positions[-1].legal_moves()],
        "ending": outcome
        and {
            "winner": outcome.winner,
            "headline": words.headline(outcome.winner),
            "why": words.why_it_ended(outcome),
        },
    }
