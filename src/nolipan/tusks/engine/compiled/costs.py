"""Guesses how many nodes a proof will take, so that the cheapest can be tried first.

A cost is the logarithm of a number of nodes, in units of which `DOUBLING` make twice as many. Each position
has two: that of showing that its mover succeeds, and that of showing that they fail. The less likely an
outcome is, the dearer it is made to look. All but the network is whole numbers, so every machine agrees.
"""

from numba import float32, int64, types, void

from nolipan.tusks.engine import layout
from nolipan.tusks.engine.compiled.bits import first, rest, size
from nolipan.tusks.engine.compiled.jit import compiled, inlined
from nolipan.tusks.engine.compiled.moves import (
    landings,
    list_moves,
    must_stop,
    need_after,
    next_best,
    play,
    take_back,
)
from nolipan.tusks.engine.compiled.network import OUTPUT, first_layer, output, second_layer
from nolipan.tusks.engine.compiled.patterns import describe
from nolipan.tusks.engine.compiled.table import identify, look_up
from nolipan.tusks.engine.compiled.workspace import NODE, WORKSPACE, Node, Workspace
from nolipan.tusks.engine.layout import (
    COST_BITS,
    DOUBLING,
    IMPOSSIBLE,
    MINE,
    MOVE_BITS,
    MOVE_MASK,
    NEUTRAL,
    THEIRS,
)

# The network's outputs: the log-odds of success, then the doublings that success and failure cost.
ODDS, SUCCESS, FAILURE = range(3)
# Its rows for three more patterns than the search's network has
_NEED = OUTPUT + 3
_MOVES = _NEED + 2 * 32
COST_ROWS = _MOVES + 2 * 64

_DEAREST = IMPOSSIBLE - DOUBLING
_SURE = 3 * DOUBLING  # log-odds, beyond which an outcome is charged nothing for its doubt
_BENEFIT_OF_DOUBT = 150  # a closer look might take this much off a move's cost


@inlined
def _move_count(space: Workspace, node: Node, side: int) -> int:
    count, movers = 0, node.movers[side] | node.movers[NEUTRAL]
    while movers:
        count += size(landings(space, node, first(movers)))
        movers = rest(movers)
    return min(count, 63)


@inlined
def describe_contest(space: Workspace, node: Node, need: int) -> None:
    """Fills `space.patterns` for this network."""
    describe(space, node)
    count = space.pattern_count
    space.patterns[count] = _NEED + 2 * min(size(node.stacks), 31) + need
    space.patterns[count + 1] = _MOVES + _move_count(space, node, MINE)
    space.patterns[count + 2] = _MOVES + 64 + _move_count(space, node, THEIRS)
    space.pattern_count = count + 3


@inlined
def usual_doublings(node: Node) -> float:
    """What the network's costs are measured from."""
    return float32(1.5) * float32(size(node.stacks)) - float32(17)  # type: ignore[no-any-return]


@compiled(types.UniTuple(float32, 3), WORKSPACE, NODE, int64)  # type: ignore[no-untyped-call]
def predict(space: Workspace, node: Node, need: int) -> tuple[float, float, float]:
    """The network's outputs."""
    describe_contest(space, node, need)
    hidden, usual = second_layer(space.costs, first_layer(space, space.costs)), usual_doublings(node)
    return (
        output(space.costs, hidden, ODDS),
        output(space.costs, hidden, SUCCESS) + usual,
        output(space.costs, hidden, FAILURE) + usual,
    )


@inlined
def with_doubt(doublings: float, odds: float) -> int:
    """The cost of an outcome that has these log-odds. It is divided by about the square of its chance."""
    against = int(-odds * float32(DOUBLING))
    doubt = against if against > _SURE else max(0, against + _SURE) ** 2 // (4 * _SURE)
    return max(1, min(int(doublings * float32(DOUBLING)) + 3 * doubt, _DEAREST))


@inlined
def estimate(space: Workspace, node: Node, need: int) -> tuple[int, int]:
    """The costs of success and of failure, at a glance."""
    odds, success, failure = predict(space, node, need)
    return with_doubt(success, odds), with_doubt(failure, -odds)


costs_in = inlined(layout.costs_in)


@inlined
def _ranked(move: int, success: int, failure: int, again: bool) -> int:
    """Ranks a move by the costs of the position that it leads to."""
    success, failure = (success, failure) if again else (failure, success)
    return (IMPOSSIBLE - success << COST_BITS | failure) << MOVE_BITS | move


@inlined
def _backed_up(node: Node) -> tuple[int, int]:
    """A node's costs from those of its moves: one must succeed, or else all must fail."""
    success, nodes = IMPOSSIBLE, 0
    for index in range(node.count):
        succeeds, fails = costs_in(node.moves[index])
        success = min(success, succeeds)
        nodes += (DOUBLING + fails % DOUBLING << fails // DOUBLING) // DOUBLING  # straight between doublings
    doublings = 0
    while nodes >> doublings + 1:
        doublings += 1
    return success, min((doublings - 1) * DOUBLING + (nodes * DOUBLING >> doublings), IMPOSSIBLE)


@inlined
def _glance(space: Workspace, node: Node, need: int) -> tuple[int, int]:
    if node.worst < need <= node.best:
        identify(space, node)
        look_up(space, node)
    if node.worst < need <= node.best:
        return estimate(space, node, need)
    return (0, IMPOSSIBLE) if node.worst >= need else (IMPOSSIBLE, 0)


@compiled(void, WORKSPACE, NODE, int64, int64)
def rank_by_cost(space: Workspace, node: Node, need: int, detail: int) -> None:
    """Ranks the listed moves, the cheapest success first. It looks into those dearer than `detail`."""
    for index in range(node.count):
        move = node.moves[index] & MOVE_MASK
        child = play(space, node, move)
        success, failure = _glance(space, child, need_after(child, need))
        take_back(space, move)
        node.moves[index] = _ranked(move, success, failure, child.again)
        if must_stop(space):
            return

    cheapest = IMPOSSIBLE
    for tried in range(node.count):
        move = next_best(node, tried)
        success, failure = costs_in(node.moves[tried])
        if success == 0 or must_stop(space):
            return
        if success - _BENEFIT_OF_DOUBT > cheapest and cheapest < _backed_up(node)[1]:
            return
        if min(success, failure) > detail:
            child = play(space, node, move)
            list_moves(space, child)
            rank_by_cost(space, child, need_after(child, need), detail)
            take_back(space, move)
            success, failure = _backed_up(child)
            node.moves[tried] = _ranked(move, success, failure, child.again)
        cheapest = min(cheapest, costs_in(node.moves[tried])[0])
