"""Finds the move after which the right replies are hardest to see.

It grows a tree of lines. The player may choose any move, and the opponent replies as one who thinks only
briefly. Each step works where a slip seems likeliest: it assesses a move more deeply, or makes a line longer.
A *chance* here is always the player's.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace

from nolipan.tusks.engine.analysis import clamped, improved
from nolipan.tusks.engine.deepening import proof_in_reach
from nolipan.tusks.engine.findings import Assessment
from nolipan.tusks.engine.layout import WIN
from nolipan.tusks.engine.searcher import OutOfNodesError, Searcher, chance_of
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

# The imagined opponent looks one move further until it has spent this much, and then tries a brief proof.
_PATIENCE, _BRIEF_PROOF, _MOST_NODES, _OPPONENT_MEMORY = 450, 2000, 5000, 0.1
_DEEPER_WEIGHT = 3  # a win is the harder to find, the further one may look and still miss it
_PLAIN_STACKS = 14  # with no more than these, nothing can be hidden from a brief proof
_HOPE = 0.8  # of a slip still to come, for each point of the chance that the opponent sees
_TRUST = 0.8  # how much the imagined replies count, beside the best reply
_FIRST_DEPTH, _FIRST_BUDGET, _GROWTH = 4, 16_000, 4  # of a move's assessments
_STEP_NODES = 2000  # take as long as the rest of a step
_HEAD_START, _TIRING = 10_000, 0.2  # how a line's urgency falls with the nodes that it has had


@dataclass
class _Line:
    """A move in `before`, as its mover assesses it, and the lines that follow it."""

    before: Position
    found: Assessment
    _: KW_ONLY
    ours: bool
    looks: float  # the chance as the opponent sees it
    likelihood: float = 1  # that the opponent makes this reply
    sequels: list["_Line"] | None = None
    exhausted: bool = False
    assessments: int = 0
    nodes: int = 0  # spent on the whole line
    own_nodes: int = 0  # and on its first move alone
    promise: float = 0  # the chance against the imagined opponent
    prospect: float = 0  # the most that one more step could add to that

    def __post_init__(self) -> None:
        self.sum_up()

    @property
    def chance(self) -> float:
        """The chance against the best replies."""
        return self.found.chance if self.ours else 1 - self.found.chance

    @property
    def due(self) -> bool:
        """Whether its first move needs assessing. A reply needs more of that, the more it looks a slip."""
        if self.found.proven:
            return False
        if self.sequels is not None and _exhausted(self.sequels):
            return True
        below = self.nodes - self.own_nodes
        return self.own_nodes < (0.3 * below if self.ours else self.chance * (below + _HEAD_START))

    def urgency(self) -> float:
        return float(self.likelihood * self.prospect / (self.nodes + _HEAD_START) ** _TIRING)

    def sum_up(self) -> None:
        """Work out the line's figures from those of its sequels."""
        sure, sequels = self.chance, self.sequels
        if sequels is None:
            self.promise = self.prospect = sure + (1 - sure) * _HOPE * self.looks
        else:
            hopes = [one.likelihood * one.promise for one in sequels]
            self.promise = max(sure, max(hopes) if sequels and sequels[0].ours else sum(hopes))
            prospects = [one.likelihood * one.prospect for one in sequels if not one.exhausted]
            self.prospect = max([0 if self.found.proven else sure, *prospects])
        self.exhausted = self.found.proven and (sure == 1 or (sequels is not None and _exhausted(sequels)))


