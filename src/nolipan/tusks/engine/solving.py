"""Proves the exact result of a position."""

import time
from collections.abc import Callable
from pathlib import Path

from nolipan.tusks.engine.checkpoint import Checkpoint
from nolipan.tusks.engine.findings import Progress, Solution
from nolipan.tusks.engine.layout import UNLIMITED
from nolipan.tusks.engine.searcher import Searcher
from nolipan.tusks.position import Position

_REPORT_SECONDS = 0.25
_SAVE_SECONDS = 60
_SHALLOWEST_AT, _MOST_DEPTH = 19, 6  # stacks, and moves


class Solver:
    """One solve of one position, which reports its progress and saves checkpoints as it runs."""

    def __init__(
        self,
        searcher: Searcher,
        position: Position,
        progress: Callable[[Progress], None] | None = None,
        checkpoint: Path | None = None,
    ) -> None:
        self._searcher, self._position, self._moves = searcher, position, position.legal_moves()
        self._progress = progress
        self._checkpoint = checkpoint and Checkpoint(checkpoint, position, searcher.table)
        self._worst, self._best = -1, 1
        self._proving = False
        self._began = self._reported = self._saved = time.monotonic()
        searcher.watch.on_poll = self._report_and_save

    def solve(self) -> Solution:
        """Return the solution.

        Raises `StoppedError` if the search is stopped; the checkpoint is saved either way.
        """
        try:
            return self._narrow()
        finally:
            self._searcher.watch.on_poll = None
            if self._checkpoint:
                self._checkpoint.save()

    def _narrow(self) -> Solution:
        searcher, position, move, score = self._searcher, self._position, None, 0
        for depth in range(1, 1 + max(1, min(searcher.live_stacks(position) - _SHALLOWEST_AT, _MOST_DEPTH))):
            move, score = searcher.choose(position, self._moves, depth, move, UNLIMITED)
        self._proving = True
        # A win or a loss that was guessed right takes one proof, and anything else two.
        for need in (1, 0) if score > 0 else (0, 1):
            if self._worst < need <= self._best:
                if found := searcher.move_reaching(position, self._moves, need, None, UNLIMITED):
                    self._worst, move = need, found
                else:
                    self._best = need - 1
        return Solution(self._worst, move)

    def _report_and_save(self) -> None:
        now = time.monotonic()
        if self._progress and now - self._reported >= _REPORT_SECONDS:
            self._reported, searcher = now, self._searcher
            tried = searcher.moves_tried if self._proving else 0
            self._progress(
                Progress(now - self._began, searcher.nodes, self._worst, self._best, tried, len(self._moves))
            )
        if self._checkpoint and now - self._saved >= _SAVE_SECONDS:
            self._checkpoint.save()
            self._saved = time.monotonic()
