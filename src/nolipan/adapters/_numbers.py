"""Moves as integers and positions as arrays, the same for both libraries."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from nolipan.i18n.phrases import phrase
from nolipan.tusks import Board, IllegalMoveError, Move, Position
from nolipan.tusks.pieces import PLAYERS, Player, opponent

PLANES = 4  # for each point: the height if it is mine, theirs or neutral, and whether I am to move


class Actions:
    """Numbers a board's moves. Every pair of points on a line gets an action number, in order."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.moves = tuple(
            Move(board.points[origin].name, board.points[target].name)
            for origin, rays in enumerate(board.rays)
            for target in sorted(point for ray in rays for point in ray)
        )
        # A rollout looks up every legal move, and a pair hashes several times as fast as a `Move`.
        self._numbers = {(move.origin, move.target): number for number, move in enumerate(self.moves)}

    def __reduce__(self) -> tuple[Callable[[Board], "Actions"], tuple[Board]]:
        return actions_on, (self._board,)

    def __deepcopy__(self, _memo: object) -> "Actions":
        return self

    def legal(self, position: Position) -> list[int]:
        return [self._numbers[move.origin, move.target] for move in position.legal_moves()]

    def number(self, move: Move) -> int:
        return self._numbers[move.origin, move.target]

    def move(self, action: int) -> Move:
        if not 0 <= action < len(self.moves):
            reason = phrase("An action is a number from 0 to {most}.", most=len(self.moves) - 1)
            raise IllegalMoveError("no-such-action", reason)
        return self.moves[action]


@lru_cache(maxsize=16)
def actions_on(board: Board) -> Actions:
    return Actions(board)


def planes(position: Position, player: Player) -> NDArray[np.int8]:
    """Return the position as `player` observes it: a row of `PLANES` numbers for each point."""
    seen = np.zeros((len(position.stacks), PLANES), np.int8)
    colours = (player, opponent(player), "neutral")
    for point, stack in enumerate(position.stacks):
        if stack:
            seen[point, colours.index(stack.colour)] = stack.height
    seen[:, -1] = position.turn == player
    return seen


def returns(position: Position) -> list[float]:
    """Return yellow's and blue's rewards: 1 for the winner, -1 for the loser, and otherwise 0."""
    outcome = position.outcome()
    winner = outcome and outcome.winner
    return [0.0 if winner is None else 1.0 if player == winner else -1.0 for player in PLAYERS]
