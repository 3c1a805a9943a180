"""Finds the move after which the right reply is hardest to see."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from nolipan.tusks.engine.analysis import from_proofs, improved
from nolipan.tusks.engine.findings import Assessment
from nolipan.tusks.engine.layout import UNLIMITED
from nolipan.tusks.engine.searcher import Searcher
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

_SIGHTS = (2, 3, 4)  # how many moves ahead the imagined opponents look
_OPPONENT_MEMORY = 0.1
_TRUST = 0.7  # how much their replies count, beside the best reply
_CLOSENESS = 0.05  # and a game that still looks close after them, where there will be more traps to set
_FIRST_DEPTH, _FIRST_BUDGET, _GROWTH = 2, 2000, 4
_KEPT, _FEWEST = 0.6, 4  # of the moves, from one round to the next


@dataclass
class _Trap:
    """A move, and the reply of each imagined opponent as they would assess it."""

    itself: Assessment
    after: Position
    replies: list[Move]
    found: dict[Move, Assessment]

    @property
    def promise(self) -> float:
        sure, replies = self.itself.chance, [self.found[reply] for reply in self.replies]
        if not replies:
            return sure
        hoped, looks = fmean(1 - one.chance for one in replies), fmean(1 - one.practical for one in replies)
        return sure + _TRUST * max(0, hoped - sure) + _CLOSENESS * looks

    @property
    def proven(self) -> bool:
        return self.itself.proven and all(one.proven for one in self.found.values())


class Traps:
    """Weighs moves by what follows when an opponent who sees only a few moves ahead replies to them."""

    def __init__(self, searcher: Searcher, position: Position, moves: Sequence[Move]) -> None:
        self._searcher, self._position = searcher, position
        self._depth, self._budget = _FIRST_DEPTH, _FIRST_BUDGET
        # The opponents must not know what this searcher's table has proved.
        opponent = Searcher(position.board, _OPPONENT_MEMORY, watch=searcher.watch)
        self._traps = [self._laid(opponent, move) for move in moves]
        self._open = self._traps
        self.nodes = 0

    @property
    def finished(self) -> bool:
        return all(trap.proven for trap in self._open)

    def best(self, least: int) -> Move | None:
        """Return the most promising move that is proved to get at least `least`, if any has been weighed."""
        safe = [trap for trap in self._open if trap.itself.worst >= least]
        return max(safe, key=lambda trap: trap.promise).itself.move if safe else None

    def look_further(self) -> None:
        """Assess the promising moves and their replies more deeply."""
        searcher, depth, budget, before = self._searcher, self._depth, self._budget, self._searcher.nodes
        for trap in self._open:
            searcher.watch.check()
            for reply, known in trap.found.items():
                if not known.proven:
                    trap.found[reply] = improved(searcher, trap.after, known, depth, budget)
            if not trap.itself.proven:
                trap.itself = improved(searcher, self._position, trap.itself, depth + 1, budget)
        self._traps.sort(key=lambda trap: -trap.promise)
        self._open = self._traps[: max(_FEWEST, int(_KEPT * len(self._open)))]
        self._depth, self._budget, self.nodes = (
            depth + 1,
            _GROWTH * budget,
            self.nodes + searcher.nodes - before,
        )

    def _laid(self, opponent: Searcher, move: Move) -> _Trap:
        opponent.watch.check()
        after, replies = self._position.play(move), list[Move]()
        if after.turn not in (None, self._position.turn):
            moves, reply = after.legal_moves(), None
            for depth in _SIGHTS:
                reply, _ = opponent.choose(after, moves, depth, reply, UNLIMITED)
                replies.append(reply)
        found = {reply: Assessment(reply, 0.5) for reply in replies}
        return _Trap(from_proofs(self._position, move), after, replies, found)
