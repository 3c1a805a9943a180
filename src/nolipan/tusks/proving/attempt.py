"""One task of a proof, as a worker runs it: settle a position within a budget, or else rank its moves."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from nolipan.tusks.engine.layout import UNLIMITED
from nolipan.tusks.engine.searcher import OutOfNodesError, Searcher
from nolipan.tusks.engine.weighing import nodes_for, overall, weighings
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position
from nolipan.tusks.proving.finding import Finding
from nolipan.tusks.proving.proof import short_text

_LEAF_PART = 50  # of a task's budget
# Ranking gets a part of the nodes that a position seems to need, and its nodes are ten times as slow. A whole
# branch hangs on a choice of move, but defences must all be met in any case.
_CHOICE_PART, _DEFENCE_PART = 1000, 20_000

_kept = threading.local()


def attempt(position: Position, need: int, nodes: int, memory: float, threads: int) -> list[Finding]:
    """Try to prove within about `nodes` whether the mover gets at least `need`. That finding comes last.

    Each of a worker's threads keeps its table from one task to the next, since most are neighbours.
    """
    if not hasattr(_kept, "searcher"):
        _kept.searcher = lru_cache(maxsize=1)(Searcher)
    searcher: Searcher = _kept.searcher(position.board, memory, threads)
    moves, before = position.legal_moves(), searcher.nodes
    glance = overall(searcher.costs(position, moves, need))
    expected = nodes_for(min(glance))
    findings = None
    if expected <= nodes // 2:
        with suppress(OutOfNodesError):
            searcher.reaches(position, need, max(1, nodes // threads))
            findings = list(_Unfolding(searcher, nodes // _LEAF_PART).findings(position, need))
    if findings is None:
        part = _CHOICE_PART if glance.success < glance.failure else _DEFENCE_PART
        stake = min(max(expected, nodes) // part, nodes // 4)
        *_, costs = weighings(searcher, position, moves, need, stake)
        scores = {str(move): one.failure - one.success for move, one in costs.items()}
        findings = [Finding(short_text(position), need, None, scores, 0)]
    return [*findings[:-1], findings[-1]._replace(nodes=searcher.nodes - before)]


class _Unfolding:
    """Reads a finished proof out of the table, down to leaves that seem to cost at most `nodes`."""

    def __init__(self, searcher: Searcher, nodes: int) -> None:
        self._searcher, self._nodes = searcher, nodes
        # Whoever checks a leaf will not have this table.
        self._stranger = Searcher(searcher.board, 0)
        self._seen: set[Position] = set()

    def findings(self, position: Position, need: int) -> Iterator[Finding]:
        """Yield what settles the position, with its own finding last."""
        moves = position.legal_moves()
        if move := self._searcher.move_reaching(position, moves, need, None, UNLIMITED):
            if nodes_for(self._stranger.costs(position, [move], need)[move].success) > self._nodes:
                yield from self._after(position, move, need)
            yield Finding(short_text(position), need, True, {str(move): 0}, 0)
            return
        if nodes_for(overall(self._stranger.costs(position, moves, need)).failure) > self._nodes:
            yield Finding(short_text(position), need, None, {}, 0)
            for move in moves:
                yield from self._after(position, move, need)
        yield Finding(short_text(position), need, False, {}, 0)

    def _after(self, position: Position, move: Move, need: int) -> Iterator[Finding]:
        after = position.play(move)
        if after.turn and after not in self._seen:
            self._seen.add(after)
            yield from self.findings(after, need if after.turn == position.turn else 1 - need)
