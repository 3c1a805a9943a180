"""A line of Tusks moves as it travels between a page and the server."""

from typing import Annotated

from pydantic import Field
from starlette.requests import HTTPConnection

from nolipan.rooms.referee import View
from nolipan.rooms.tusks_view import board_view, frame_views
from nolipan.tusks import Move, Position, Record, words
from nolipan.tusks.board import MAX_POINTS
from nolipan.tusks.position import start_or_position
from nolipan.web.shelf import shelf_of

MoveTexts = Annotated[list[str], Field(max_length=MAX_POINTS)]


async def read_line(connection: HTTPConnection) -> Record:
    """From `position` (or a board's name), `moves`, and a `board` if that is not built in."""
    asked = connection.query_params
    board = await shelf_of(connection).board(asked["board"]) if asked.get("board") else None
    start = start_or_position(asked.get("position") or (board.word if board else "savanna"), board)
    return played(start, asked.get("moves", "").split())


def played(start: Position, moves: list[str]) -> Record:
    """The moves are checked."""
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
