"""Teaches the network of costs, by walking down proofs.

An endgame is proved, and so gives a true result and cost. A larger position learns from what the network says
of its moves, corrected by what turned up further down the walk.
"""

import math

import numpy as np
from numpy.typing import NDArray

from nolipan.tusks import Position
from nolipan.tusks.board import MAX_POINTS, Board
from nolipan.tusks.engine.compiled.bits import size
from nolipan.tusks.engine.compiled.costs import (
    FAILURE,
    ODDS,
    SUCCESS,
    describe_contest,
    predict,
    usual_doublings,
    with_doubt,
)
from nolipan.tusks.engine.compiled.endgame import prove_endgame
from nolipan.tusks.engine.compiled.endgame_rules import as_endgame
from nolipan.tusks.engine.compiled.loading import Thread, Weights, new_table
from nolipan.tusks.engine.compiled.moves import list_moves, need_after, play, take_back
from nolipan.tusks.engine.compiled.network import first_layer, output, second_layer
from nolipan.tusks.engine.compiled.workspace import Node, Workspace
from nolipan.tusks.engine.layout import DOUBLING, LANES, MAX_MOVES
from training.compiling import native
from training.layers import descend
from training.selfplay import SALT_STEP, Samples

Floats = NDArray[np.float64]
Label = tuple[float, float, float]  # the chance of success, then the doublings that success and failure cost

_SAMPLE = np.dtype(
    [("label", np.float32, 3), ("usual", np.float32), ("count", np.uint16), ("patterns", np.uint16, 119)]
)
_REMEMBERED, _ROUND, _REPLAYS = 1 << 19, 4096, 5  # samples
_RATE, _COST_SHARE, _DENSE_SHARE = 0.004, 0.3, 0.2
_MOST_OPENING_WHIMS = 9
_WHIMS, _SIDE_WALKS = 0.2, 0.3
_HINDSIGHT = 0.5
_ENTRY_NODES = 8  # as good as what it costs to begin an endgame
_STEP = 2**-9  # to which the weights are rounded, so that they compress
_RANK = 3  # the row of a move's rank, after those of its label


def teach_costs(boards: list[Board], weights: Weights, positions: int, seed: int) -> None:
    """Changes `weights.costs` in place."""
    source = np.random.default_rng(seed)
    threads = [Thread(board, new_table(0), weights) for board in boards]
    samples, count = np.zeros(min(positions, _REMEMBERED), _SAMPLE), np.zeros(1, np.int64)
    room, rounds = np.zeros((MAX_POINTS, _RANK + 1, MAX_MOVES)), 0
    while (before := int(count[0])) < positions:
        thread, rounds = threads[rounds % len(threads)], rounds + 1
        thread.set_up(Position.start(boards[(rounds - 1) % len(boards)]))
        _walks(thread.space, thread.root, samples, count, room, min(positions, before + _ROUND), source)
        picks = source.integers(min(count[0], len(samples)), size=_REPLAYS * (count[0] - before))
        _learn(thread.space, samples, picks, _RATE * (1 - before / positions))
    weights.costs[...] = np.round(weights.costs / _STEP) * _STEP


@native
def _walks(
    space: Workspace,
    start: Node,
    samples: Samples,
    count: NDArray[np.int64],
    room: Floats,
    until: int,
    source: np.random.Generator,
) -> None:
    heights = space.heights.copy()
    while count[0] < until:
        node, space.heights[:] = start, heights
        for _ in range(int(source.random() * _MOST_OPENING_WHIMS)):
            list_moves(space, node)
            node = play(space, node, node.moves[int(source.random() * node.count)])
        _walk(space, node, int(source.random() < 0.5), samples, count, room, 0.7 * source.random(), source)


