"""The engine: it solves positions, chooses and assesses moves, and reviews games.

`memory` is the size of the transposition table in megabytes. Setting `cancel` stops a search within 0.1 s.
Numba is imported by the first call, not by importing this package.
"""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.tusks.engine.findings import Analysis, Progress, ReviewedMove, Solution
from nolipan.tusks.engine.levels import TOP_LEVEL_SECONDS, check_level, choose_move
from nolipan.tusks.engine.limits import (
    DEFAULT_MEMORY,
    Signal,
    Watch,
    check_resources,
    check_seconds,
    memory_for,
)
from nolipan.tusks.errors import GameOverError
from nolipan.tusks.known import defences, known
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position
from nolipan.tusks.record import Record

REVIEW_SECONDS = 17.0


def solve(
    position: Position,
    *,
    threads: int = 1,
    memory: float = DEFAULT_MEMORY,
    progress: Callable[[Progress], None] | None = None,
    checkpoint: str | PathLike[str] | None = None,
    cancel: Signal | None = None,
    afresh: bool = False,
) -> Solution:
    """Prove the result of a position under perfect play, and return it with a move that keeps it.

    It answers at once from a proof that ships with Nolipan, unless told to search `afresh`. A finished game
    has no mover, so its `move` is None and its `value` is for yellow. Raises `StoppedError` if it is
    cancelled. A `checkpoint` file then keeps the work for the next call.
    """
    check_resources(threads, memory)
    if position.turn is None:
        winner = position.board.variant.score(position.stacks).winner
        return Solution({"yellow": 1, "blue": -1, None: 0}[winner], None)
    if not afresh and (solution := known_solution(position)):
        return solution
    from nolipan.tusks.engine.searcher import Searcher
    from nolipan.tusks.engine.solving import Solver

    # A small position cannot fill a large table, and is quicker in one that fits the processor's cache.
    memory = min(memory, 2.5 ** (position.stack_count - 21))
    searcher = Searcher(position.board, memory, threads, Watch(cancel=cancel))
    return Solver(searcher, position, progress, None if checkpoint is None else Path(checkpoint)).solve()


def known_solution(position: Position) -> Solution | None:
    """Return the solution if a shipped proof gives it. In a lost position its move is the stoutest."""
    found = known(position)
    move = (defences(position) or position.legal_moves())[0] if found.best < 0 else found.move
    return Solution(found.worst, move) if found.proven and move else None


def best_move(
    position: Position,
    seconds: float | None = None,
    *,
    level: int | None = None,
    seed: int | None = None,
    threads: int = 1,
    memory: float = DEFAULT_MEMORY,
    cancel: Signal | None = None,
) -> Move:
    """Search for `seconds`, one unless given, or until cancelled, and return the best move found.

    It returns sooner once the result is proved. With a `level`, it returns the move that the computer plays
    at that level, on one thread. Levels 1 to 7 take no account of time, and repeat their move under a `seed`.
    Raises `GameOverError` if the game has ended.
    """
    if position.turn is None:
        raise GameOverError.new()
    if seconds is None:
        seconds = 1.0 if level is None else TOP_LEVEL_SECONDS
    check_seconds(seconds)
    check_resources(threads, memory)
    if level is not None:
        check_level(level)
        watch = Watch(time.monotonic() + seconds, cancel)
        return choose_move(position, level, random.Random(seed).getrandbits(32), memory, watch)
    if move := known(position).move:
        return move
    from nolipan.tusks.engine.deepening import deepen
    from nolipan.tusks.engine.searcher import Searcher

    watch = Watch(time.monotonic() + seconds, cancel)
    searcher = Searcher(position.board, memory_for(seconds, memory), threads, watch)
    return deepen(searcher, position, position.legal_moves())


def analyse(
    position: Position,
    seconds: float | None = None,
    *,
    threads: int = 1,
    memory: float = DEFAULT_MEMORY,
    cancel: Signal | None = None,
) -> Iterator[Analysis]:
    """Assess every legal move, and yield a better analysis each time that the search has gone further.

    It ends when all moves are proved, `seconds` have passed or it is cancelled. Raises `GameOverError` if
    the game has ended.
    """
    if position.turn is None:
        raise GameOverError.new()
    if seconds is not None:
        check_seconds(seconds)
    check_resources(threads, memory)
    from nolipan.tusks.engine.analysis import rounds
    from nolipan.tusks.engine.searcher import Searcher

    seconds = seconds or math.inf
    watch = Watch(time.monotonic() + seconds, cancel)
    return rounds(Searcher(position.board, memory_for(seconds, memory), threads, watch), position)


def review(
    record: Record,
    seconds: float = REVIEW_SECONDS,
    *,
    threads: int = 1,
    memory: float = DEFAULT_MEMORY,
    cancel: Signal | None = None,
) -> Iterator[Sequence[ReviewedMove]]:
    """Judge each move of a game, and yield better verdicts each time that the search has gone further.

    It ends when all moves are proved, `seconds` have passed or it is cancelled.
    """
    check_seconds(seconds)
    check_resources(threads, memory)
    from nolipan.tusks.engine.reviewing import rounds
    from nolipan.tusks.engine.searcher import Searcher

    watch = Watch(time.monotonic() + seconds, cancel)
    return rounds(Searcher(record.start.board, memory_for(seconds, memory), threads, watch), record)


def perft(position: Position, depth: int) -> int:
    """Count the sequences of exactly `depth` moves. A stuck player's pass is not a move.

    Raises `NolipanError` if `depth` is negative.
    """
    if depth < 0:
        raise NolipanError("bad-depth", phrase("The depth cannot be negative."))
    if depth == 0:
        return 1
    if position.turn is None or depth >= position.stack_count:
        return 0
    from nolipan.tusks.engine.searcher import Searcher

    return Searcher(position.board, 0).perft(position, depth)
