"""Finds the move after which the right replies are hardest to see.

It grows a tree of lines. The player may choose any move, and the opponent replies as one who sees only a few
moves ahead. The more a line promises, the more work it gets: its moves are assessed more deeply, and it is
made longer. A *chance* here is always the player's.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from nolipan.tusks.engine.analysis import clamped, from_proofs, improved
from nolipan.tusks.engine.findings import Assessment
from nolipan.tusks.engine.layout import LANES, UNLIMITED
from nolipan.tusks.engine.searcher import Searcher, chance_of
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

_SIGHTS = (2, 3, 4)  # how many moves ahead the imagined opponents look, and how much each of them counts
_OPPONENT_MEMORY = 0.1
_TRUST = 0.8  # how much their replies count, beside the best reply
_HOPE = 0.4  # of a slip still to come, in a game that they believe they are losing
_FIRST_DEPTH, _FIRST_BUDGET, _GROWTH = 4, 16_000, 4  # of a move's assessments
_STEP_NODES = 2000  # take as long as the Python code of one step
_HEAD_START = 10_000  # or a line that has had no work would always come first


@dataclass
class _Line:
    """A move in `before`, as its mover assesses it, and the lines that follow it."""

    before: Position
    found: Assessment
    ours: bool
    looks: float  # the chance as the opponents see it
    weight: int = 1  # of the opponents who would make this reply
    sequels: list["_Line"] | None = None
    hoped: float = 0  # what the sequels promise
    exhausted: bool = False
    assessments: int = 0
    nodes: int = 0  # spent on the whole line
    own_nodes: int = 0  # and on its first move alone

    @property
    def chance(self) -> float:
        """The chance against the best replies."""
        return self.found.chance if self.ours else 1 - self.found.chance

    @property
    def due(self) -> bool:
        """Whether the first move has had less than its share of the work. A slip can only be in a reply."""
        below = self.nodes - self.own_nodes
        return self.own_nodes < (0.3 * below if self.ours else 2 * (below + _HEAD_START))

    def promise(self, ceiling: float = 1) -> float:
        """Return the chance against the imagined opponents. `ceiling` is the best move's real chance."""
        sure = min(self.chance, ceiling)
        if self.sequels is None:
            return sure + (1 - sure) * _HOPE * math.sqrt(self.looks)
        return sure + (_TRUST if self.ours else 1) * max(0, self.hoped - sure)

    def urgency(self) -> float:
        return (self.promise() if self.ours else self.weight) / math.sqrt(self.nodes + _HEAD_START)


class Traps:
    """The tree of lines from one position. `nodes` counts what it has spent of the searcher's."""

    def __init__(self, searcher: Searcher, position: Position, moves: Sequence[Move]) -> None:
        self._searcher, self._position, self._moves = searcher, position, moves
        # The opponents must not know what this searcher's table has proved.
        self._opponent = Searcher(position.board, _OPPONENT_MEMORY, watch=searcher.watch)
        self._lines: list[_Line] = []
        self.nodes = 0

    def search(self, best: Assessment, nodes: int) -> Iterator[Move]:
        """Yield the most promising move after each step, until `nodes` are spent in all or no line is left.

        `best` is the best move against perfect play. No move is chosen that may get less than it is sure to.
        """
        yield self._favourite(best)
        while self.nodes < nodes and not (self._lines and _exhausted(self._lines)):
            self._searcher.watch.check()
            before = self._searcher.nodes
            self._lines = self._lines or [
                self._choice(self._position, from_proofs(self._position, move)) for move in self._moves
            ]
            self._grow(self._lines, best.worst, best.best)
            self.nodes += self._searcher.nodes - before
            yield self._favourite(best)

    def _favourite(self, best: Assessment) -> Move:
        weighed = (one for one in self._lines if one.sequels and (one.assessments or one.found.proven))
        safe = [one for one in weighed if one.found.worst >= best.worst]
        line = max(safe, key=lambda one: (one.promise(best.chance), one.looks), default=None)
        return line.found.move if line and line.promise(best.chance) >= best.chance else best.move

    def _grow(self, lines: list[_Line], worst: int, best: int) -> None:
        """Work on one of a position's lines. The player's result there lies from `worst` to `best`."""
        if lines[0].ours:
            lines[:] = [one for one in lines if one.found.best >= worst]
            for one in lines:
                if one.found.best > best:
                    one.found = clamped(replace(one.found, best=best))
        if line := max((one for one in lines if not one.exhausted), key=_Line.urgency, default=None):
            self._step(line)

    def _step(self, line: _Line) -> None:
        began, found = self._work(), line.found
        if not found.proven and (line.due or (line.sequels is not None and _exhausted(line.sequels))):
            depth, budget = _FIRST_DEPTH + line.assessments, _FIRST_BUDGET * _GROWTH**line.assessments
            line.found = improved(self._searcher, line.before, found, depth, budget)
            line.assessments += 1
            line.own_nodes += self._work() - began
        elif line.sequels is None:
            line.sequels = self._sequels(line.before.play(found.move))
        elif not _exhausted(line.sequels):
            worst, best = (found.worst, found.best) if line.ours else (-found.best, -found.worst)
            self._grow(line.sequels, worst, best)
        line.nodes += self._work() - began + _STEP_NODES
        if sequels := line.sequels:
            line.hoped = (
                max(one.promise(line.chance) for one in sequels)
                if sequels[0].ours
                else fmean([one.promise() for one in sequels], [one.weight for one in sequels])
            )
        ended = line.chance == 1 or (sequels is not None and _exhausted(sequels))
        line.exhausted = line.found.proven and ended

    def _work(self) -> int:
        return self._searcher.nodes + self._opponent.nodes

    def _sequels(self, position: Position) -> list[_Line]:
        if position.turn != self._position.turn:
            return self._replies(position) if position.turn else []
        # The imagined opponents see to the end of an endgame.
        moves = position.legal_moves() if self._searcher.live_stacks(position) > LANES else []
        return [self._choice(position, Assessment(move, 0.5)) for move in moves]

    def _choice(self, position: Position, known: Assessment) -> _Line:
        looks = improved(self._opponent, position, Assessment(known.move, 0.5), 1, 0).chance
        return _Line(position, clamped(replace(known, chance=looks)), ours=True, looks=looks)

    def _replies(self, position: Position) -> list[_Line]:
        moves, reply = position.legal_moves(), None
        weights, found = Counter[Move](), dict[Move, Assessment]()
        for depth in _SIGHTS:
            reply, score = self._opponent.choose(position, moves, depth, reply, UNLIMITED)
            weights[reply] += depth
            found[reply] = clamped(Assessment(reply, chance_of(score)))
        return [
            _Line(position, one, ours=False, looks=1 - one.chance, weight=weights[one.move])
            for one in found.values()
        ]


def _exhausted(lines: list[_Line]) -> bool:
    """Tell whether all is known of these lines, or the player can choose one that catches every opponent."""
    return all(one.exhausted for one in lines) or any(
        one.ours and one.exhausted and one.hoped == 1 for one in lines
    )
