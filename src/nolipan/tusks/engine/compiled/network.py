"""Two learned guesses: how good a position is, and which move to try first.

The network sums a row for each pattern, then has one more layer of 32. The policy is a sum of weights.
"""

from numba import float32, int64, void

from nolipan.tusks.engine.compiled import vectors
from nolipan.tusks.engine.compiled.bits import size
from nolipan.tusks.engine.compiled.jit import Word, compiled, inlined, peek_float
from nolipan.tusks.engine.compiled.patterns import PAIRS, PATTERNS, describe, pair_pattern
from nolipan.tusks.engine.compiled.vectors import WIDTH, Vector
from nolipan.tusks.engine.compiled.workspace import NODE, WORKSPACE, Node, Workspace
from nolipan.tusks.engine.layout import MOVE_BITS, MOVE_MASK, SCORE_UNIT

# The network's rows after those of the patterns
SECOND_LAYER = PATTERNS
SECOND_BIAS = SECOND_LAYER + WIDTH
OUTPUT = SECOND_BIAS + 1
NETWORK_ROWS = OUTPUT + 1

# The policy has one part for the opening, and one for these many stacks or fewer.
_LATE_STACKS = 14
POLICY_PART = 2 * PATTERNS + PAIRS

MAX_GUESS = 16 * SCORE_UNIT


@inlined
def first_layer(space: Workspace, network: Word) -> Vector:
    summed = vectors.splat(0)
    for index in range(space.pattern_count):
        summed = vectors.add(summed, vectors.load(network, space.patterns[index]))
    return vectors.gated(summed, summed)


@inlined
def output(network: Word, hidden: Vector, number: int) -> float:
    return vectors.total(vectors.times(hidden, vectors.load(network, OUTPUT + number)))  # type: ignore[no-any-return]


@inlined
def second_layer(network: Word, hidden: Vector) -> Vector:
    even, odd = vectors.load(network, SECOND_BIAS), vectors.splat(0)
    for row in range(0, WIDTH, 2):
        inputs = vectors.splat(vectors.lane(hidden, row)), vectors.splat(vectors.lane(hidden, row + 1))
        even = vectors.add(even, vectors.times(inputs[0], vectors.load(network, SECOND_LAYER + row)))
        odd = vectors.add(odd, vectors.times(inputs[1], vectors.load(network, SECOND_LAYER + row + 1)))
    summed = vectors.add(even, odd)
    return vectors.gated(summed, summed)


@compiled(int64, WORKSPACE, NODE)
def evaluate(space: Workspace, node: Node) -> int:
    """The mover's score."""
    describe(space, node)
    odds = output(space.network, second_layer(space.network, first_layer(space, space.network)), 0)
    return int(max(-MAX_GUESS, min(int(odds * float32(SCORE_UNIT)), MAX_GUESS)))


@inlined
def policy_terms(space: Workspace, node: Node, move: int) -> tuple[int, int, int, int, int, int, int]:
    """Where a move's weights are, for a node that has just been described."""
    origin, target = move >> 6 & 63, move & 63
    part = POLICY_PART * (size(node.stacks) <= _LATE_STACKS)
    start, end = space.patterns_of[origin], space.patterns_of[target]
    return (
        part + space.patterns[start],
        part + space.patterns[start + 1],
        part + space.patterns[start + 2],
        part + PATTERNS + space.patterns[end],
        part + PATTERNS + space.patterns[end + 1],
        part + PATTERNS + space.patterns[end + 2],
        part + 2 * PATTERNS + pair_pattern(space, node, origin, target),
    )


@compiled(void, WORKSPACE, NODE)
def rank_by_policy(space: Workspace, node: Node) -> None:
    """Ranks the listed moves, in the units of a score."""
    describe(space, node)
    for index in range(node.count):
        move, appeal = node.moves[index] & MOVE_MASK, float32(0)
        for term in policy_terms(space, node, move):
            appeal += peek_float(space.policy, term)
        node.moves[index] = int(appeal * float32(SCORE_UNIT)) << MOVE_BITS | move
