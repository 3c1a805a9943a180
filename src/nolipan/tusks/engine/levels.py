"""The computer's eight levels.

All but the last count nodes, so they play alike on any machine and repeat under a seed.
"""

import math
import random
import time
from typing import NamedTuple

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.tusks.engine.limits import DEFAULT_MEMORY, Watch, memory_for
from nolipan.tusks.known import known
from nolipan.tusks.lookahead import look_ahead
from nolipan.tusks.mirror import against_the_mirror
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position


class _Style(NamedTuple):
    """How a level plays: it notices each move with the chance `attention`, and searches those for `nodes`."""

    attention: float
    nodes: int


_STYLES = {
    1: _Style(0.06, 0),
    2: _Style(0.09, 1),
    3: _Style(0.22, 1),
    4: _Style(0.43, 1),
    5: _Style(0.72, 1),
    6: _Style(0.9, 300),
    7: _Style(1.0, 1_500),
}
TOP_LEVEL = 8
LEVELS = (*_STYLES, TOP_LEVEL)
TOP_LEVEL_SECONDS = 2.8
_BREAKS_THE_MIRROR_FROM = 4
_PROVABLE_STACKS, _PROOF_MEMORY = 18, 1  # solved in milliseconds
_SOLVED_STACKS = 24  # by the top level, as a rule
_OPENING_ATTENTION = 0.5  # or each game would begin as the last one did
_NODES_A_MEGABYTE = 50_000
_STAND_IN_DEPTHS = {6: 2, 7: 2, TOP_LEVEL: 3}


def check_level(level: int) -> None:
    """Raise `NolipanError` unless the computer has this level."""
    if level not in LEVELS:
        raise NolipanError("bad-level", phrase("A level is from 1 to {most}.", most=TOP_LEVEL))


def choose_move(
    position: Position, level: int, seed: int, memory: float = DEFAULT_MEMORY, watch: Watch | None = None
) -> Move:
    """Return a level's move. The top level thinks until `watch` stops it, or else for its usual time."""
    if level == TOP_LEVEL and (move := _top_move(position, memory, watch)):
        return move
    level, source = min(level, TOP_LEVEL - 1), random.Random(seed)
    moves = _out_of_the_mirror(position) if level >= _BREAKS_THE_MIRROR_FROM else position.legal_moves()
    if level in _STYLES and not _STYLES[level].nodes:
        return _without_search(position, moves, _STYLES[level].attention, source)
    from nolipan.tusks.engine.deepening import deepen
    from nolipan.tusks.engine.searcher import Searcher

    nodes, noticed = _STYLES[level].nodes, _noticed(position, moves, _attention(position, level), source)
    return deepen(Searcher(position.board, nodes / _NODES_A_MEGABYTE), position, noticed, nodes)


def _top_move(position: Position, memory: float, watch: Watch | None) -> Move | None:
    """Return the top level's move, or None if it had so little time that the level below would think more."""
    if move := known(position).move:
        return move
    from nolipan.tusks.engine.searcher import Searcher
    from nolipan.tusks.engine.top_level import strongest_move

    watch = watch or Watch(time.monotonic() + TOP_LEVEL_SECONDS)
    seconds = max(0, watch.deadline - time.monotonic())
    searcher = Searcher(position.board, memory_for(seconds, memory), watch=watch)
    # Where it can solve the game, a mirror is nothing to fear, and avoiding one might give up the win.
    moves = position.legal_moves() if position.stack_count <= _SOLVED_STACKS else against_the_mirror(position)
    move = strongest_move(searcher, position, moves)
    return (
        move if searcher.nodes >= _STYLES[TOP_LEVEL - 1].nodes or time.monotonic() < watch.deadline else None
    )


def stand_in_move(position: Position, level: int, seed: int, deadline: float = math.inf) -> Move:
    """Return a move for a level without the compiled engine.

    It notices the moves that the level does, but judges them by a short search on the readable rules. It
    repeats under a seed, unless `deadline` cuts that search short.
    """
    if level in _STYLES and not _STYLES[level].nodes:
        return choose_move(position, level, seed)
    if level == TOP_LEVEL and (move := known(position).move):
        return move
    source = random.Random(seed)
    moves = against_the_mirror(position) if level >= _BREAKS_THE_MIRROR_FROM else position.legal_moves()
    if level in _STYLES:
        moves = _noticed(position, moves, _attention(position, level), source)
    moves.sort(key=lambda _: source.random())  # its rough scores often tie
    return look_ahead(position, moves, _STAND_IN_DEPTHS.get(level, 1), deadline)


def _attention(position: Position, level: int) -> float:
    opening = position.stack_count >= Position.start(position.board).stack_count - 1
    return min(_STYLES[level].attention, _OPENING_ATTENTION if opening else 1)


def _out_of_the_mirror(position: Position) -> list[Move]:
    """Return the moves that counter blue's mirroring, or all moves if those are proved to cost a result."""
    legal, moves = position.legal_moves(), against_the_mirror(position)
    if moves == legal or position.stack_count > _PROVABLE_STACKS:
        return moves
    from nolipan.tusks.engine.layout import UNLIMITED
    from nolipan.tusks.engine.searcher import Searcher

    searcher = Searcher(position.board, _PROOF_MEMORY)
    costly = any(
        searcher.reaches(position, need)
        and not searcher.move_reaching(position, moves, need, None, UNLIMITED)
        for need in (0, 1)
    )
    return legal if costly else moves


def _noticed(position: Position, moves: list[Move], attention: float, source: random.Random) -> list[Move]:
    """Return the moves that the player sees.

    Like a beginner, it overlooks a long jump more often than a step.
    """
    heights = {move: stack.height for move in moves if (stack := position[move.origin])}
    seen = [move for move in moves if source.random() < attention ** ((1 + heights[move]) / 2)]
    return seen or [_any_of(moves, source)]


def _without_search(position: Position, moves: list[Move], attention: float, source: random.Random) -> Move:
    """Choose without searching: make a herd or cover an equal stack if noticed, or else play at random."""
    tempting = [
        move
        for move in _noticed(position, moves, attention, source)
        if makes_herd(position, move) or position[move.target] == position[move.origin]
    ]
    return _any_of(tempting or moves, source)


def makes_herd(position: Position, move: Move) -> bool:
    """Tell whether the move leaves its player a stack that is at least the board's `herd` high."""
    stack = position.play(move)[move.target]
    return stack is not None and stack.colour == position.turn and stack.height >= position.board.herd


def _any_of(moves: list[Move], source: random.Random) -> Move:
    # Only random() is promised to give the same numbers in every Python version.
    return moves[int(source.random() * len(moves))]
