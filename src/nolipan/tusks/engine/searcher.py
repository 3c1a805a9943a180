"""Drives the compiled search from Python: deepening, time limits and Ctrl+C."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from nolipan.tusks.engine.moves import count_sequences
from nolipan.tusks.engine.search import WIN, search
from nolipan.tusks.engine.table import new_table
from nolipan.tusks.engine.workspace import SIDES, load
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

_Result = TypeVar("_Result")
_MAX_TABLE_MEGABYTES = 128
_TABLE_MEGABYTES_A_SECOND = 32
_WAKE_SECONDS = 0.05  # Windows delivers Ctrl+C only between waits


class Searcher:
    """Searches one unfinished position, for at most `seconds` if given."""

    def __init__(self, position: Position, seconds: float | None = None) -> None:
        assert position.turn is not None
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._position = position
        self._side = SIDES[position.turn]
        self._stacks = sum(stack is not None for stack in position.stacks)
        self._space = load(position)
        self._table = new_table(_table_megabytes(self._stacks, seconds))

    def deepen(self) -> Move:
        """Search one move deeper at a time until the result is exact or the time is up."""
        moves = self._position.legal_moves()
        return moves[0] if len(moves) == 1 else self._run(lambda: self._deepen(moves[0]))

    def solve(self) -> tuple[int, Move]:
        return self._run(self._solve)

    def perft(self, depth: int) -> int:
        return self._run(lambda: count_sequences(self._space, self._side, depth, 0))

    def score(self, depth: int) -> int:
        """The mover's score at a fixed, small depth."""
        return self._search(depth, -WIN, WIN)

    def _deepen(self, choice: Move) -> Move:
        for depth in range(1, self._stacks + 1):
            self._space["guesses"] = self._space["root_move"] = 0
            score = self._search(depth, -WIN, WIN)
            # Where every move is proved to lose, the last choice is the one whose loss is hardest to see.
            if self._space["root_move"] and score != -WIN:
                choice = self._root_move()
            if self._space["stop"] or self._space["guesses"] == 0:
                break
        return choice

    def _solve(self) -> tuple[int, Move]:
        # Two yes-or-no questions cost less than one with three answers. No game outlasts its stacks.
        if self._search(self._stacks, 0, 1) > 0:
            return 1, self._root_move()
        return (0 if self._search(self._stacks, -1, 0) == 0 else -1), self._root_move()

    def _search(self, depth: int, alpha: int, beta: int) -> int:
        return search(self._space, self._table, self._side, depth, 0, alpha, beta)

    def _root_move(self) -> Move:
        origin, target = divmod(int(self._space["root_move"]), 64)
        points = self._position.board.points
        return Move(points[origin].name, points[target].name)

    def _run(self, work: Callable[[], _Result]) -> _Result:
        """Compiled code sees neither a clock nor Ctrl+C, so this thread watches both and raises a flag."""
        result: Future[_Result] = Future()

        def attempt() -> None:
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

        worker = threading.Thread(target=attempt, daemon=True)
        worker.start()
        try:
            while worker.is_alive() and (wait := self._seconds_to_wait()) > 0:
                worker.join(wait)
        finally:
            self._space["stop"] = True
        return result.result()

    def _seconds_to_wait(self) -> float:
        if self._deadline is None:
            return _WAKE_SECONDS
        return min(_WAKE_SECONDS, self._deadline - time.monotonic())


def _table_megabytes(stacks: int, seconds: float | None) -> int:
    """No more than the search can fill, since fresh memory is slow to touch."""
    useful = 4 ** max(0, stacks - 17)
    if seconds is not None:
        useful = min(useful, max(1, int(min(seconds, 60) * _TABLE_MEGABYTES_A_SECOND)))
    return min(1 << (useful.bit_length() - 1), _MAX_TABLE_MEGABYTES)
