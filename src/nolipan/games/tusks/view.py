"""A board and its positions in the shape that the browser draws."""

from collections.abc import Sequence
from itertools import pairwise

from nolipan.runtime.referee import View
from nolipan.tusks import words
from nolipan.tusks.board import Board
from nolipan.tusks.board_file import board_code
from nolipan.tusks.pieces import PLAYERS, Move, opponent
from nolipan.tusks.position import Position
from nolipan.tusks.scoring import scoring_heights


def board_view(board: Board) -> View:
    return {
        "name": words.board_name(board),
        "code": board_code(board),
        "grid": board.grid,
        "herd": board.herd if board.scoring == "most-herds" else None,
        "neutrals": board.has_neutrals,
        "points": [point._asdict() for point in board.points],
        "paths": board.paths,
        "cuts": sorted(board.cuts),
    }


def frame_views(positions: Sequence[Position], moves: Sequence[Move] = ()) -> list[View]:
    """One frame for each position. A stack is the letters of its elephants, from the bottom up."""
    start = positions[0]
    layers = [str(stack)[0] * stack.height if stack else "" for stack in start.stacks]
    frames = [_frame(start, layers, None, None)]
    for (before, after), move in zip(pairwise(positions), moves, strict=True):
        origin, target = start.board.index_of[move.origin], start.board.index_of[move.target]
        layers = list(layers)
        layers[origin], layers[target] = "", layers[target] + layers[origin]
        frames.append(_frame(after, layers, move, before))
    return frames


def _frame(position: Position, layers: list[str], move: Move | None, before: Position | None) -> View:
    turn = position.turn
    return {
        "stacks": layers,
        "move": move and str(move),
        "turn": turn,
        "stuck": words.goes_on_alone(opponent(turn), turn)
        if turn and before and before.turn == turn
        else None,
        "heights": {player: scoring_heights(position.board, position.stacks, player) for player in PLAYERS},
    }