@native
def _walk(
    space: Workspace,
    node: Node,
    need: int,
    samples: Samples,
    count: NDArray[np.int64],
    room: Floats,
    careless: float,
    source: np.random.Generator,
) -> Label:
    """Keeps samples of the node and of some below it. `careless` is the loser's chance of a random move."""
    if not node.worst < need <= node.best:
        return 1.0 if node.worst >= need else 0.0, 0.0, 0.0
    if size(node.stacks) <= LANES:
        label = _proved(space, node, need)
    else:
        chance, success, failure = _from_moves(space, node, need, room[0])
        chances, successes, failures, ranks = room[0, :, : node.count]
        best, safest = int(np.argmin(ranks)), int(np.argmax(chances))
        roll = source.random()
        chosen = best if chance > 0.5 else safest
        if roll < _WHIMS:
            chosen = _drawn(np.exp2((ranks[best] - ranks) / 2), source)
        elif chance <= 0.5 and roll < _WHIMS + careless:
            chosen = _drawn(np.exp2(failures / 2), source)
        # A proof also weighs the moves that it does not choose.
        rivals = np.exp2(ranks[best] - ranks) + 1e-9 if chance > 0.5 else np.ones(node.count)
        rivals[chosen] = 0
        aside = _drawn(rivals, source) if node.count > 1 and source.random() < _SIDE_WALKS else chosen
        for index in (aside, chosen):
            child = play(space, node, node.moves[index])
            later = _walk(space, child, need_after(child, need), samples, count, room[1:], careless, source)
            take_back(space, node.moves[index])
            if index == chosen:
                later = _as_move(later, child.again)
                if chances[index] > chances[safest] - 0.02:
                    chance = max(0.0, min(chance + _HINDSIGHT * (later[ODDS] - chances[index]), 1.0))
                if index == best:
                    success += _HINDSIGHT * later[ODDS] * (later[SUCCESS] - successes[index])
                break
        label = chance, success, failure
    describe_contest(space, node, need)
    sample, count[0] = samples[count[0] % len(samples)], count[0] + 1
    sample["label"][:], sample["usual"], sample["count"] = label, usual_doublings(node), space.pattern_count
    sample["patterns"][: space.pattern_count] = space.patterns[: space.pattern_count]
    return label


@native
def _proved(space: Workspace, node: Node, need: int) -> Label:
    space.salt += SALT_STEP
    before, hopeful = space.nodes, predict(space, node, need)[ODDS] > 0
    reached = prove_endgame(space, node, as_endgame(space, node), need, hopeful)
    doublings = math.log2(space.nodes - before + _ENTRY_NODES)
    return 1.0 if reached else 0.0, doublings, doublings


@native
def _as_move(label: Label, again: bool) -> Label:
    """A position's label as that of the move which led to it."""
    return label if again else (1 - label[ODDS], label[FAILURE], label[SUCCESS])


@native
def _from_moves(space: Workspace, node: Node, need: int, moves: Floats) -> Label:
    """Lists the moves, writes each one's label and rank in a column of `moves`, and sums them up."""
    list_moves(space, node)
    best, chance, refuting = 0, 0.0, 0.0
    for index in range(node.count):
        child = play(space, node, node.moves[index])
        wanted = need_after(child, need)
        odds, success, failure = 20.0 if child.worst >= wanted else -20.0, 0.0, 0.0
        if child.worst < wanted <= child.best:
            odds, success, failure = predict(space, child, wanted)
        take_back(space, node.moves[index])
        label = _as_move((1 / (1 + math.exp(-odds)), np.float64(success), np.float64(failure)), child.again)
        moves[ODDS, index], moves[SUCCESS, index], moves[FAILURE, index] = label
        moves[_RANK, index] = with_doubt(label[SUCCESS], odds if child.again else -odds) / DOUBLING
        best = index if moves[_RANK, index] < moves[_RANK, best] else best
        chance, refuting = max(chance, label[ODDS]), refuting + 2 ** label[FAILURE]
    wasted = (1 - moves[ODDS, best]) * 2 ** moves[FAILURE, best]
    return chance, math.log2(2 ** moves[SUCCESS, best] + wasted), math.log2(refuting)


@native
def _drawn(weights: Floats, source: np.random.Generator) -> int:
    totals = np.cumsum(weights)
    return int(np.searchsorted(totals, source.random() * totals[-1]))


@native
def _learn(space: Workspace, samples: Samples, picks: NDArray[np.int64], rate: float) -> None:
    network = space.costs
    for pick in picks:
        sample = samples[pick]
        chance, success, failure = sample["label"]
        space.pattern_count = sample["count"]
        for index in range(space.pattern_count):
            space.patterns[index] = sample["patterns"][index]
        inputs = first_layer(space, network)
        hidden = second_layer(network, inputs)
        # A cost is learned only as far as its outcome is likely.
        steps = (
            rate * (chance - 1 / (1 + math.exp(-output(network, hidden, ODDS)))),
            rate * _COST_SHARE * chance * (success - sample["usual"] - output(network, hidden, SUCCESS)),
            rate
            * _COST_SHARE
            * (1 - chance)
            * (failure - sample["usual"] - output(network, hidden, FAILURE)),
        )
        descend(space, network, inputs, hidden, steps, _DENSE_SHARE, 1.0)
