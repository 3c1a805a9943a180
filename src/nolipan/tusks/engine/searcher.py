"""Runs the compiled searches, and translates moves to and from their packed form."""

import math
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from nolipan.tusks.board import Board
from nolipan.tusks.engine.layout import IMPOSSIBLE, MOVE_MASK, SCORE_UNIT, UNLIMITED, WIN, costs_in
from nolipan.tusks.engine.limits import Watch
from nolipan.tusks.engine.loading import SearchState
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

if sys.platform == "emscripten":
    from nolipan.tusks.engine.webassembly import Runner
else:
    from nolipan.tusks.engine.native import Runner

_Result = TypeVar("_Result")
_BRIEF_NODES = 5000  # over too soon to need watching, or to be worth a second thread


class OutOfNodesError(Exception):
    """A search used the nodes that it was given. What it found on the way stays in the table."""


class Costs(NamedTuple):
    """What it would take to prove that a move succeeds, and that it fails, in the units of `DOUBLING`."""

    success: int
    failure: int


class Searcher:
    """The threads and the transposition table for searching any positions of one board.

    A search raises `StoppedError` when its `Watch` stops it, and `OutOfNodesError` when its nodes are
    spent.
    """

    def __init__(self, board: Board, memory: float, threads: int = 1, watch: Watch | None = None) -> None:
        self.board, self.watch = board, watch or Watch()
        self._runner = Runner(board, memory, threads)
        self.table, self._threads = self._runner.table, self._runner.states

    @property
    def nodes(self) -> int:
        return sum(int(thread.workspace.nodes) for thread in self._threads)

    @property
    def moves_tried(self) -> int:
        """How many of the root's moves the running search has finished with."""
        return min(int(thread.node.tried) for thread in self._threads)

    def live_stacks(self, position: Position) -> int:
        """Count the stacks that may yet move or be covered, which is what a search's cost depends on."""
        self._threads[0].set_up(position)
        return int(self._threads[0].node.stacks).bit_count()

    def perft(self, position: Position, depth: int) -> int:
        return self._run(position, lambda at: at.count_sequences(depth), UNLIMITED)

    def score(self, position: Position, depth: int, nodes: int = UNLIMITED) -> int:
        """Return the mover's score from a search `depth` moves deep."""
        return self._run(position, lambda at: at.search(depth, -WIN, WIN, False), nodes)

    def reaches(self, position: Position, need: int, nodes: int = UNLIMITED) -> bool:
        """Prove whether the mover can force at least `need`: 0 for a draw, or 1 for a win."""
        return self._run(position, lambda at: at.prove(need, False), nodes)

    def choose(
        self, position: Position, moves: Sequence[Move], depth: int, favourite: Move | None, nodes: int
    ) -> tuple[Move, int]:
        """Return the best of `moves` at this depth, and its score. `favourite` is tried first."""

        def work(thread: SearchState) -> tuple[Move, int]:
            self._offer(thread, moves, favourite)
            score = thread.search(depth, -WIN, WIN, True)
            return self._choice(thread), score

        return self._run(position, work, nodes)

    def move_reaching(
        self, position: Position, moves: Sequence[Move], need: int, favourite: Move | None, nodes: int
    ) -> Move | None:
        """Return one of `moves` that is proved to get at least `need`, or None if none does."""

        def work(thread: SearchState) -> Move | None:
            self._offer(thread, moves, favourite)
            return self._choice(thread) if thread.prove(need, True) else None

        return self._run(position, work, nodes)

    def costs(
        self,
        position: Position,
        moves: Sequence[Move],
        need: int,
        detail: int = IMPOSSIBLE,
        nodes: int = UNLIMITED,
    ) -> dict[Move, Costs]:
        """Guess what each move would cost to prove, and return the cheapest success first.

        It looks into the positions that cost more than `detail`. What the table has proved costs nothing.
        """

        def work(thread: SearchState) -> list[int]:
            self._offer(thread, moves, None)
            thread.rank_by_cost(need, detail)
            return sorted(thread.node.moves[: len(moves)], reverse=True)

        ranked = self._run(position, work, _BRIEF_NODES if detail == IMPOSSIBLE else nodes)
        return {self._unpacked(one): Costs(*costs_in(one)) for one in ranked}

    def interrupted_choice(self) -> Move:
        """Return the best move that `choose` had found when it was stopped, or else its favourite."""
        return self._choice(self._threads[0])

    def _offer(self, thread: SearchState, moves: Sequence[Move], favourite: Move | None) -> None:
        thread.node.moves[: len(moves)] = [self._packed(move) for move in moves]
        thread.node.count, thread.node.choice = len(moves), self._packed(favourite) if favourite else 0

    def _packed(self, move: Move) -> int:
        return self.board.index_of[move.origin] << 6 | self.board.index_of[move.target]

    def _choice(self, thread: SearchState) -> Move:
        return self._unpacked(thread.node.choice)

    def _unpacked(self, move: int) -> Move:
        origin, target = divmod(move & MOVE_MASK, 64)
        return Move(self.board.points[origin].name, self.board.points[target].name)

    def _run(self, position: Position, work: Callable[[SearchState], _Result], nodes: int) -> _Result:
        """Run the same work on every thread, and return the result of the first to finish."""
        threads = self._threads if nodes > _BRIEF_NODES else self._threads[:1]
        limits = [thread.workspace.nodes + nodes for thread in threads]

        def finish(thread: SearchState) -> tuple[_Result, bool]:
            # An exception kept in a future would hold on to the table until the next garbage collection.
            return work(thread), thread.workspace.nodes < thread.workspace.node_limit

        while True:
            for thread, limit in zip(threads, limits, strict=True):
                thread.set_up(position)
                thread.workspace.node_limit = limit
            if (
                finished := finish(threads[0])
                if nodes <= _BRIEF_NODES
                else self._runner.watched(finish, self.watch)
            ):
                result, complete = finished
                if not complete:
                    raise OutOfNodesError
                return result
            # Compiled code cannot be suspended. After a pause it starts again, with its work in the table.
            self.watch.check()


def chance_of(score: int) -> float:
    """Convert a score to expected points: 1 for a win, and a half for a draw."""
    return 1 / (1 + math.exp(-score / SCORE_UNIT))
