"""Proofs of endgames, with a small cache of their own, since the table is too far from the processor."""

from numba import boolean, int64, uint64

from nolipan.tusks.board import MAX_POINTS
from nolipan.tusks.engine.compiled.bits import NONE, Points, first, only, rest, size
from nolipan.tusks.engine.compiled.endgame_policy import HEIGHT, TARGETS, appeal, describe_endgame
from nolipan.tusks.engine.compiled.endgame_rules import ENDGAME, Endgame, may_get, origins, played, turned
from nolipan.tusks.engine.compiled.jit import Word, compiled, inlined, peek
from nolipan.tusks.engine.compiled.lanes import among, load, store, total
from nolipan.tusks.engine.compiled.moves import must_stop
from nolipan.tusks.engine.compiled.workspace import (
    NODE,
    WORKSPACE,
    Node,
    Workspace,
    child_of,
    keys_of,
    patterns_of,
    points_of,
    rows_of,
)
from nolipan.tusks.engine.layout import ENDGAME_CACHE_BITS, HEIGHTS, LANES, MOVE_BITS

_CACHED_FROM = 11  # live stacks
_DEAD_KEYS = HEIGHTS * MAX_POINTS * 6  # they follow the stacks' keys in the workspace
_NEED_KEY = 0x1E3779B97F4A7C15
_LOWEST = -(1 << 62)


@inlined
def _identify(space: Workspace, game: Endgame, need: int) -> tuple[int, Word]:
    """The place in the cache, and an independent hash of 63 bits. Neither depends on the lanes' order."""
    # Whose stack it is does not matter once it can neither move nor count.
    telling = game.movers | game.herds
    colours = (among(game.theirs & telling) & 2) + (among(game.neutral & telling) & 4)
    live = (game.heights * (MAX_POINTS * 6) + load(points_of(space), 0) * 6 + colours) & among(game.live)
    dead = (game.heights * 8 + colours + _DEAD_KEYS) & among(
        game.herds & (game.mine | game.theirs) & ~game.live
    )
    store(patterns_of(space), 0, live | dead)
    check = space.settled_keys[game.side & 1] + uint64(need * _NEED_KEY)
    for lane in range(LANES):
        check += peek(keys_of(space), int64(space.lane_patterns[0, lane]))
    return total(live * (live * 0x2E3D + 0x6A09) * (live + 0x3B1F)) >> 16 - ENDGAME_CACHE_BITS, check & ~only(
        0
    )


@inlined
def spread_out(node: Node, game: Endgame) -> None:
    store(rows_of(node), HEIGHT, game.heights)
    store(rows_of(node), TARGETS, game.targets & game.live)


@inlined
def next_move(node: Node, movers: Points, origin: int, targets: Points) -> tuple[Points, int, Points]:
    """Goes on to the next of `movers` if `targets` are used up. It has no branch to mispredict."""
    used_up, following = -int64(targets == NONE), first(movers | only(LANES)) & LANES - 1
    return (
        movers & (rest(movers) | uint64(~used_up)),
        (origin ^ (origin ^ following) & used_up) & LANES - 1,
        targets | uint64(node.lanes[TARGETS, following]) & uint64(used_up),
    )


@inlined
def rank_endgame(space: Workspace, node: Node, game: Endgame) -> int:
    """Lists the moves with their ranks, and returns the highest."""
    describe_endgame(space, game)
    movers, origin, targets, count, best = origins(game), 0, NONE, NONE, _LOWEST
    while True:
        movers, origin, targets = next_move(node, movers, origin, targets)
        target = first(targets)
        node.moves[count] = ranked = (
            appeal(space, node, game, origin, target) << MOVE_BITS | origin << 6 | target
        )
        best, count, targets = max(best, ranked), count + only(0), rest(targets)
        if not movers | targets:
            node.count = count
            return best


@inlined
def _next_below(node: Node, last: int) -> int:
    best = _LOWEST
    for index in range(node.count):
        best = max(best, node.moves[index] if node.moves[index] < last else _LOWEST)
    return best


@compiled(boolean, WORKSPACE, NODE, ENDGAME, int64, boolean, internal=True)
def prove_endgame(space: Workspace, node: Node, game: Endgame, need: int, hopeful: bool) -> bool:
    """As `prove`, for a game that is not over. The moves of a `hopeful` mover are ranked.

    The node and those after it are only room to work in.
    """
    place, check = -1, NONE
    if size(game.live) >= _CACHED_FROM:
        place, check = _identify(space, game, need)
        if space.endgame_cache[place] & ~only(0) == check:
            return bool(space.endgame_cache[place] & only(0))
    spread_out(node, game)
    ranked = rank_endgame(space, node, game) if hopeful else 0
    movers, origin, targets, expected = origins(game), 0, NONE, hopeful
    while True:
        if hopeful:
            origin, target = ranked >> 6 & LANES - 1, ranked & LANES - 1
        else:
            movers, origin, targets = next_move(node, movers, origin, targets)
            target, targets = first(targets), rest(targets)
        height = int64(node.lanes[HEIGHT, origin]) + int64(node.lanes[HEIGHT, target])
        child = played(space, game, origin, target, height)
        reached = not may_get(space, turned(child), 1 - need)
        if not reached and may_get(space, child, need):
            again = not origins(turned(child))
            wanted, seen = need if again else 1 - need, child if again else turned(child)
            reached = prove_endgame(space, child_of(node), seen, wanted, expected == again) == again
        if reached:
            break
        if must_stop(space):
            return False
        if hopeful:
            ranked, expected = _next_below(node, ranked), False
        if ranked == _LOWEST or not movers | targets:
            break
    if place >= 0 and not must_stop(space):
        space.endgame_cache[place] = check | uint64(reached)
    return reached
