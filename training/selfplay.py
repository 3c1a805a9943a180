"""Plays games against itself, and keeps each position with what the game and the search made of it."""

import math

import numpy as np
from numpy.typing import NDArray

from nolipan.tusks import Position
from nolipan.tusks.board import MAX_POINTS, Board
from nolipan.tusks.engine.compiled.bits import size
from nolipan.tusks.engine.compiled.loading import Thread, Weights, new_table
from nolipan.tusks.engine.compiled.moves import list_moves, must_stop, play
from nolipan.tusks.engine.compiled.proof import prove
from nolipan.tusks.engine.compiled.search import search
from nolipan.tusks.engine.compiled.workspace import Node, Workspace
from nolipan.tusks.engine.layout import DRAWN, LOST, SCORE_UNIT, UNLIMITED, WIN, WON
from training.compiling import native

# A position is all its stacks, by the colour on top as the mover sees it. `points` is 1 for a win.
SAMPLE = np.dtype(
    [
        ("tops", np.uint64, (3,)),
        ("heights", np.uint8, (MAX_POINTS,)),
        ("points", np.float32),
        ("move", np.int16),
    ],
    align=True,
)
Samples = NDArray[np.void]

_TABLE_MEGABYTES = 2
_SHUFFLED_SHARE = 0.3
_MOST_OPENING_WHIMS = 12
_WHIMS = 0.08
_LATE_WHIMS = 0.4
# How much of a label comes from how the game went on, and not from the search of that position.
_HINDSIGHT = 0.6
_PROVED_UP_TO = 18  # stacks
_PROOF_NODES = 20  # for each node of the search, whose nodes are slower
SALT_STEP = np.uint64(0x9E3779B97F4A7C15)


def play_games(board: Board, weights: Weights, games: int, nodes: int, seed: int) -> Samples:
    thread = Thread(board, new_table(_TABLE_MEGABYTES), weights)
    samples = np.zeros(games * len(board.points), SAMPLE)
    source, count = np.random.default_rng(seed), 0
    start = Position.start(board)
    for _ in range(games):
        shuffled = source.random() < _SHUFFLED_SHARE
        thread.set_up(Position.start(board, seed=int(source.integers(2**62))) if shuffled else start)
        opening = int(source.integers(_MOST_OPENING_WHIMS + 1) * source.random()) + 1
        count += _play_game(
            thread.space, thread.root, samples[count:], source.random((MAX_POINTS, 2)), opening, nodes
        )
    return samples[:count]


@native
def _play_game(
    space: Workspace, node: Node, samples: Samples, dice: NDArray[np.float64], opening: int, nodes: int
) -> int:
    """Makes `opening` moves at random, and a few later ones, since a search meets bad moves too."""
    follows_on, signs = np.zeros(MAX_POINTS, np.bool_), np.ones(MAX_POINTS)
    count = 0
    for ply in range(MAX_POINTS):
        if node.worst == node.best:
            break
        list_moves(space, node)
        move = node.moves[int(dice[ply, 1] * node.count)]
        if ply >= opening - 1:
            sample = samples[count]
            for colour in range(3):
                sample.tops[colour] = node.live[colour] | (node.dead[colour] if colour < 2 else np.uint64(0))
            sample.heights[:] = space.heights
            sample.points, sample.move, exact = _judge(space, node, nodes)
            whim = not sample.move or dice[ply, 0] < (_LATE_WHIMS if exact else _WHIMS)
            move = move if whim else sample.move
            follows_on[count] = not whim and not exact
        space.node_limit = UNLIMITED
        node = play(space, node, move)
        if ply >= opening - 1:
            signs[count] = 1 if node.again else -1
            count += 1
    for index in range(count - 2, -1, -1):
        if follows_on[index]:
            later = 0.5 + signs[index] * (samples[index + 1].points - 0.5)
            samples[index].points += _HINDSIGHT * (later - samples[index].points)
    return count


@native
def _judge(space: Workspace, node: Node, nodes: int) -> tuple[float, int, bool]:
    """The mover's points, the move to learn (0 for none), and whether the points are exact."""
    space.salt += SALT_STEP
    list_moves(space, node)
    node.choice, score, budget = 0, 0, space.nodes + nodes
    for depth in range(1, size(node.stacks)):
        score = search(space, node, depth, -WIN, WIN, True)
        if abs(score) == WIN or space.nodes >= budget:
            break
    move = node.choice
    if abs(score) == WIN:
        return (score // WIN + 1) / 2, move if score > 0 else 0, True
    if size(node.stacks) <= _PROVED_UP_TO:
        space.node_limit = space.nodes + _PROOF_NODES * nodes
        value = WON if prove(space, node, WON, False) else DRAWN if prove(space, node, DRAWN, False) else LOST
        if not must_stop(space):
            return (value + 1) / 2, 0 if value == LOST else move, True
    return 1 / (1 + math.exp(-score / SCORE_UNIT)), move, False
