"""Tusk Tactics (사바나의 상아들): its rules, notation, records and engine."""

from nolipan.tusks.board import Board
from nolipan.tusks.engine import Solution, best_move, perft, solve
from nolipan.tusks.errors import BoardError, GameOverError, IllegalMoveError, NotationError, RecordError
from nolipan.tusks.pieces import Move, Stack
from nolipan.tusks.position import Position
from nolipan.tusks.record import Record
from nolipan.tusks.scoring import Outcome

__all__ = [
    "Board",
    "BoardError",
    "GameOverError",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Outcome",
    "Position",
    "Record",
    "RecordError",
    "Solution",
    "Stack",
    "best_move",
    "perft",
    "solve",
]
