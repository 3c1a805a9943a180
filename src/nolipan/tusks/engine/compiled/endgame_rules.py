"""The rules for positions with few live stacks, where most of any proof's nodes are.

The stacks are renumbered so that each has a lane, and then a few vector operations survey them all.
"""

from typing import NamedTuple

from numba import boolean, int64, types, uint64

from nolipan.tusks.engine.compiled.bits import NONE, Points, first, has, only, rest, size
from nolipan.tusks.engine.compiled.jit import compiled, inlined
from nolipan.tusks.engine.compiled.lanes import LANES_TYPE, Lanes, among, largest, load, total, where
from nolipan.tusks.engine.compiled.workspace import NODE, WORKSPACE, Node, Workspace, distances_of
from nolipan.tusks.engine.layout import DRAWN, HEIGHTS, LANES, MINE, NEUTRAL, THEIRS


class Endgame(NamedTuple):
    """A position as one player sees it. A stack that has died in it keeps its lane and its colour."""

    heights: Lanes
    targets: Lanes  # what each stack reaches now
    outlets: Lanes  # and what lies at least that far from it
    attackers: Lanes  # the stacks that reach each one now
    stalkers: Lanes  # and those that would if they grew
    mine: Points
    theirs: Points
    neutral: Points
    herds: Points
    live: Points
    movers: Points
    frozen: Points
    my_range: Points  # at least every stack that my pieces and the neutral ones could ever cover
    their_range: Points
    side: int  # 0 for the player who was to move when the endgame began


ENDGAME = types.NamedTuple([*[LANES_TYPE] * 5, *[uint64] * 9, int64], Endgame)  # type: ignore[no-untyped-call]
_Rows = tuple[Lanes, Lanes, Lanes, Lanes, Lanes]


@inlined
def _replaced(lanes: Lanes, chosen: Lanes, value: Lanes) -> Lanes:
    return lanes ^ (lanes ^ value) & chosen


@inlined
def _grown(space: Workspace, rows: _Rows, lane: int, height: int) -> _Rows:
    """The first five parts of an endgame, once a stack has a new height."""
    heights, targets, outlets, attackers, stalkers = rows
    bit, distances = only(lane), load(distances_of(space), lane)
    exact, further = space.lane_reach[height, lane, 0], space.lane_reach[height, lane, 1]
    return (
        _replaced(heights, among(bit), height),
        _replaced(targets, among(bit), exact),
        _replaced(outlets, among(bit), exact | further),
        _replaced(attackers, bit, distances == height),
        _replaced(stalkers, bit, distances > height),
    )


@inlined
def _surveyed(
    rows: _Rows, colours: tuple[Points, Points, Points], herds: Points, live: Points, side: int
) -> Endgame:
    heights, targets, outlets, attackers, stalkers = rows
    mine, theirs, neutral = colours
    movers, frozen = where(targets & live) & live, ~where(outlets & live)
    # Tracing which colour could get to each stalker would save only one node in a hundred.
    stalked = where(stalkers & live)
    my_hits = where(attackers & ((mine | neutral) & live)) & live
    their_hits = where(attackers & ((theirs | neutral) & live)) & live
    my_range = my_hits | stalked & live & -uint64(my_hits != NONE)
    their_range = their_hits | stalked & live & -uint64(their_hits != NONE)
    live = movers | my_range | their_range
    return Endgame(
        *(heights, targets, outlets, attackers, stalkers),
        *(mine, theirs, neutral, herds, live, movers, frozen, my_range, their_range, side),
    )


@inlined
def played(space: Workspace, game: Endgame, origin: int, target: int, height: int) -> Endgame:
    """The endgame after a move that makes a stack of this height, still as its mover sees it."""
    space.nodes += 1
    others, carried = ~(only(origin) | only(target)), uint64(has(game.neutral, origin)) << uint64(target)
    colours = (
        game.mine & others | only(target) ^ carried,
        game.theirs & others,
        game.neutral & others | carried,
    )
    herds = game.herds | uint64(height >= space.herd) << uint64(target)
    return _surveyed(
        _grown(space, game[:5], target, height), colours, herds, game.live ^ only(origin), game.side
    )


