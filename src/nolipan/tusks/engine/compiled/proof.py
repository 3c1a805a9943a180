"""Exact search. Guesses order the moves and never cut one, so what it proves is true."""

from numba import boolean, int64, uint64

from nolipan.tusks.engine.compiled.bits import NONE, size
from nolipan.tusks.engine.compiled.costs import costs_in, estimate, rank_by_cost
from nolipan.tusks.engine.compiled.endgame import prove_endgame
from nolipan.tusks.engine.compiled.endgame_rules import as_endgame
from nolipan.tusks.engine.compiled.jit import compiled, inlined, peek, poke, prefetch
from nolipan.tusks.engine.compiled.moves import list_moves, must_stop, need_after, next_best, play, take_back
from nolipan.tusks.engine.compiled.network import rank_by_policy
from nolipan.tusks.engine.compiled.table import identify, look_up, remember
from nolipan.tusks.engine.compiled.workspace import NODE, WORKSPACE, Node, Workspace
from nolipan.tusks.engine.layout import DOUBLING, IMPOSSIBLE, LANES, MOVE_BITS, MOVE_MASK

BUSY_WORDS = 4096
_SHARED_FROM = 18  # stacks; below that, two threads on one position waste little
_LIKELY_MOVES = 6
_TRY_FIRST, _PUT_OFF = 1 << 40, -(1 << 40)
# Weighing every move pays only before a proof of about this cost: less where one move is to be chosen, and
# more where all will probably be needed.
_CHOICE_STACKS, _CHOICE_COST = 18, 11 * DOUBLING
_DEFENCE_STACKS, _DEFENCE_COST = 20, 17 * DOUBLING
_DETAIL = 1950  # a choice looks into what costs over 200 times the square root of the whole


@inlined
def _busy_index(node: Node) -> int:
    return int(int64(node.check & uint64(BUSY_WORDS - 1)))


@inlined
def _record(space: Workspace, node: Node, need: int, reached: bool, move: int, nodes_before: int) -> None:
    node.worst, node.best = (need, node.best) if reached else (node.worst, need - 1)
    remember(space, node, move, space.nodes - nodes_before, 0)


@inlined
def _prove_small(space: Workspace, node: Node, need: int) -> bool:
    nodes_before, game = space.nodes, as_endgame(space, node)
    look_up(space, node)
    if not node.worst < need <= node.best:
        return bool(node.worst >= need)
    reached = prove_endgame(space, node, game, need, node.hopeful)
    if not must_stop(space):
        _record(space, node, need, reached, 0, nodes_before)
    return reached


@inlined
def _rank(space: Workspace, node: Node, need: int) -> bool:
    """Ranks the listed moves by what their proofs will cost, or else by the policy. Tells which."""
    if size(node.stacks) >= (_CHOICE_STACKS if node.hopeful else _DEFENCE_STACKS):
        success, failure = estimate(space, node, need)
        cost, choosing = min(success, failure), node.hopeful or success < failure
        if cost > (_CHOICE_COST if choosing else _DEFENCE_COST):
            rank_by_cost(space, node, need, _DETAIL + cost // 2 if choosing else IMPOSSIBLE)
            return True
    if node.hopeful or size(node.stacks) > _CHOICE_STACKS:  # a small lost position needs all its moves anyway
        rank_by_policy(space, node)
    return False


@compiled(boolean, WORKSPACE, NODE, int64, boolean)
def prove(space: Workspace, node: Node, need: int, is_root: bool) -> bool:
    """Whether the mover can get at least `need`, WON or DRAWN; meaningless once the search must stop.

    At the root, the caller has listed the moves to choose among, and one that succeeds is `node.choice`.
    """
    nodes_before, favourite = space.nodes, node.choice
    if not is_root:
        if not node.worst < need <= node.best:
            return bool(node.worst >= need)
        identify(space, node)
        # Memory is slow, so there is time to prepare the node while its bucket is on the way.
        prefetch(space.table, int64(node.slot))
        if size(node.stacks) <= LANES:
            return _prove_small(space, node, need)
        list_moves(space, node)
        favourite = look_up(space, node) & MOVE_MASK
        if not node.worst < need <= node.best:
            return bool(node.worst >= need)
    node.hopeful |= is_root
    weighed = _rank(space, node, need)
    if must_stop(space):
        return False
    for index in range(node.count if favourite and (is_root or not weighed) else 0):
        if node.moves[index] & MOVE_MASK == favourite:
            node.moves[index] += _TRY_FIRST << MOVE_BITS

    shared = space.busy != NONE and size(node.stacks) >= _SHARED_FROM
    together = _LIKELY_MOVES if node.hopeful else 1
    tried = winner = 0
    while tried < node.count and not winner:
        move, node.tried = next_best(node, tried), tried
        child = play(space, node, move)
        success, failure = costs_in(node.moves[tried])
        child.hopeful = (success < failure if weighed else node.hopeful and tried == 0) == child.again
        if shared:
            # Leave for last a move that another thread is on, unless it is likely to be the last one needed.
            identify(space, child)
            fresh = node.moves[tried] >> MOVE_BITS != _PUT_OFF
            if tried >= together and fresh and peek(space.busy, _busy_index(child)) == child.check:
                node.moves[tried] = _PUT_OFF << MOVE_BITS | move
                take_back(space, move)
                continue
            poke(space.busy, _busy_index(child), child.check)
        succeeds = prove(space, child, need_after(child, need), boolean(False)) == child.again
        if shared:
            poke(space.busy, _busy_index(child), NONE)
        take_back(space, move)
        if must_stop(space):
            return False
        if succeeds:
            winner = move
        elif shared and not is_root and look_up(space, node) and not node.worst < need <= node.best:
            return bool(node.worst >= need)
        tried += 1

    node.choice = winner or favourite
    if not is_root:
        _record(space, node, need, winner != 0, node.choice, nodes_before)
    return winner != 0
