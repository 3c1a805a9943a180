"""The rules again, compiled. Each move also sets aside the stacks that it leaves dead."""

from numba import int64, void

from nolipan.tusks.engine.compiled.bits import NONE, Points, first, has, only, rest
from nolipan.tusks.engine.compiled.bounds import set_bounds
from nolipan.tusks.engine.compiled.jit import call, compiled, inlined
from nolipan.tusks.engine.compiled.workspace import NODE, WORKSPACE, Node, Workspace, child_of
from nolipan.tusks.engine.layout import MINE, MOVE_MASK, NEUTRAL, THEIRS


@inlined
def landings(space: Workspace, node: Node, point: int) -> Points:
    return space.reach[space.heights[point], point] & node.stacks


@inlined
def must_stop(space: Workspace) -> bool:
    if space.nodes < space.node_limit:
        return False
    if space.poll:
        call(space.poll)
    return bool(space.nodes >= space.node_limit)


@inlined
def need_after(child: Node, need: int) -> int:
    """What the child's mover must get for the move to succeed, or to fail if the mover has changed."""
    return need if child.again else 1 - need


@inlined
def _survey_colour(space: Workspace, node: Node, colour: int, candidates: Points) -> None:
    movers = hits = NONE
    while candidates:
        point = first(candidates)
        targets = landings(space, node, point)
        hits |= targets
        movers |= only(point) if targets else NONE
        candidates = rest(candidates)
    # A piece that lands makes the stack taller, and may then go any distance that the stack might grow to.
    reached = unexplored = hits
    while unexplored:
        point = first(unexplored)
        further = space.beyond[space.heights[point], point] & node.stacks & ~reached
        reached |= further
        unexplored = rest(unexplored) | further
    node.movers[colour], node.hits[colour], node.range[colour] = movers, hits, reached


@inlined
def _bury(space: Workspace, node: Node, dead: Points) -> None:
    node.stacks &= ~dead
    while dead:
        point = first(dead)
        height, side = int64(space.heights[point]), has(node.live[THEIRS], point)
        node.live_elephants -= height
        if height >= space.herd and not has(node.live[NEUTRAL], point):
            node.dead[side] |= only(point)
            node.lead += 1 - 2 * side
            node.tallest[side] = max(node.tallest[side], height)
        dead = rest(dead)
    for colour in range(3):
        node.live[colour] &= node.stacks


@inlined
def _hand_over(node: Node) -> None:
    node.live[MINE], node.live[THEIRS] = node.live[THEIRS], node.live[MINE]
    node.dead[MINE], node.dead[THEIRS] = node.dead[THEIRS], node.dead[MINE]
    node.movers[MINE], node.movers[THEIRS] = node.movers[THEIRS], node.movers[MINE]
    node.hits[MINE], node.hits[THEIRS] = node.hits[THEIRS], node.hits[MINE]
    node.range[MINE], node.range[THEIRS] = node.range[THEIRS], node.range[MINE]
    node.tallest[MINE], node.tallest[THEIRS] = node.tallest[THEIRS], node.tallest[MINE]
    node.lead = -node.lead


@inlined
def settle(space: Workspace, node: Node) -> None:
    """Completes a node whose stacks have been surveyed."""
    in_play = NONE
    for colour in range(3):
        in_play |= node.movers[colour] | node.range[colour]
    if node.stacks != in_play:
        _bury(space, node, node.stacks & ~in_play)
    node.again = not node.movers[MINE] | node.movers[NEUTRAL]
    if node.again:
        _hand_over(node)
    set_bounds(space, node)


@compiled(void, WORKSPACE, NODE)
def survey(space: Workspace, node: Node) -> None:
    """Completes a node whose `movers` hold at least every stack that can move."""
    for colour in range(3):
        _survey_colour(space, node, colour, node.movers[colour])
    stacks, frozen = node.stacks, NONE
    while stacks:
        point = first(stacks)
        frozen |= NONE if space.beyond[space.heights[point] - 1, point] & node.stacks else only(point)
        stacks = rest(stacks)
    node.frozen = frozen
    settle(space, node)


@inlined
def moved(space: Workspace, node: Node, move: int) -> Node:
    """The node after a move, not yet surveyed."""
    origin, target = move >> 6 & 63, move & 63
    # The origin keeps its height: nothing reads an empty point's, and `take_back` needs it.
    space.heights[target] += space.heights[origin]
    space.nodes += 1
    child, others = child_of(node), ~(only(origin) | only(target))
    for colour in range(3):
        arrived = only(target) if has(node.live[colour], origin) else NONE
        seen_as = NEUTRAL if colour == NEUTRAL else 1 - colour
        child.live[seen_as] = node.live[colour] & others | arrived
        child.movers[seen_as] = node.movers[colour] & others | arrived
    for side in range(2):
        child.dead[1 - side], child.tallest[1 - side] = node.dead[side], node.tallest[side]
    child.stacks = node.stacks ^ only(origin)
    child.herds = node.herds | (only(target) if space.heights[target] >= space.herd else NONE)
    child.lead, child.live_elephants = -node.lead, node.live_elephants
    return child


@compiled(NODE, WORKSPACE, NODE, int64)
def play(space: Workspace, node: Node, move: int) -> Node:
    """The node after a move. Call `take_back` before going on with this one."""
    child = moved(space, node, move)
    survey(space, child)
    return child


@inlined
def take_back(space: Workspace, move: int) -> None:
    space.heights[move & 63] -= space.heights[move >> 6 & 63]


@compiled(void, WORKSPACE, NODE)
def list_moves(space: Workspace, node: Node) -> None:
    count, origins = 0, node.movers[MINE] | node.movers[NEUTRAL]
    while origins:
        targets = landings(space, node, first(origins))
        while targets:
            node.moves[count] = first(origins) << 6 | first(targets)
            count += 1
            targets = rest(targets)
        origins = rest(origins)
    node.count = count


@inlined
def next_best(node: Node, tried: int) -> int:
    """Brings the move with the highest rank to the front of those not yet tried, and returns it."""
    best = node.moves[tried]
    for index in range(tried + 1, node.count):
        other = node.moves[index]
        node.moves[index], best = min(other, best), max(other, best)
    node.moves[tried] = best
    return int(best & MOVE_MASK)


@compiled(int64, WORKSPACE, NODE, int64)
def count_sequences(space: Workspace, node: Node, depth: int) -> int:
    list_moves(space, node)
    if depth == 1 or must_stop(space):
        return int(node.count)
    total = 0
    for index in range(node.count):
        total += count_sequences(space, play(space, node, node.moves[index]), depth - 1)
        take_back(space, node.moves[index])
    return total
