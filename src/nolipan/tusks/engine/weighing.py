"""Weighs moves by what their proofs would cost, ever more closely."""

import math
from collections.abc import Iterator, Mapping, Sequence

from nolipan.tusks.engine.layout import DOUBLING, UNLIMITED
from nolipan.tusks.engine.searcher import Costs, OutOfNodesError, Searcher
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

_FINEST = 8 * DOUBLING  # a guess of less is no quicker to improve than to prove


def weighings(
    searcher: Searcher, position: Position, moves: Sequence[Move], need: int, nodes: int = UNLIMITED
) -> Iterator[dict[Move, Costs]]:
    """Yield the moves' costs at a glance, and then in more detail each time, until `nodes` are spent."""
    limit = searcher.nodes + nodes
    yield (costs := searcher.costs(position, moves, need))
    detail = min(overall(costs))
    while (detail := detail - 2 * DOUBLING) >= _FINEST and searcher.nodes < limit:
        try:
            yield searcher.costs(position, moves, need, detail, limit - searcher.nodes)
        except OutOfNodesError:
            return


def overall(costs: Mapping[Move, Costs]) -> Costs:
    """Return a position's costs from those of all its moves: one must succeed, or else each must fail."""
    refuting = sum(nodes_for(one.failure) for one in costs.values())
    return Costs(min(one.success for one in costs.values()), int(math.log2(refuting) * DOUBLING))


def nodes_for(cost: int) -> int:
    return int(2 ** (cost / DOUBLING))
