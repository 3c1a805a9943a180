"""The rules again, compiled. A move is `origin << 6 | target`."""

from numba import int64

from nolipan.tusks.engine.bits import first, only, rest
from nolipan.tusks.engine.workspace import (
    BLUE,
    NEUTRAL,
    WORKSPACE,
    YELLOW,
    Points,
    Workspace,
    entry_point,
    inlined,
)


@inlined
def occupied(space: Workspace) -> Points:
    return space.tops[YELLOW] | space.tops[BLUE] | space.tops[NEUTRAL]


@inlined
def reach(space: Workspace, point: int) -> Points:
    return space.reach[point & 63, space.heights[point & 63]]


@inlined
def _owner(space: Workspace, point: int) -> int:
    return (
        BLUE if space.tops[BLUE] & only(point) else NEUTRAL if space.tops[NEUTRAL] & only(point) else YELLOW
    )


@inlined
def list_moves(space: Workspace, side: int, ply: int) -> int:
    """Write the side's moves to `space.moves[ply]`, and count them."""
    count = 0
    stacks = occupied(space)
    origins = space.tops[side] | space.tops[NEUTRAL]
    while origins:
        origin = first(origins)
        targets = reach(space, origin) & stacks
        while targets:
            space.moves[ply, count] = origin << 6 | first(targets)
            count += 1
            targets = rest(targets)
        origins = rest(origins)
    return count


@inlined
def make(space: Workspace, move: int) -> int:
    """Play a move, and return the colour that it covered, for `unmake`."""
    origin, target = move >> 6 & 63, move & 63
    mover, covered = _owner(space, origin), _owner(space, target)
    _toggle(space, origin, target, mover, covered)
    # The origin keeps its height: nothing reads an empty point's, and `unmake` needs it.
    space.heights[target] += space.heights[origin]
    return covered


@inlined
def unmake(space: Workspace, move: int, covered: int) -> None:
    origin, target = move >> 6 & 63, move & 63
    space.heights[target] -= space.heights[origin]
    _toggle(space, origin, target, _owner(space, target), covered)


@inlined
def _toggle(space: Workspace, origin: int, target: int, mover: int, covered: int) -> None:
    upper, lower = space.heights[origin], space.heights[target]
    keys = space.stack_keys
    space.key ^= (
        keys[origin, upper, mover] ^ keys[target, lower, covered] ^ keys[target, upper + lower, mover]
    )
    space.tops[covered] ^= only(target)
    space.tops[mover] ^= only(origin) | only(target)


@inlined
def final_result(space: Workspace, side: int) -> int:
    """+1, 0 or -1 for `side`, if the game ended here."""
    if not space.tallest_wins:
        lead = _herd_score(space, side) - _herd_score(space, 1 - side)
    else:
        ours, theirs, lead = space.tops[side], space.tops[1 - side], 0
        while ours and theirs and lead == 0:
            our_tallest, their_tallest = _tallest(space, ours), _tallest(space, theirs)
            lead = int64(space.heights[our_tallest]) - int64(space.heights[their_tallest])
            ours, theirs = ours ^ only(our_tallest), theirs ^ only(their_tallest)
        if lead == 0:
            lead = 1 if ours else -1 if theirs else 0
    return 1 if lead > 0 else -1 if lead < 0 else 0


@inlined
def _herd_score(space: Workspace, side: int) -> int:
    herds = largest = 0
    stacks = space.tops[side]
    while stacks:
        height = int64(space.heights[first(stacks)])
        if height >= space.herd:
            herds += 1
            largest = max(largest, height)
        stacks = rest(stacks)
    return herds * 128 + largest


@inlined
def _tallest(space: Workspace, stacks: Points) -> int:
    tallest = first(stacks)
    while stacks:
        if space.heights[first(stacks)] > space.heights[tallest]:
            tallest = first(stacks)
        stacks = rest(stacks)
    return tallest


@entry_point(int64, WORKSPACE, int64, int64, int64)
def count_sequences(space: Workspace, side: int, depth: int, ply: int) -> int:
    count = list_moves(space, side, ply)
    if count == 0:
        side = 1 - side
        count = list_moves(space, side, ply)
    if depth == 1 or space.stop:
        return count
    total = 0
    for index in range(count):
        move = space.moves[ply, index]
        covered = make(space, move)
        total += count_sequences(space, 1 - side, depth - 1, ply + 1)
        unmake(space, move, covered)
    return total
