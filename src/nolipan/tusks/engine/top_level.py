"""How the engine plays at its strongest: by proof where it can, and with traps where it cannot win."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from nolipan.tusks.engine.coaching import hardest_defence
from nolipan.tusks.engine.deepening import deepenings
from nolipan.tusks.engine.layout import LANES
from nolipan.tusks.engine.limits import StoppedError
from nolipan.tusks.engine.searcher import OutOfNodesError, Searcher
from nolipan.tusks.engine.traps import Traps
from nolipan.tusks.engine.weighing import nodes_for
from nolipan.tusks.known import known
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

# A shipped proof leaves only wins that seem to cost less than this, so those are proved before anything else.
_QUICK_WIN_NODES, _PATIENCE = 3_000_000, 4
_HOPEFUL = 0.65  # the chance from which it plays for the win itself, and not for a slip
_NODES_BEFORE_TRAPS = 3000


def strongest_move(searcher: Searcher, position: Position, moves: Sequence[Move]) -> Move:
    """Return the most promising of `moves`, once the searcher is stopped or there is no more to find out."""
    move = moves[0]
    with suppress(StoppedError):
        for better in _ever_better(searcher, position, moves) if len(moves) > 1 else ():
            move = better
    return move


def _ever_better(searcher: Searcher, position: Position, moves: Sequence[Move]) -> Iterator[Move]:
    cheapest, costs = next(iter(searcher.costs(position, moves, 1).items()))
    yield cheapest
    if costs.success < costs.failure and nodes_for(costs.success) < _QUICK_WIN_NODES:
        with suppress(OutOfNodesError):
            if winner := searcher.move_reaching(position, moves, 1, None, _PATIENCE * _QUICK_WIN_NODES):
                yield winner
                return
    traps, lost, began = None, known(position).best < 0, searcher.nodes
    for best in deepenings(searcher, position, moves):
        if best.worst > 0 or (best.chance > _HOPEFUL and not lost):
            yield best.move
        elif best.proven and searcher.live_stacks(position) <= LANES:
            # Any search sees to the end of so small a game, but a person may still slip.
            yield best.move
            yield hardest_defence(searcher, position, -best.worst)
        else:
            yield (traps and traps.best(best.worst)) or best.move
            if best.proven or searcher.nodes - began >= _NODES_BEFORE_TRAPS:
                traps = traps or Traps(searcher, position, moves)
                while not traps.finished and (best.proven or 2 * traps.nodes < searcher.nodes - began):
                    traps.look_further()
                    yield traps.best(best.worst) or best.move
