"""Positions to measure on."""

import random

from nolipan import tusks
from nolipan.tusks import Position


def after_random_moves(start: Position, stacks: int, source: random.Random) -> Position:
    """A game in play with that many stacks left."""
    while True:
        position = start
        while position.turn and position.stack_count > stacks:
            position = position.play(source.choice(position.legal_moves()))
        if position.turn:
            return position


def warm_up() -> None:
    for board in ("savanna", "great-herd"):
        tusks.best_move(Position.start(board, seed=0), 0.05)
