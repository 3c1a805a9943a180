"""Fits the network and the policy to samples, by plain stochastic gradient descent."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nolipan.tusks.board import Board
from nolipan.tusks.engine.compiled.bits import NONE, first, only, rest
from nolipan.tusks.engine.compiled.costs import COST_ROWS
from nolipan.tusks.engine.compiled.endgame_policy import ENDGAME_WEIGHTS
from nolipan.tusks.engine.compiled.jit import Word
from nolipan.tusks.engine.compiled.loading import Thread, Weights, aligned, new_table
from nolipan.tusks.engine.compiled.moves import list_moves, survey
from nolipan.tusks.engine.compiled.network import (
    NETWORK_ROWS,
    POLICY_PART,
    first_layer,
    output,
    policy_terms,
    second_layer,
)
from nolipan.tusks.engine.compiled.patterns import describe
from nolipan.tusks.engine.compiled.workspace import Node, Workspace
from nolipan.tusks.engine.layout import MAX_MOVES
from training.compiling import native
from training.layers import descend, untrained_layers
from training.selfplay import Samples

_NETWORK_RATE = 0.004
_POLICY_RATE = 0.03
_DECAY = 2e-4
_HELD_OUT = 0.03
_BATCH = 256  # samples of one board in a row


def untrained(seed: int) -> Weights:
    source = np.random.default_rng(seed)
    network, costs = untrained_layers(NETWORK_ROWS, 1, source), untrained_layers(COST_ROWS, 3, source)
    policy, endgame = np.zeros(2 * POLICY_PART), np.zeros(ENDGAME_WEIGHTS, np.int16)
    return Weights(aligned(network), aligned(policy), aligned(endgame), aligned(costs))


def fit(
    start: Weights, shards: Sequence[tuple[Board, Samples]], epochs: int, seed: int
) -> tuple[Weights, dict[str, float]]:
    """Also returns how well the result does on the last games of each shard, which it has not seen."""
    weights, source = Weights(*(aligned(part) for part in start)), np.random.default_rng(seed)
    threads = {board: Thread(board, new_table(0), weights) for board in {board for board, _ in shards}}
    cuts = [int(len(samples) * (1 - _HELD_OUT)) for _, samples in shards]
    for epoch in range(epochs):
        batches = [
            (threads[board], samples, picks)
            for (board, samples), cut in zip(shards, cuts, strict=True)
            for picks in np.array_split(source.permutation(cut), cut // _BATCH + 1)
        ]
        for done, index in enumerate(source.permutation(len(batches))):
            thread, samples, picks = batches[index]
            pace = 1 - (epoch + done / len(batches)) / epochs
            _learn(thread.space, thread.root, weights.policy, samples, picks, pace)
    totals = np.zeros(4)
    for (board, samples), cut in zip(shards, cuts, strict=True):
        thread = threads[board]
        totals += _learn(
            thread.space, thread.root, weights.policy, samples, np.arange(cut, len(samples)), 0.0
        )
    return weights, {"error": math.sqrt(totals[0] / totals[1]), "first choice right": totals[2] / totals[3]}


@native
def _learn(
    space: Workspace,
    node: Node,
    policy: NDArray[np.float32],
    samples: Samples,
    picks: NDArray[np.int64],
    pace: float,
) -> NDArray[np.float64]:
    """The squared error and its count, then the moves guessed right and their count."""
    totals, appeals = np.zeros(4), np.zeros(MAX_MOVES)
    for pick in picks:
        sample = samples[pick]
        _set_up(space, node, sample)
        describe(space, node)
        totals[0] += _teach_network(space, space.network, sample.points, pace * _NETWORK_RATE) ** 2
        totals[1] += 1
        if sample.move:
            totals[2] += _teach_policy(space, node, policy, appeals, sample.move, pace * _POLICY_RATE)
            totals[3] += 1
    return totals


@native
def _set_up(space: Workspace, node: Node, sample: Node) -> None:
    node.stacks = node.herds = node.dead[0] = node.dead[1] = NONE
    node.lead = node.live_elephants = node.tallest[0] = node.tallest[1] = 0
    for colour in range(3):
        stacks = node.live[colour] = node.movers[colour] = sample.tops[colour]
        node.stacks |= stacks
        while stacks:
            height = space.heights[first(stacks)] = sample.heights[first(stacks)]
            node.live_elephants += height
            node.herds |= only(first(stacks)) if height >= space.herd else NONE
            stacks = rest(stacks)
    survey(space, node)


@native
def _teach_network(space: Workspace, network: Word, points: float, rate: float) -> float:
    inputs = first_layer(space, network)
    hidden = second_layer(network, inputs)
    error = points - 1 / (1 + math.exp(-output(network, hidden, 0)))
    descend(space, network, inputs, hidden, (rate * error,), 1.0, 1 - rate * _DECAY)
    return error


@native
def _teach_policy(
    space: Workspace,
    node: Node,
    policy: NDArray[np.float32],
    appeals: NDArray[np.float64],
    best: int,
    rate: float,
) -> bool:
    list_moves(space, node)
    total, favourite = 0.0, 0
    for index in range(node.count):
        appeal = 0.0
        for term in policy_terms(space, node, node.moves[index]):
            appeal += policy[term]
        appeals[index] = math.exp(appeal)
        total += appeals[index]
        favourite = index if appeals[index] > appeals[favourite] else favourite
    for index in range(node.count):
        step = rate * ((node.moves[index] == best) - appeals[index] / total)
        for term in policy_terms(space, node, node.moves[index]):
            policy[term] += step
    return bool(node.moves[favourite] == best)
