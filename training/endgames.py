"""Teaches the endgame policy, by walking down proofs and counting the nodes that each move would cost."""

import numpy as np
from numpy.typing import NDArray

from nolipan.tusks import Position
from nolipan.tusks.board import MAX_POINTS, Board
from nolipan.tusks.engine.compiled.bits import size
from nolipan.tusks.engine.compiled.endgame import prove_endgame, rank_endgame, spread_out
from nolipan.tusks.engine.compiled.endgame_policy import HEIGHT, RANK_UNIT, describe_endgame, endgame_terms
from nolipan.tusks.engine.compiled.endgame_rules import Endgame, as_endgame, may_get, origins, played, turned
from nolipan.tusks.engine.compiled.loading import Thread, Weights, new_table
from nolipan.tusks.engine.compiled.moves import list_moves, must_stop, next_best, play
from nolipan.tusks.engine.compiled.network import rank_by_policy
from nolipan.tusks.engine.compiled.workspace import Node, Workspace, child_of
from nolipan.tusks.engine.layout import LANES, MAX_MOVES, MOVE_BITS, UNLIMITED
from training.compiling import native
from training.selfplay import SALT_STEP

Floats = NDArray[np.float64]
Policy = tuple[NDArray[np.int16], Floats]  # the weights as the engine reads them, and before rounding

_RATE = 0.1
_SHARPNESS = 3  # a move that costs twice the cheapest deserves an eighth of its share
_PATIENCE = 3  # times the cheapest proof, after which a move counts as failed
_COST_POWER = 0.3  # a choice matters more where proofs are dear


def teach_endgames(boards: list[Board], weights: Weights, walks: int, seed: int) -> None:
    """Changes `weights.endgame` in place."""
    source = np.random.default_rng(seed)
    threads = [Thread(board, new_table(0), weights) for board in boards]
    starts, policy = [], (weights.endgame, weights.endgame.astype(np.float64))
    for board, thread in zip(boards, threads, strict=True):
        thread.set_up(Position.start(board))
        starts.append(thread.space["heights"].copy())
    for walk in range(walks):
        thread = threads[walk % len(threads)]
        thread.space["heights"] = starts[walk % len(threads)]
        dice, rate = source.random(2 * MAX_POINTS), _RATE * (1 - walk / walks)
        _walk(thread.space, thread.root, policy, dice, rate)


@native
def _walk(space: Workspace, node: Node, policy: Policy, dice: Floats, rate: float) -> None:
    # As in a proof, from some point on one side plays well and the other plays everything.
    careful_from, careful, roll = LANES + dice[0] * 12, dice[1] < 0.5, 3
    space.node_limit = UNLIMITED
    while size(node.stacks) > LANES and node.worst < node.best:
        list_moves(space, node)
        move = node.moves[int(dice[roll] * node.count)]
        if careful and size(node.stacks) < careful_from:
            rank_by_policy(space, node)
            move = next_best(node, 0)
        node, roll = play(space, node, move), roll + 1
        careful = careful == node.again
    need = int(dice[2] < 0.5)
    if not node.worst < need <= node.best:
        return
    game, costs = as_endgame(space, node), np.zeros(MAX_MOVES)
    succeeds = prove_endgame(space, node, game, need, careful)
    while True:
        _measure(space, node, game, need, succeeds, costs)
        if succeeds:
            chosen = int(np.argmin(costs[: node.count]))
            _learn(space, node, game, policy, costs, rate * (costs[chosen] / 10) ** _COST_POWER)
        else:
            totals = np.cumsum(costs[: node.count])
            chosen = int(np.searchsorted(totals, dice[roll] * totals[-1]))
        game, roll = _after(space, node, game, node.moves[chosen]), roll + 1
        if not may_get(space, turned(game), 1 - need) or not may_get(space, game, need):
            return
        if origins(turned(game)):
            game, need, succeeds = turned(game), 1 - need, not succeeds


@native
def _after(space: Workspace, node: Node, game: Endgame, move: int) -> Endgame:
    origin, target = move >> 6 & 63, move & 63
    return played(space, game, origin, target, int(node.lanes[HEIGHT, origin] + node.lanes[HEIGHT, target]))


@native
def _measure(space: Workspace, node: Node, game: Endgame, need: int, succeeds: bool, costs: Floats) -> None:
    """The nodes that it takes to show that each move succeeds, or that each fails."""
    spread_out(node, game)
    rank_endgame(space, node, game)
    most = UNLIMITED >> 1
    for tried in range(node.count):
        move, before = next_best(node, tried), space.nodes
        space.node_limit = before + most
        _forget(space)
        child = _after(space, node, game, move)
        gets = not may_get(space, turned(child), 1 - need)
        if not gets and may_get(space, child, need):
            if origins(turned(child)):
                gets = not prove_endgame(space, child_of(node), turned(child), 1 - need, not succeeds)
            else:
                gets = prove_endgame(space, child_of(node), child, need, succeeds)
        shown = gets == succeeds and not must_stop(space)
        costs[tried] = space.nodes - before if shown else np.inf
        if shown and succeeds:
            most = min(most, _PATIENCE * (space.nodes - before) + 2)


@native
def _forget(space: Workspace) -> None:
    """Empties the endgames' cache, in effect, so that a cost does not depend on what was proved before."""
    for side in range(2):
        space.settled_keys[side] += SALT_STEP


@native
def _learn(space: Workspace, node: Node, game: Endgame, policy: Policy, costs: Floats, rate: float) -> None:
    rounded, exact = policy
    describe_endgame(space, game)
    shares = np.exp((node.moves[: node.count] >> MOVE_BITS) / RANK_UNIT)
    deserts = costs[: node.count] ** -_SHARPNESS
    steps = rate * (deserts / deserts.sum() - shares / shares.sum())
    for index in range(node.count):
        move = node.moves[index]
        for term in endgame_terms(space, node, game, move >> 6 & 63, move & 63):
            exact[term] += steps[index] * RANK_UNIT
            rounded[term] = round(exact[term])
