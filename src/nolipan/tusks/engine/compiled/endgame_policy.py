"""Which move of an endgame to try first: a sum of weights, taught to find the proof of fewest nodes.

Changing a pattern takes new weights: see `training`.
"""

from numba import int64

from nolipan.tusks.engine.compiled.bits import size
from nolipan.tusks.engine.compiled.endgame_rules import Endgame
from nolipan.tusks.engine.compiled.jit import inlined, peek_short
from nolipan.tusks.engine.compiled.lanes import Lanes, among, at_most, everywhere, sizes, store
from nolipan.tusks.engine.compiled.workspace import Node, Workspace, patterns_of

HEIGHT, TARGETS = range(2)  # the rows of a node's lanes
_GRADES = 5
_KINDS = 3 * _GRADES
_FAMILY = _KINDS * 256
_PAIRS = _KINDS * 128  # for each kind of mover
_PART = 4 * _FAMILY + 2 * _GRADES * _PAIRS
_FEW_STACKS = 11  # up to which the second part of the weights applies
ENDGAME_WEIGHTS = 2 * _PART
RANK_UNIT = 256  # the weights are whole numbers of these parts


@inlined
def _count(sets: Lanes) -> Lanes:
    return at_most(sizes(sets), 3)


@inlined
def describe_endgame(space: Workspace, game: Endgame) -> None:
    """Fills `space.lane_patterns`."""
    targets, attackers, theirs = game.targets & game.live, game.attackers, among(game.theirs)
    my_movers, their_movers = game.movers & game.mine, game.movers & game.theirs
    # Whatever a herd's size, the least herd has the grade of four.
    grown = game.heights + (0 if space.tallest_wins else 4 - space.herd)
    kinds = (theirs & _GRADES) + (among(game.neutral) & 2 * _GRADES)
    kinds = (kinds + (at_most(grown - 1, 3) & (grown > 0)) - (grown > 5)) * 128
    friends, enemies = _count(attackers & my_movers), _count(attackers & their_movers)
    contact = friends * 64 + enemies * 16 + _count(targets & game.theirs) * 4 + _count(targets & ~game.theirs)
    # A mover with one target is stranded when that target leaves.
    dependants = attackers & everywhere(targets & targets - 1 == 0)
    hunts = (theirs & ((targets & my_movers) != 0)) | ((theirs == 0) & ((targets & their_movers) != 0))
    prizes = (
        _count(dependants & their_movers) * 64
        + (((dependants & my_movers) != 0) & 32)
        + (((game.stalkers & game.live) != 0) & 16)
        + (((attackers & (game.movers & game.neutral)) != 0) & 8)
        + (among(game.frozen) & 4)
        + (((targets & everywhere(grown > 2)) != 0) & 2)
        + (hunts & 1)
    )
    store(patterns_of(space), 0, kinds * 2 + contact)
    store(patterns_of(space), 1, kinds * 2 + prizes + _FAMILY)
    store(
        patterns_of(space),
        2,
        kinds + (among(game.movers) & 64) + ((enemies != 0) & 32) + at_most(friends, 2) * 8,
    )
    # A mover is never theirs, so a neutral one takes those places.
    store(patterns_of(space), 3, (kinds - (among(game.neutral) & _GRADES * 128)) * _KINDS)


@inlined
def endgame_terms(
    space: Workspace, node: Node, game: Endgame, origin: int, target: int
) -> tuple[int, int, int, int, int]:
    """Where a move's weights are, for an endgame that has just been described."""
    part, patterns = _PART * (size(game.live) <= _FEW_STACKS), space.lane_patterns
    height = int64(node.lanes[HEIGHT, origin]) + int64(node.lanes[HEIGHT, target])
    onward, further = space.lane_reach[height, target, 0], space.lane_reach[height, target, 1]
    outlook = (
        4 * (further & game.live != 0)
        + 2 * (onward & game.movers & game.theirs != 0)
        + (onward & game.live != 0)
    )
    return (
        part + int64(patterns[0, origin]),
        part + int64(patterns[1, origin]),
        part + 2 * _FAMILY + int64(patterns[0, target]),
        part + 2 * _FAMILY + int64(patterns[1, target]),
        part + 4 * _FAMILY + int64(patterns[3, origin]) + int64(patterns[2, target]) + outlook,
    )


@inlined
def appeal(space: Workspace, node: Node, game: Endgame, origin: int, target: int) -> int:
    summed = 0
    for term in endgame_terms(space, node, game, origin, target):
        summed += peek_short(space.endgame_policy, term)
    return summed
