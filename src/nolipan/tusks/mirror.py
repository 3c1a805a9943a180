"""Blue's trick of answering each move with its image through the centre, and how yellow gets out of it."""

from nolipan.tusks.board import Board
from nolipan.tusks.pieces import Move, Stack, opponent
from nolipan.tusks.position import Position

_PATIENCE = 2  # mirrored moves that may still be a coincidence


def mirrored_reply(position: Position, move: Move) -> Move | None:
    """The image of yellow's `move`, if blue can play it and so make the position symmetric again."""
    board, after = position.board, position.play(move)
    reply = Move(*(board.points[-1 - board.index_of[point]].name for point in (move.origin, move.target)))
    playable = after.turn == "blue" and reply in after.legal_moves()
    return reply if playable and is_symmetric(after.play(reply)) else None


def is_symmetric(position: Position) -> bool:
    """Whether a half turn of the board only swaps yellow and blue."""
    return position.stacks == tuple(map(_swapped, reversed(position.stacks))) and _turns_onto_itself(
        position.board
    )


def against_the_mirror(position: Position) -> list[Move]:
    """The legal moves that leave yellow a way out of the mirror, or after a few turns those that take it."""
    moves = position.legal_moves()
    if position.turn != "yellow" or not is_symmetric(position):
        return moves
    replies = {move: mirrored_reply(position, move) for move in moves}
    breaking = [move for move in moves if replies[move] is None]
    if breaking and Position.start(position.board).stack_count - position.stack_count >= 2 * _PATIENCE:
        return breaking
    return [
        move
        for move in moves
        if (reply := replies[move]) is None or _can_break(position.play(move).play(reply))
    ] or moves


def _can_break(position: Position) -> bool:
    # Only a move that touches its own image can break it, and trying those alone keeps this quick.
    index_of, last = position.board.index_of, len(position.stacks) - 1
    return any(
        last
        in (
            index_of[move.origin] + index_of[move.target],
            2 * index_of[move.origin],
            2 * index_of[move.target],
        )
        and mirrored_reply(position, move) is None
        for move in position.legal_moves()
    )


def _swapped(stack: Stack | None) -> Stack | None:
    return (
        stack if stack is None or stack.colour == "neutral" else Stack(opponent(stack.colour), stack.height)
    )


def _turns_onto_itself(board: Board) -> bool:
    last = len(board.points) - 1
    return all(
        {tuple(last - point for point in ray) for ray in rays} == set(board.rays[last - index])
        for index, rays in enumerate(board.rays)
    )
