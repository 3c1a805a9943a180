"""A guess at who stands better, for positions where the search stops short of the end."""

from numba import int64, uint64

from nolipan.tusks.engine.bits import first, only, rest, size
from nolipan.tusks.engine.moves import occupied, reach
from nolipan.tusks.engine.workspace import NEUTRAL, Points, Workspace, inlined

# A stack that can move is a turn in hand, and whoever moves last takes the last herds.
_MOBILE_STACK = 14
_EACH_MOVE = 2
_SAFE_HERD = 44
_THREATENED_HERD = 6
_HERD_IN_REACH = 14


@inlined
def _targets(space: Workspace, origins: Points, stacks: Points) -> tuple[Points, int]:
    """The stacks that `origins` can land on, and what that freedom is worth."""
    targets, worth = uint64(0), 0
    while origins:
        landings = reach(space, first(origins)) & stacks
        targets |= landings
        worth += _MOBILE_STACK + _EACH_MOVE * size(landings) if landings else 0
        origins = rest(origins)
    return targets, worth


@inlined
def _holdings(space: Workspace, stacks: Points, threatened: Points, their_turn: bool) -> int:
    worth = 0
    while stacks:
        point = first(stacks)
        height = int64(space.heights[point])
        if space.tallest_wins:
            prize = height * height
            worth += (-prize // 2 if their_turn else prize // 2) if threatened & only(point) else 2 * prize
        elif not threatened & only(point):
            worth += _SAFE_HERD + height if height >= space.herd else 0
        elif height >= space.herd - 1:
            worth += -_HERD_IN_REACH if their_turn else _THREATENED_HERD
        stacks = rest(stacks)
    return worth


@inlined
def evaluate(space: Workspace, side: int) -> int:
    """How good the position looks for `side`, who is to move."""
    stacks, ours, theirs = occupied(space), space.tops[side], space.tops[1 - side]
    our_targets, our_freedom = _targets(space, ours, stacks)
    their_targets, their_freedom = _targets(space, theirs, stacks)
    neutral_targets, _ = _targets(space, space.tops[NEUTRAL], stacks)
    return (
        our_freedom
        - their_freedom
        + _holdings(space, ours, their_targets | neutral_targets, False)
        - _holdings(space, theirs, our_targets | neutral_targets, True)
    )
