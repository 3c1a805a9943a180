"""Tusk Tactics (사바나의 상아들): its rules, notation, records and engine."""

from nolipan.tusks.annotations import Annotation
from nolipan.tusks.board import Board
from nolipan.tusks.engine import analyse, best_move, perft, review, solve
from nolipan.tusks.engine.findings import Analysis, Assessment, Progress, Solution
from nolipan.tusks.engine.limits import StoppedError
from nolipan.tusks.engine.turning import turning_point
from nolipan.tusks.errors import BoardError, GameOverError, IllegalMoveError, NotationError, RecordError
from nolipan.tusks.matches import Match, match
from nolipan.tusks.pieces import Move, Stack
from nolipan.tusks.position import Position
from nolipan.tusks.record import Record
from nolipan.tusks.scoring import Outcome

__all__ = [
    "Analysis",
    "Annotation",
    "Assessment",
    "Board",
    "BoardError",
    "GameOverError",
    "IllegalMoveError",
    "Match",
    "Move",
    "NotationError",
    "Outcome",
    "Position",
    "Progress",
    "Record",
    "RecordError",
    "Solution",
    "Stack",
    "StoppedError",
    "analyse",
    "best_move",
    "match",
    "perft",
    "review",
    "solve",
    "turning_point",
]
