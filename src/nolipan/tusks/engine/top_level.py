"""How the engine plays at its strongest: by proof where it can, and with traps where it cannot win."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from nolipan.tusks.engine.coaching import hardest_defence
from nolipan.tusks.engine.deepening import deepenings
from nolipan.tusks.engine.findings import Assessment
from nolipan.tusks.engine.layout import LANES
from nolipan.tusks.engine.limits import StoppedError
from nolipan.tusks.engine.searcher import Costs, OutOfNodesError, Searcher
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
    if winner := _quick_win(searcher, position, moves, costs):
        yield winner
        return
    traps, stacks = Traps(searcher, position, moves), searcher.live_stacks(position)
    searched, since = 0, searcher.nodes
    for best in _best_moves(searcher, position, moves):
        searched += searcher.nodes - since
        if best.worst > 0 or best.chance > _HOPEFUL:
            yield best.move
        elif not best.proven:
            # The search and the traps share the time.
            yield from traps.search(best, searched - _NODES_BEFORE_TRAPS)
        else:
            yield best.move
            # Where no trap is found in an endgame, a person may still slip.
            move = hardest_defence(searcher, position, -best.worst) if stacks <= LANES else best.move
            yield from traps.search(replace(best, move=move), _nodes_for_traps(stacks))
        since = searcher.nodes


def _nodes_for_traps(stacks: int) -> int:
    """Return what to spend on traps once the result is proved. Each further stack trebles it."""
    return int(3 ** (stacks - 4))


def _quick_win(searcher: Searcher, position: Position, moves: Sequence[Move], costs: Costs) -> Move | None:
    if costs.success < costs.failure and nodes_for(costs.success) < _QUICK_WIN_NODES:
        with suppress(OutOfNodesError):
            return searcher.move_reaching(position, moves, 1, None, _PATIENCE * _QUICK_WIN_NODES)
    return None


def _best_moves(searcher: Searcher, position: Position, moves: Sequence[Move]) -> Iterable[Assessment]:
    """Return the search's findings, or only its first if a shipped proof shows that every move loses."""
    found = deepenings(searcher, position, moves)
    return [Assessment(next(found).move, 0, -1, -1)] if known(position).best < 0 else found
