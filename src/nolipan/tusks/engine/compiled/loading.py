"""Sets up a workspace: its board, its weights, its table and its position."""

from functools import cache, lru_cache
from importlib import resources
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.tusks.board import MAX_POINTS, Board, Scoring
from nolipan.tusks.engine.compiled.moves import survey
from nolipan.tusks.engine.compiled.patterns import GRADES
from nolipan.tusks.engine.compiled.table import BUCKET_WORDS
from nolipan.tusks.engine.compiled.workspace import (
    HEIGHTS,
    LAYOUT,
    MINE,
    NEUTRAL,
    NODE_LAYOUT,
    THEIRS,
    Node,
    Workspace,
)
from nolipan.tusks.position import Position

UNLIMITED = 1 << 62
_CACHE_LINE = 64

Table = NDArray[np.uint64]


class Weights(NamedTuple):
    network: NDArray[np.float32]
    policy: NDArray[np.float32]
    endgame: NDArray[np.float32]


@cache
def shipped_weights(scoring: Scoring) -> Weights:
    with resources.files("nolipan.tusks.engine").joinpath("weights", f"{scoring}.npz").open("rb") as file:
        return read_weights(file)


def read_weights(file: IO[bytes]) -> Weights:
    with np.load(file) as stored:
        return Weights(*(aligned(stored[name]) for name in Weights._fields))


def aligned(values: NDArray[np.floating]) -> NDArray[np.float32]:
    result = _zeros(4 * values.size).view(np.float32).reshape(values.shape)
    result[...] = values
    return result


def new_table(megabytes: float) -> Table:
    buckets = max(1, int(megabytes * 2**20) // _CACHE_LINE)
    return _zeros(buckets * _CACHE_LINE).view(np.uint64).reshape(buckets, BUCKET_WORDS)


def _zeros(size: int) -> NDArray[np.uint8]:
    """Begins on a cache line. The system provides the memory only as it is touched."""
    try:
        spare = np.zeros(size + _CACHE_LINE, np.uint8)
    except MemoryError as error:
        reason = phrase("This computer cannot spare {size} MB of memory.", size=size >> 20)
        raise NolipanError("out-of-memory", reason) from error
    start = -spare.ctypes.data % _CACHE_LINE
    return spare[start : start + size]


class Thread:
    """One thread's workspace and nodes. It keeps alive the arrays whose addresses they hold."""

    def __init__(self, board: Board, table: Table, weights: Weights | None = None) -> None:
        self._held = table, (weights := weights or shipped_weights(board.scoring))
        self.space: Workspace = _for_board(board).copy()[0]
        self.space["network"], self.space["policy"] = weights.network.ctypes.data, weights.policy.ctypes.data
        self.space["endgame_policy"] = weights.endgame.ctypes.data
        self.space["table"], self.space["buckets"] = table.ctypes.data, len(table)
        self.space["node_limit"] = UNLIMITED
        self.nodes = np.zeros(MAX_POINTS + 2, NODE_LAYOUT)
        self.root: Node = self.nodes[0]

    def set_up(self, position: Position) -> None:
        live, herds = [0, 0, 0], 0
        for point, stack in enumerate(position.stacks):
            if stack:
                colour = (
                    NEUTRAL
                    if stack.colour == "neutral"
                    else MINE
                    if stack.colour == position.turn
                    else THEIRS
                )
                live[colour] |= 1 << point
                herds |= int(stack.height >= self.space["herd"]) << point
                self.space["heights"][point] = stack.height
        self.nodes[0] = 0
        self.root["live"] = self.root["movers"] = np.array(live, np.uint64)
        self.root["stacks"], self.root["herds"] = sum(live), herds
        self.root["live_elephants"] = sum(stack.height for stack in position.stacks if stack)
        survey(self.space, self.root)


@lru_cache(maxsize=16)
def _for_board(board: Board) -> Workspace:
    spaces = np.zeros(1, LAYOUT)
    space = spaces[0]
    for point, rays in enumerate(board.rays):
        for ray in rays:
            space["distances"][point, list(ray)] = range(1, len(ray) + 1)
        for height in range(max(map(len, rays), default=0) + 1):
            space["reach"][height, point] = sum(
                1 << ray[height - 1] for ray in rays if 0 < height <= len(ray)
            )
            space["beyond"][height, point] = sum(1 << target for ray in rays for target in ray[height:])
    # The raw stream of a bit generator is the same in every version of NumPy.
    source = np.random.PCG64(0)
    for keys in space["stack_keys"], space["dead_keys"]:
        keys[...] = source.random_raw(keys.size).reshape(keys.shape)
    space["tallest_wins"] = board.scoring == "tallest-stack"
    space["herd"] = 1 if space["tallest_wins"] else board.herd
    space["grades"] = [_grade(board, height) for height in range(HEIGHTS)]
    return spaces


def _grade(board: Board, height: int) -> int:
    """Heights as the network knows them. Whatever a herd's size, the least herd has the grade of four."""
    if board.scoring == "most-herds":
        height += 4 - board.herd
    return min(max(height - 1, 0) if height < 7 else 6 + (height > 8), GRADES - 1)