@inlined
def turned(game: Endgame) -> Endgame:
    """The same position as the other player sees it."""
    return Endgame(
        *(game.heights, game.targets, game.outlets, game.attackers, game.stalkers),
        *(game.theirs, game.mine, game.neutral, game.herds, game.live, game.movers, game.frozen),
        *(game.their_range, game.my_range, game.side ^ 1),
    )


@inlined
def origins(game: Endgame) -> Points:
    return game.movers & ~game.theirs


@compiled(boolean, WORKSPACE, LANES_TYPE, uint64, uint64, int64, int64, internal=True)
def _wins_the_tie(
    space: Workspace, heights: Lanes, mine: Points, theirs: Points, side: int, need: int
) -> bool:
    """Whether a finished game in which the tallest stack wins gives at least `need`."""
    for height in range(max(largest(heights), space.settled_tallest[side]), 0, -1):
        these = where(heights == height)
        lead = size(these & mine) + int64(space.settled_heights[side, height])
        lead -= size(these & theirs) + int64(space.settled_heights[side ^ 1, height])
        if lead:
            return bool(lead > 0)
    return need == DRAWN


@inlined
def may_get(space: Workspace, game: Endgame, need: int) -> bool:
    """False only if the player cannot get `need`, by the reasoning in `bounds`. It is exact at the end."""
    movers, lasting = game.movers & game.mine, game.herds & game.theirs & (game.frozen | ~game.live)
    if not space.tallest_wins:
        taken = min(size(lasting & game.my_range), size(origins(game)))
        lead = (
            space.settled_lead[game.side & 1] + size(game.herds & game.mine | movers) - size(lasting) + taken
        )
        if lead:
            return bool(lead > 0)
    heights = game.heights
    ceiling = max(space.settled_tallest[game.side & 1], largest(heights & among(game.herds & game.mine)))
    if movers:
        loose = total(heights & among(game.live & ~game.frozen))
        ceiling = max(ceiling, loose + largest(heights & among(game.frozen & game.my_range)))
    floor = max(space.settled_tallest[~game.side & 1], largest(heights & among(lasting & ~game.my_range)))
    if ceiling != floor or not space.tallest_wins:
        return bool(ceiling - floor >= need)
    return bool(game.live) or _wins_the_tie(space, heights, game.mine, game.theirs, game.side, need)


@inlined
def _note_the_dead(space: Workspace, node: Node) -> None:
    for side in range(2):
        space.settled_lead[side], space.settled_tallest[side] = node.lead * (1 - 2 * side), node.tallest[side]
        space.settled_keys[side] = space.salt
        for height in range(HEIGHTS):
            space.settled_heights[side, height] = 0
    for owner in range(2):
        stacks = node.dead[owner]
        while stacks:
            height = space.heights[first(stacks)]
            space.settled_heights[owner, height] += 1
            for side in range(2):
                space.settled_keys[side] += space.dead_keys[height, owner ^ side, 0]
            stacks = rest(stacks)


@compiled(ENDGAME, WORKSPACE, NODE, internal=True)
def as_endgame(space: Workspace, node: Node) -> Endgame:
    """The position of a node with at most `LANES` live stacks. The workspace holds one endgame at a time."""
    _note_the_dead(space, node)
    count, stacks = size(node.stacks), node.stacks
    mine = theirs = neutral = herds = NONE
    for lane in range(count):
        space.lane_points[lane] = point = first(stacks)
        mine |= uint64(has(node.live[MINE], point)) << uint64(lane)
        theirs |= uint64(has(node.live[THEIRS], point)) << uint64(lane)
        neutral |= uint64(has(node.live[NEUTRAL], point)) << uint64(lane)
        herds |= uint64(has(node.herds, point)) << uint64(lane)
        stacks = rest(stacks)
    empty = among(NONE)
    rows = empty, empty, empty, empty, empty
    for lane in range(count):
        point = space.lane_points[lane]
        for other in range(LANES):
            space.lane_distances[lane, other] = space.distances[point, space.lane_points[other]]
    for lane in range(count):
        distances = load(distances_of(space), lane)
        for height in range(1, space.longest + 1):
            space.lane_reach[height, lane, 0] = where(distances == height)
            space.lane_reach[height, lane, 1] = where(distances > height)
    for lane in range(count):
        rows = _grown(space, rows, lane, int64(space.heights[space.lane_points[lane]]))
    return _surveyed(rows, (mine, theirs, neutral), herds, mine | theirs | neutral, 0)
