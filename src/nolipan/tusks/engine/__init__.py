"""The computer player. Numba is imported by the first call, not by importing this package."""

import math
from dataclasses import dataclass

from nolipan.errors import NolipanError
from nolipan.phrases import phrase
from nolipan.tusks.errors import GameOverError
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position
from nolipan.tusks.scoring import score


@dataclass(frozen=True)
class Solution:
    """`value` is +1, 0 or -1 for the mover under perfect play, and `move` keeps it."""

    value: int
    move: Move | None


def solve(position: Position) -> Solution:
    """The exact result. The time grows severalfold with each stack on the board.

    A finished game has no mover: its `move` is None and its `value` is for yellow.
    """
    if position.turn is None:
        winner = score(position.board, position.stacks).winner
        return Solution({"yellow": 1, "blue": -1, None: 0}[winner], None)
    from nolipan.tusks.engine.searcher import Searcher

    return Solution(*Searcher(position).solve())


def best_move(position: Position, seconds: float = 1.0) -> Move:
    """The best move that a search of `seconds` finds, on one thread."""
    if position.turn is None:
        raise GameOverError.new()
    if not (math.isfinite(seconds) and seconds > 0):
        raise NolipanError("bad-seconds", phrase("The time to think must be a number above zero."))
    from nolipan.tusks.engine.searcher import Searcher

    return Searcher(position, seconds).deepen()


def perft(position: Position, depth: int) -> int:
    """How many sequences of exactly `depth` moves there are. Handing the turn on is not a move."""
    if depth < 0:
        raise NolipanError("bad-depth", phrase("The depth cannot be negative."))
    if depth == 0:
        return 1
    if position.turn is None or depth >= len(position.stacks):
        return 0
    from nolipan.tusks.engine.searcher import Searcher

    return Searcher(position).perft(depth)