class Traps:
    """The tree of lines from one position."""

    def __init__(self, searcher: Searcher, position: Position, moves: Sequence[Move]) -> None:
        self._searcher, self._position, self._moves = searcher, position, moves
        self._lines: list[_Line] = []
        self._nodes = 0

    def search(self, best: Assessment, nodes: int) -> Iterator[Move]:
        """Yield the most promising move after each step, until `nodes` are spent in all or no line is left.

        `best` is the best move against perfect play. No move is chosen that may get less than it is sure to.
        """
        yield self._favourite(best)
        while self._nodes < nodes and not (self._lines and _exhausted(self._lines)):
            self._searcher.watch.check()
            self._lines = self._lines or _choices(self._position, self._moves)
            self._nodes += self._grow(self._lines, best.worst, best.best)
            yield self._favourite(best)

    def _favourite(self, best: Assessment) -> Move:
        def worth(line: _Line) -> float:
            return _TRUST * line.promise + (1 - _TRUST) * min(line.chance, best.chance)

        weighed = (one for one in self._lines if one.sequels and (one.assessments or one.found.proven))
        line = max((one for one in weighed if one.found.worst >= best.worst), key=worth, default=None)
        return line.found.move if line and line.promise > best.chance < worth(line) else best.move

    def _grow(self, lines: list[_Line], worst: int, best: int) -> int:
        """Take a step in a position where the player gets from `worst` to `best`, and return its nodes."""
        if lines[0].ours:
            lines[:] = [one for one in lines if one.found.best >= worst]
            for one in lines:
                if one.found.best > best:
                    one.found = clamped(replace(one.found, best=best))
                    one.sum_up()
        line = max((one for one in lines if not one.exhausted), key=_Line.urgency, default=None)
        return self._step(line) if line else _STEP_NODES

    def _step(self, line: _Line) -> int:
        searcher, found, nodes = self._searcher, line.found, _STEP_NODES
        if line.due:
            began, rounds = searcher.nodes, line.assessments
            depth, budget = _FIRST_DEPTH + rounds, _FIRST_BUDGET * _GROWTH**rounds
            line.found, line.assessments = improved(searcher, line.before, found, depth, budget), rounds + 1
            nodes += searcher.nodes - began
            line.own_nodes += nodes
        elif line.sequels is None:
            line.sequels = self._sequels(line.before.play(found.move))
        else:
            bounds = (found.worst, found.best) if line.ours else (-found.best, -found.worst)
            nodes = self._grow(line.sequels, *bounds)
        line.nodes += nodes
        line.sum_up()
        return nodes

    def _sequels(self, position: Position) -> list[_Line]:
        if position.turn != self._position.turn:
            return _replies(position) if position.turn else []
        plain = self._searcher.live_stacks(position) <= _PLAIN_STACKS
        return [] if plain else _choices(position, position.legal_moves())


def _choices(position: Position, moves: Sequence[Move]) -> list[_Line]:
    """Return a line for each of the player's moves, judged at a glance."""
    # A table of its own, since the opponent does not know what the player has proved.
    opponent = Searcher(position.board, _OPPONENT_MEMORY)
    looks = {move: chance_of(opponent.choose(position, [move], 2, None, _MOST_NODES)[1]) for move in moves}
    return [
        _Line(position, clamped(Assessment(move, look)), ours=True, looks=look)
        for move, look in looks.items()
    ]


def _replies(position: Position) -> list[_Line]:
    """Return a line for each reply that the imagined opponent favours at some depth."""
    opponent, moves = Searcher(position.board, _OPPONENT_MEMORY), position.legal_moves()
    reply, score, depth = None, 0, 1
    weights, chances = Counter[Move](), dict[Move, float]()
    with suppress(OutOfNodesError):
        while opponent.nodes <= _PATIENCE and abs(score) < WIN and depth <= position.stack_count:
            depth += 1
            reply, score = opponent.choose(position, moves, depth, reply, _MOST_NODES)
            weights[reply] += _DEEPER_WEIGHT**depth
            chances[reply] = chance_of(score)
    with suppress(OutOfNodesError):
        in_reach = proof_in_reach(opponent.live_stacks(position), _BRIEF_PROOF)
        if in_reach and (winner := opponent.move_reaching(position, moves, 1, reply, _BRIEF_PROOF)):
            return [_Line(position, Assessment(winner, 1, 1, 1), ours=False, looks=1 - chance_of(score))]
    return [
        _Line(
            position,
            clamped(Assessment(move, chance)),
            ours=False,
            looks=1 - chance,
            likelihood=weights[move] / weights.total(),
        )
        for move, chance in chances.items()
    ]


def _exhausted(lines: list[_Line]) -> bool:
    """Tell whether all is known of these lines, or the player can choose one that catches every reply."""
    return all(one.exhausted for one in lines) or any(
        one.ours and one.exhausted and math.isclose(one.promise, 1) for one in lines
    )
